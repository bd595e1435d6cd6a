#!/usr/bin/env bash
# A walk through the real window under wine: keys, the panel, live reload, and an edit that is saved.
source "$(dirname "$0")/../support/wine.sh"

mkdir 'Мой двор'
zone='Мой двор/yard.yaml'
cat >"$zone" <<'END'
name: Yard
start: {position: [0, 1.7, 0]}
fog: {far: 500}
scenery: [{name: crate, position: [-5, 1.7, -7], size: 2}]  # Seen at 70, 250.
colliders: [{position: [0, 1, -2], size: [400, 4, 0.2]}]
END

# The zone comes first, as it does when it is dropped on the program.
open_window Yard "$(typed "$zone")" --size 640x480 --quality low

xdotool key 6 5
await_state '.weather == "fog" and .clock.hour == 17'
xdotool key 0

xdotool key e
await_layout
click_at 70 250
await_log reloaded xdotool key ctrl+shift+Right
await_log saved xdotool key ctrl+s
expect_text "$zone" 'position: [-4, 1.7, -7], size: 2}]  # Seen'
xdotool key e

hold_until w '.camera.position[2] < -1.3'
hold_until w ".t > $(jq .t state) + 0.7"
expect_state '.camera.position[2] > -2'

await_log reloaded sed -i 's/far: 500/far: 123/' "$zone"
await_state '.fog.far < 130'

await_log saved xdotool key F2
[[ $(identify -format '%wx%h' squall-*.png) == 640x480 ]] || fail 'the screenshot has another size'
close_window
