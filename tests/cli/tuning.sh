#!/usr/bin/env bash
# Makes an effect from inside a zone's editor, drags its curve, and sees both files through a crash and a signal.
source "$(dirname "$0")/../support/window.sh"

echo '{name: Yard, sky: {day: none, clouds: none, stars: none}, terrain: none, suns: []}' >yard.yaml
cp yard.yaml before.yaml
view=(Yard yard.yaml --size 760x440 --render-scale 0.1 --fps 8 --mute)

has_two_recovery_copies() {
    [[ $(cat state_home/squall/* | grep -c 'emitter: my_effect\|^size: {0.[1-9]') == 2 ]]
}

open_window "${view[@]}"
xdotool key e
click '+ Weather or effect'
click 'New effect'
await_log 'wrote my_effect.yaml' click Create
click Looks
await_log reloaded drag 'size key.0' 60
await 'a recovery copy of each' has_two_recovery_copies
kill -KILL "$viewer"
wait "$viewer" || true

open_window "${view[@]}"
await_log reloaded xdotool key Return
await_log reloaded xdotool key Return
kill -TERM "$viewer"
wait "$viewer" || true
viewer=
cmp before.yaml yard.yaml || fail 'the zone was changed without a save'
expect_text yard-edited.yaml 'emitter: my_effect-edited'
sed -E 's/^size: \{0\.[0-9]+:/size: {0:/' my_effect-edited.yaml | diff - my_effect.yaml || fail 'more than the key has moved'
! cmp -s my_effect.yaml my_effect-edited.yaml || fail 'the key has not moved'
