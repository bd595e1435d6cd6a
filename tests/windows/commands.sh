#!/usr/bin/env bash
# The commands work under wine as they do on Linux, and with Windows' own kinds of path.
source "$(dirname "$0")/../support/wine.sh"
native=$SQUALL_SOURCE/build/squall
small=(--size 160x90 --quality low)

a_trace_is_the_same_to_the_last_digit() {
    local zone flags=(--weather storm --seed 5 --seconds 6 --every 0.5 --date 2031-03-09)
    for zone in village highlands; do
        "$SQUALL" trace $zone "${flags[@]}" | cmp - <("$native" trace $zone "${flags[@]}") || fail "$zone differs"
    done
    "$SQUALL" forecast village --days 400 | cmp - <("$native" forecast village --days 400) || fail 'the forecast differs'
}

a_render_to_stdout_is_binary_and_like_linuxs() {
    "$SQUALL" render village -o - "${small[@]}" --time 18:00 >windows.png
    "$native" render village -o linux.png "${small[@]}" --time 18:00
    (($(identify -format %k windows.png) > 1000)) || fail 'the picture is nearly blank'
    (($(compare -metric AE -fuzz 3% windows.png linux.png null: 2>&1) < 100)) || fail 'the pictures differ'
}

sound_is_written() {
    expect_status 0 "$SQUALL" render cave --audio rain.wav --weather rain --seconds 1
    ffmpeg -nostdin -i rain.wav -af volumedetect -f null - 2>&1 | grep -qE 'mean_volume: -[1-5]?[0-9]\.' || fail 'it is silent'
}

the_lua_tests_pass() {
    "$SQUALL" test "$(typed "$SQUALL_SOURCE/tests/scripts")"
}

paths_may_be_long_and_in_any_script() {
    local deep
    deep=$(printf 'Погода и 天気 of the day %s/' {1..12})
    mkdir -p "$deep" 'a b/weather'
    echo 'kind: weather' >'a b/weather/туман.yaml'
    echo 'weather: {start: туман}' >"$deep/зона.yaml"
    SQUALL_PATH="C:\\nothing;$(typed 'a b')" expect_status 0 "$SQUALL" trace "$(typed "$deep/зона.yaml")" --seconds 0
    expect_json out '.[0].weather == "туман"'
    expect_status 0 "$SQUALL" forecast village --chart "${deep//\//\\}прогноз.png"
    [[ $(identify -format %m "$deep/прогноз.png") == PNG ]] || fail 'there is no chart'
    expect_status 1 "$SQUALL" forecast village --chart 'at 18:30.png'
    expect_text err 'in a name'
}

a_star_stands_for_files() {
    expect_status 0 "$SQUALL" new zone one.yaml
    expect_status 0 "$native" check one.yaml
    echo 'fog: {far: soon}' >two.yaml
    expect_status 1 "$SQUALL" check '*.yaml'
    cat out err | grep -q '^two.yaml:1:12: error' || fail "it said $(cat out err)"
}

an_import_is_the_same_files() {
    local project
    for project in "$SQUALL_SAMPLES"/realmcrafter "$SQUALL_SAMPLES"/fabulae; do
        rm -rf imported
        expect_status 0 "$SQUALL" import "$(typed "$project")" -o "$(typed 'imported/by windows')"
        expect_status 0 "$native" import "$project" -o 'imported/by linux'
        diff -r imported/by* || fail "those differ for $project"
    done
}

a_trace_is_the_same_to_the_last_digit
a_render_to_stdout_is_binary_and_like_linuxs
sound_is_written
the_lua_tests_pass
paths_may_be_long_and_in_any_script
a_star_stands_for_files
[[ -z ${SQUALL_SAMPLES:-} ]] || an_import_is_the_same_files
