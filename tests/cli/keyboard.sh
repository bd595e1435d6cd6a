#!/usr/bin/env bash
# Commands follow what is printed on a key, and movement where the key lies.
source "$(dirname "$0")/../support/window.sh"
hash setxkbmap || exit 77
# X's codes for the keys that a US keyboard calls 6, Q, W, D, X and N.
six=15 q=24 w=25 d=40 x_key=53 n=57

echo '{name: Yard, sky: {day: none, clouds: none, stars: none}}' >yard.yaml

open_with_layout() {
    setxkbmap "$@"
    open_window Yard yard.yaml --size 200x120 --fps 20 --mute
    xdotool key p
}

quick_steps_are_all_taken() {
    open_with_layout us
    xdotool key --delay 0 w d w a w d w a
    await_state '.camera.position[2] < 0'
    xdotool key --delay 0 "shift+$six"
    expect_state '.weather == "fog"' # While running, too.
    close_window
}

on_azerty_minus_is_weaker_and_six_is_fog() {
    open_with_layout fr
    xdotool key $six
    xdotool key p
    await_state '.weather == "clear" and .intensity == 4'
    xdotool key "shift+$six"
    await_state '.weather == "fog"'
    hold_until $w '.camera.position[2] < -0.2'
    close_window
}

on_dvorak_quitting_is_on_q_and_a_step_is_no_command() {
    open_with_layout us dvorak
    xdotool key "ctrl+$q"
    hold_until $d '.camera.position[0] > 0.2' # It types E.
    ! has_control Edit || fail 'a step opened the editor'
    xdotool key "ctrl+$x_key"
    wait "$viewer"
    viewer=
}

in_cyrillic_keys_go_by_position() {
    setxkbmap ru
    open_window Yard yard.yaml --size 200x120 --fps 20 --mute
    xdotool key $n
    await_state '.weather != "clear"'
    xdotool key "ctrl+$q"
    wait "$viewer"
    viewer=
}

quick_steps_are_all_taken
on_azerty_minus_is_weaker_and_six_is_fog
on_dvorak_quitting_is_on_q_and_a_step_is_no_command
in_cyrillic_keys_go_by_position
