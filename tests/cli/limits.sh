#!/usr/bin/env bash
# Past each limit the refusal names it, within 2 GB of memory and a few seconds of processor time.
source "$(dirname "$0")/../support/cli.sh"
# The address sanitizer needs terabytes of addresses.
(ulimit -v 2000000 && "$SQUALL" --version) &>/dev/null || exit 77
ulimit -v 2000000 -t 30

# repeat COUNT TEXT writes the text that many times, with each @ replaced by a count.
repeat() {
    seq "$1" | sed "s/.*/${2//@/\&}/" | tr -d '\n'
}

# refused MESSAGE ZONE_TEXT
refused() {
    printf '%s\n' "$2" >zone.yaml
    expect_status 1 "$SQUALL" trace zone.yaml --seconds 0
    expect_text err "$1"
}

one_file_has_limits() {
    truncate -s 17M long.yaml
    refused 'limit of 16 MB' 'extends: long.yaml'
    refused '32 levels of nesting' "x-deep: $(repeat 40 '[')"
    refused '256 keys in one map' "x-wide: {$(repeat 300 'k@: 1,')}"
    refused '1024 anchors' "x-many: [$(repeat 1100 '\&a@ 1,')]"
    refused '2000000 values' "{x-a: &a [$(repeat 2000 '1,')], x-b: [$(repeat 2000 '*a,')]}"
    refused '10000 items' "water: [$(repeat 10001 '{},')]"
    refused '256 items' "regions: [$(repeat 257 '{},')]"
}

files_together_have_limits() {
    for link in {1..20}; do
        echo "extends: $((link + 1)).yaml" >"$link.yaml"
    done
    refused 'limit of 16 deep' 'extends: 1.yaml'
    refused 'limit of 1000 files that cannot be found' "scenery: [$(repeat 5000 '{mesh: a\/@.glb},')]"
    echo "{kind: emitter, x-a: &a {emitter: {}}, x-b: &b {emitter: {parts: [$(repeat 16 '*a,')]}},
        parts: [$(repeat 16 '*b,')]}" >fat.yaml
    refused 'limit of 512 MB' "emitters: [$(repeat 10000 '{emitter: {extends: fat.yaml}},')]"
    refused 'more than 63 parts' 'emitters: {emitter: fat.yaml}'
}

particles_have_limits() {
    refused 'max_particles must be from 0 to 4000000' 'emitters: {emitter: {max_particles: 5e6}}'
    refused 'over 4000000 particles' 'emitters: {emitter: {max_particles: 4e6, parts: sparks}}'
    refused "particles over the limit of 512 MB" "emitters: [$(repeat 3000 '{emitter: {max_particles: 4e6}},')]"
    echo 'emitters: {emitter: {prewarm: true, life: 1e5, max_particles: 9, bursts: {every: 0.01}}}' >zone.yaml
    expect_status 0 "$SQUALL" trace zone.yaml --seconds 0
    expect_json out '.[0].particles.emitter == 9'
}

scenery_has_limits() {
    refused 'limit of 4000000 for all of a zone' 'scatter: {mesh: oak, density: 50}'
    truncate -s 257M huge.obj
    refused 'limit of 256 MB' 'scenery: {mesh: huge.obj}'
    printf '\0\0\2\0\0\0\0\0\0\0\0\0\377\377\377\377\30\0' >vast.tga
    refused 'limit of 16384 pixels a side' 'terrain: {heightmap: vast.tga}'
    rm huge.obj
}

output_has_limits() {
    echo 'name: Empty' >zone.yaml
    expect_status 2 "$SQUALL" render zone.yaml -o a.png --size 8193x1
    expect_text err 8192
    expect_status 2 "$SQUALL" render zone.yaml -o a.png --frames 10000001
    expect_text err 10000000
    expect_status 2 "$SQUALL" trace zone.yaml --seconds 4e7
    expect_text err 31536000
    expect_status 2 "$SQUALL" trace zone.yaml --seconds 31536000 --every 0.1
    expect_text err 'ten million lines'
    expect_status 2 "$SQUALL" trace zone.yaml --seconds 3600 --every 3600 --fps 10000
    expect_status 2 "$SQUALL" render zone.yaml -o a.mp4 --seconds 400000
    expect_text err 'ten million frames'
    expect_status 2 "$SQUALL" render zone.yaml -o a.png --size 8192x4609
    expect_text err 8192x4608
    expect_status 1 "$SQUALL" render zone.yaml --audio a.wav --seconds 30000
    expect_text err '6 hours'
    expect_status 1 "$SQUALL" forecast zone.yaml --years 1000 --days 300000
    expect_text err '1000'
    cat >long.lua <<'END'
test("wait", function() squall.load():wait(366 * 86400) end)
test("fade", function() squall.load():set_weather("rain", { seconds = 86401 }) end)
test("snapshot", function() squall.load():snapshot({ size = { 4097, 1 } }) end)
END
    expect_status 1 "$SQUALL" test long.lua
    for text in 'at most a year' 86400 '4096 pixels'; do
        expect_text out "$text"
    done
}

one_file_has_limits
files_together_have_limits
particles_have_limits
scenery_has_limits
output_has_limits
