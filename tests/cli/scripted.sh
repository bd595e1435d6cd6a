#!/usr/bin/env bash
# `--script` and a zone's `script` drive the world under trace and render.
source "$(dirname "$0")/../support/cli.sh"
mkdir zone
echo 'script: own.lua' >zone/scripted.yaml
echo 'world:wait(1) world:set_time("03:00")' >zone/own.lua
echo 'world:wait(0.51) world:set_weather("fog", { seconds = 1 })' >fog.lua

both_scripts_run_and_keep_time_at_any_frame_rate() {
    expect_status 0 "$SQUALL" trace zone/scripted.yaml --script fog.lua --seconds 1.5 --every 0.5 --fps 7
    expect_json out 'map(.weather) == ["clear", "clear", "fog", "fog"] and map(.clock.hour) == [14, 14, 3, 3]'
    "$SQUALL" trace zone/scripted.yaml --script fog.lua --seconds 1.5 --every 0.5 --fps 240 | cmp - out
}

a_failing_script_fails_the_run_and_leaves_no_picture() {
    printf 'world:wait(0.1)\nerror("out of cheese")\n' >bad.lua
    expect_status 1 "$SQUALL" render zone/scripted.yaml --script bad.lua --seconds 1 -o never.png
    expect_text err 'bad.lua:2'
    expect_text err 'out of cheese'
    [[ ! -e never.png ]] || fail 'a picture was left'
    expect_status 1 "$SQUALL" trace zone/scripted.yaml --script missing.lua
    expect_text err missing.lua
}

both_scripts_run_and_keep_time_at_any_frame_rate
a_failing_script_fails_the_run_and_leaves_no_picture

# A long line is printed whole.
echo 'print(string.rep("x", 5000) .. "end")' >long.lua
echo 'name: Bare' >bare.yaml
expect_status 0 "$SQUALL" trace bare.yaml --script long.lua --seconds 0
expect_text err "xxend"
