#!/usr/bin/env bash
# docs/examples/walk.c shows the village through squall::renderer, and walks through it.
screen_size=960x540
source "$(dirname "$0")/../support/window.sh"

# Pictures are compared small, so that edges, swaying leaves and the size that was drawn do not count.
shrink() {
    convert "$1" -resize '32x18!' "$2"
}

# distance PICTURE PICTURE gives the root mean square of their difference, in thousandths.
distance() {
    convert "$1" "$2" -compose difference -composite -evaluate pow 2 -format '%[fx:round(1000 * sqrt(mean))]' info:
}

# window_is OPERATOR THOUSANDTHS compares the window's distance from the village's start.
window_is() {
    import -silent -window "$window" window.ppm
    shrink window.ppm seen.png
    distance seen.png start.png >state
    test "$(cat state)" "$1" "$2"
}

# With the clock held, only walking changes the picture much.
echo '{kind: zone, extends: village, clock: {speed: 0}, weather: {start: clear}}' >held.yaml
expect_status 0 "$SQUALL" render held.yaml -o village.png --size 320x180 --quality low
shrink village.png start.png

# What Mesa's driver keeps would show as leaks when it is unloaded.
SQUALL=$SQUALL_BUILD/examples/walk ASAN_OPTIONS=detect_leaks=0 open_window 'Squall zone' held.yaml
await 'the village' window_is -lt 45
xdotool keydown w
await 'a walk down the street' window_is -gt 100
xdotool keyup w
(($(convert seen.png -format '%[fx:round(1000 * standard_deviation)]' info:) > 50)) || fail "the picture went blank"

xdotool keydown Escape
wait "$viewer" || fail "it ended with status $?: $(cat log)"
viewer=
[[ ! -s log ]] || fail "it complained: $(cat log)"
