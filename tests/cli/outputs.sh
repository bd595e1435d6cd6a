#!/usr/bin/env bash
# No command writes over a file that its run reads, by any name or link, or over a file of another kind.
source "$(dirname "$0")/../support/cli.sh"
unset DISPLAY WAYLAND_DISPLAY
small=(--size 32x18 --quality low)

mkdir shot
convert -size 9x9 gradient: hills.png
cp hills.png shot/0001.png
cp hills.png spark.png
cp hills.png sign.png
echo 'name: Other' >other.yaml
"$SQUALL" render other.yaml --weather rain --seconds 0.1 --audio brook.wav
printf 'newmtl face\nmap_Kd sign.png\n' >sign.mtl
printf 'mtllib sign.mtl\nusemtl face\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n' >sign.obj
cat >hills.yaml <<'END'
terrain: {heightmap: HILLS.png}
scenery: [{mesh: sign.obj}, {texture: shot/0001.png}]
sounds: [{sound: brook.wav, position: [9000, 0, 0]}]
END
echo '{kind: emitter, texture: spark.png}' >spark.yaml
echo '<calendar/>' >calendar.xml
echo 'Notes' >notes
ln -s hills.png soft.png
ln hills.png hard.png
for extension in png wav mp4; do ln -s other.yaml "other.$extension"; done
echo 'test("nothing", function() end)' >quick.lua
cksum ./*.* notes shot/* >before

# kept MESSAGE WORD... runs a command that must be refused, and change nothing.
kept() {
    "$SQUALL" "${@:2}" >out 2>err && fail "it was not refused: ${*:2}"
    cat out >>err
    expect_text err "$1"
    cksum ./*.* notes shot/* | diff before - || fail "files were changed by: ${*:2}"
    [[ -z $(find . -name '.squall-*') ]] || fail 'unfinished files were left'
}

an_input_is_kept_under_any_name() {
    for name in hills.png "$PWD/shot/../hills.png" soft.png hard.png sign.png; do
        kept "$name is read by this run" render hills.yaml "${small[@]}" -o "$name"
    done
    kept 'shot/0001.png is read by this run' render hills.yaml "${small[@]}" -o shot/ --frames 3
    kept 'brook.wav is read by this run' render hills.yaml --audio brook.wav --seconds 0.1
    kept 'spark.png is read by this run' emitter spark.yaml "${small[@]}" -o spark.png
    kept 'hills.png is read by this run' forecast hills.yaml --chart hills.png
}

what_a_script_reads_is_kept_too() {
    mkdir scripts
    echo 'world:wait(0.1) world:spawn("../spark.yaml")' >scripts/late.lua
    kept 'spark.png is read by this run' render other.yaml "${small[@]}" --script scripts/late.lua --seconds 1 -o spark.png
    cat >scripts/shots.lua <<'END'
local function take(file) return squall.load("../hills.yaml"):snapshot(file, { size = { 8, 8 } }) end
test("snapshot", function() take("../hills.png") end)
test("update", function() expect(take()):to_match_picture("../hills.png") end)
test("its own", function() expect(take("own.png")):to_match_picture("own.png") take("own.png") end)
END
    kept '1 passed, 2 failed' test scripts/shots.lua --update --quality low
    [[ $(grep -c 'hills.png is read by this run' out) == 2 ]] || fail "$(cat out)"
}

a_file_of_another_kind_is_kept() {
    kept 'writes .png' forecast hills.yaml --chart hills.yaml
    kept 'notes is no PNG picture' forecast other.yaml --chart notes
    kept 'other.png is no PNG picture' render hills.yaml "${small[@]}" -o other.png
    kept 'other.wav is no WAV sound' render hills.yaml --audio other.wav --seconds 0.1
    kept 'other.mp4 is no MP4 video' render hills.yaml "${small[@]}" -o other.mp4 --frames 1
    for name in other.yaml calendar.xml hills.png; do
        kept "$name is no JUnit report" test quick.lua --junit $name
    done
    kept 'exists already' new zone soft.png
}

an_import_keeps_its_project() {
    mkdir -p game/media/{skies,sounds}
    cp brook.wav game/media/sounds/
    echo '<configuration><folders><weatherProfiles>skies/</weatherProfiles></folders></configuration>' >game/media/config.xml
    echo '<weatherProfile><weatherEffects><rain><high><sounds><continuous><track filename="sounds/brook.wav"/>
        </continuous></sounds></high></rain></weatherEffects></weatherProfile>' >game/media/skies/wet.xml
    kept 'brook.wav is part of the project' import game/media -o game --force
    [[ -z $(find game -name '*.yaml') ]] || fail 'something was written'
}

an_earlier_output_is_replaced() {
    for _ in 1 2; do
        expect_status 0 "$SQUALL" render hills.yaml "${small[@]}" --seconds 0.1 -o picture --audio sound
        expect_status 0 "$SQUALL" test quick.lua --junit results.txt
    done
    expect_status 0 "$SQUALL" forecast other.yaml --chart soft.png
    [[ -L soft.png && $(identify -format %w hills.png) == 1280 ]] || fail 'the chart did not go through the link'
}

an_input_is_kept_under_any_name
what_a_script_reads_is_kept_too
a_file_of_another_kind_is_kept
an_import_keeps_its_project
an_earlier_output_is_replaced
