#!/usr/bin/env bash
# Under a Wayland compositor with no screen: sharp text at twice the scale, and a pause while out of sight.
source "$(dirname "$0")/../support/cli.sh"
hash sway grim 2>/dev/null && pkg-config --atleast-version=3.4 glfw3 || exit 77
unset DISPLAY WAYLAND_DISPLAY
XDG_RUNTIME_DIR=$(mktemp -d) # A socket's path must be short.
export XDG_RUNTIME_DIR XDG_STATE_HOME=$PWD/state_home SWAYSOCK=$XDG_RUNTIME_DIR/sway XDG_SESSION_TYPE=wayland
viewer=

printf 'xwayland disable\ndefault_border none\noutput * resolution 640x360 scale 2\n' >sway.conf
WLR_BACKENDS=headless WLR_RENDERER=pixman sway --config sway.conf 2>sway.log &
compositor=$!
trap 'kill $viewer $compositor 2>/dev/null || true; rm -rf "$XDG_RUNTIME_DIR"' EXIT
await 'the compositor' test -S "$XDG_RUNTIME_DIR/wayland-1"
export WAYLAND_DISPLAY=wayland-1

echo '{name: Yard, terrain: none, sky: {clouds: none}}' >yard.yaml
echo 'while true do world:wait(0.1) print("tick") end' >tick.lua
"$SQUALL" yard.yaml --script tick.lua --fps 20 --mute >log 2>&1 &
viewer=$!

has_ticks() {
    (($(grep -c tick log) > $1))
}

is_still() {
    local ticks
    ticks=$(grep -c tick log)
    sleep 1
    ! has_ticks "$ticks"
}

# Stretched text takes two pixels to go from its card to its own colour, 0.68 lighter.
has_sharp_text() {
    grim -g '12,12 150x30' readout.png
    [[ $(convert readout.png -colorspace gray \( +clone -roll +0+1 \) -compose difference -composite \
        -format '%[fx:maxima > 0.5]' info:) == 1 ]]
}

await 'the world to run' has_ticks 5
await 'sharp text' has_sharp_text

swaymsg --quiet move scratchpad
await 'the world to pause' is_still
swaymsg --quiet scratchpad show
await 'the world to go on' has_ticks "$(grep -c tick log)"

# A viewer that was merely stuck in a swap would not hear this.
swaymsg --quiet move scratchpad
await 'the world to pause again' is_still
ended=$viewer
viewer=
swaymsg --quiet '[title="Squall"] kill'
await 'the viewer to close' test ! -e "/proc/$ended"
wait "$ended"
