#!/usr/bin/env bash
# Drives the Weather page's map, and the storm that its button sends.
source "$(dirname "$0")/../support/window.sh"

cat >plain.yaml <<'END'
name: Plain
start: {position: [9000, 1.7, 0], heading: 180}
weather:
  cells: [{weather: rain, position: [9000, 0, -4500], radius: 1000}]
END
printf 'kind: weather\nwind: {speed: 5, heading: 90, gusts: 0}\n' >westerly.yaml

# is_on_map NAME EAST SOUTH, in pixels from the map's centre. It is 194 across.
is_on_map() {
    find_control "$1"
    expect_json controls "(.[0].controls | INDEX(.name)) as \$at | (\$at[\"$1\"].x - \$at.Map.x - $2 | fabs) < 3
        and (\$at[\"$1\"].y - \$at.Map.y - $3 | fabs) < 3"
}

# pixel_is EAST SOUTH FORMULA, of its r, g and b.
pixel_is() {
    find_control Map
    import -silent -window "$window" window.ppm
    [[ $(convert window.ppm -crop "1x1+$((${x%.*} + $1))+$((${y%.*} + $2))" -format "%[fx:$3]" info:) == 1 ]] ||
        fail "$3 does not hold at $1, $2 on the map"
}

# Ten minutes of the clock are 8.3 s of weather.
skip_ten_minutes() {
    xdotool key --repeat "$1" bracketright
    xdotool key period
}

north_is_up_around_the_camera_at_either_scale() {
    is_on_map Map.0 0 -73
    pixel_is 0 -73 'g > b + 0.2'
    pixel_is 60 73 'b > g && g > r'
    pixel_is 0 20 'r > 0.25'
    pixel_is 0 -20 'r < 0.25'
    click Far
    is_on_map Map.0 0 -15
    click Near
}

a_storm_comes_from_upwind_in_a_minute_or_two_and_passes() {
    click 'Send a storm'
    skip_ten_minutes 7
    is_on_map Map.1 -32 0
    pixel_is -32 0 'r > b + 0.4'
    expect_state '.weather == "westerly" and .particles.rain == null'
    skip_ten_minutes 7
    expect_state '.weather == "storm" and .particles.rain > 0'
    skip_ten_minutes 24
    await_layout
    ! has_control Map.1 || fail 'the storm never died'
    expect_state '.weather == "westerly"'
}

open_window Plain plain.yaml --size 420x440 --fps 12 --mute --weather westerly.yaml
xdotool key p Tab
north_is_up_around_the_camera_at_either_scale
a_storm_comes_from_upwind_in_a_minute_or_two_and_passes
close_window
