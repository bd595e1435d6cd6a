#!/usr/bin/env bash
# Drives the real window: walking, keys, the panel, live reload, scripts and portals.
source "$(dirname "$0")/../support/window.sh"
alarm='#ff8a80'
warning='#ffc46b'

cat >yard.yaml <<'END'
name: Yard
start: {position: [0, 1.7, 0]}
fog: {far: 500}
calendar: {months: [{name: "%s%n%s", days: 30}]}
clock: {date: 2026-01-20}
colliders: [{position: [0, 1, -2], size: [400, 4, 0.2]}]
portals: [{position: [0, 1, 3], radius: 1.5, zone: cellar.yaml, to: stairs}]
END
cat >cellar.yaml <<'END'
name: Cellar
clock: {time: "02:00"}
weather: {start: rain, intensity: 9}
portals: [{name: stairs, position: [100, 1, 0], radius: 3, zone: yard.yaml}]
END
echo 'effects: {move_speed: 0.25}' >mire.yaml
echo '-- Nothing yet.' >live.lua

with_no_display_it_says_so() {
    DISPLAY='' expect_status 1 "$SQUALL" yard.yaml
    expect_text err 'no display'
    expect_text err 'squall render'
}

with_no_sound_card_it_says_one_line_and_goes_on() {
    read_state
    expect_text log 'going on without sound'
    [[ $(wc -l <log) == 1 ]] || fail "it said more: $(cat log)"
}

keys_change_weather_and_time() {
    xdotool key 6 5
    expect_state '.weather == "fog" and .clock.hour == 17'
    xdotool key 0
    await_state '.weather == "clear"'
}

a_wall_stops_the_walker() {
    hold_until w '.camera.position[2] < -1.3'
    hold_until w ".t > $(jq .t state) + 0.7"
    expect_state '.camera.position[2] > -2 and (.camera.position[1] - 1.7 | fabs) < 0.1'
}

# Metres a second over half a second of the world's time, once the walker is up to speed.
pace() {
    xdotool keydown "$1"
    read_state
    await_state ".t > $(jq .t state) + 0.3"
    cp state before
    await_state ".t > $(jq .t state) + 0.5"
    xdotool keyup "$1"
    jq -s '(.[1].camera.position[0] - .[0].camera.position[0] | fabs) / (.[1].t - .[0].t)' before state
}

a_weather_slows_the_walker() {
    local usual
    usual=$(pace d)
    await_log reloaded write_script 'world:set_weather("mire.yaml", { seconds = 0 })'
    jq -en "$(pace a) / $usual | . > 0.2 and . < 0.3" >/dev/null || fail "the pace was $usual, and is $(pace a)"
    await_log reloaded write_script 'world:set_weather(nil, { seconds = 0 })'
    await_log reloaded write_script ''
    xdotool key Home
    await_state '.camera.position[0] == 0 and .camera.position[2] == 0'
}

a_flyer_rises_and_a_walker_falls() {
    xdotool key f
    hold_until space '.camera.position[1] > 4'
    xdotool key f
    await_state '.camera.position[1] < 1.8'
}

the_mouse_turns_the_head() {
    xdotool mousemove_relative 100 0
    await_state '.camera.heading > 11 and .camera.heading < 13'
    xdotool mousemove_relative -- -100 0
}

nothing_moves_while_paused_but_by_steps() {
    xdotool key p
    read_state
    local paused
    paused=$(jq .t state)
    expect_state ".t == $paused"
    xdotool key period
    expect_state "(.t - $paused) * 60 | round == 1"
    xdotool key p
}

a_hidden_window_pauses() {
    read_state
    local before=$SECONDS seconds
    seconds=$(jq .t state)
    xdotool windowunmap --sync "$window"
    sleep 3
    xdotool windowmap --sync "$window" windowfocus --sync "$window"
    # However long the rest took, the seconds asleep are missing from the world's.
    expect_state ".t - $seconds < $((SECONDS - before + 1)) - 2"
}

any_size_will_do_and_a_screenshot_has_it() {
    xdotool windowsize --sync "$window" 1 1 key Tab h
    read_state
    xdotool key Tab h windowsize --sync "$window" 420 260
    read_state
    await_log saved xdotool key F2
    [[ $(identify -format '%wx%h' squall-*.png) == 420x260 ]] || fail 'the screenshot has another size'
}

a_save_by_renaming_keeps_camera_clock_and_weather() {
    xdotool key 7
    read_state
    local position
    position=$(jq -c '.camera.position | map(. * 10 | round)' state)
    await_log reloaded sed -i 's/far: 500/far: 123/' yard.yaml
    await_state '.fog.far < 130'
    expect_state ".clock.hour == 17 and .weather == \"cloudy\" and (.camera.position | map(. * 10 | round)) == $position"
}

an_edit_to_the_clock_moves_it() {
    await_log reloaded sed -i 's/01-20}/01-20, time: "08:00"}/' yard.yaml
    expect_state '.clock.day == 20 and .clock.hour == 8'
    await_log reloaded sed -i 's/01-20/01-25/' yard.yaml
    expect_state '.clock.day == 25 and .clock.hour == 8'
    await_log reloaded sed -i 's/01-25, time: "08:00"/01-20, time: "17:00"/' yard.yaml
}

a_broken_save_shows_its_errors_and_the_zone_goes_on() {
    lacks "$alarm" 30 || fail 'an error shows already'
    await_log 'yard.yaml:3:12: error' sed -i 's/far: 123/far: soon/' yard.yaml
    await 'the error over the picture' shows "$alarm" 30
    await_state ".t > $(jq .t state) + 0.3 and .fog.far < 130"
    await_log reloaded sed -i 's/far: soon/far: 500/' yard.yaml
    await 'the error to go' lacks "$alarm" 30
}

add_roof() {
    echo 'scenery: [{shape: box, position: [0, 3, 0], size: [60, 0.2, 60], texture: paint.png, glow: 1,
  catch_rain: true}]' >>yard.yaml
}

paint() {
    convert -size 4x4 "xc:$1" paint.png
}

solid_things_and_their_pictures_reload_too() {
    await_log reloaded add_roof
    await_state .camera.sheltered
    # The picture did not exist until now.
    await_log reloaded paint blue
    await 'the new picture' is_mostly b
    await_log reloaded paint red
    await 'the changed picture' is_mostly r
    await_log reloaded sed -i 's/far: 500/far: 501/' yard.yaml
    expect_state .camera.sheltered
    # An item's last key counts as much as its first.
    await_log reloaded sed -i 's/catch_rain: true/catch_rain: false/' yard.yaml
    expect_state '.camera.sheltered | not'
}

make_tile() {
    printf 'mtllib tile.mtl\nusemtl tile\nvt 0 0\nv -30 3 -30\nv 30 3 -30\nv 30 3 %s\nv -30 3 %s\nf 1/1 2/1 3/1 4/1\n' \
        "$1" "$1" >tile.obj
}

a_mesh_and_the_picture_on_it_reload() {
    printf 'newmtl tile\nKd 1 1 1\nmap_Kd glaze.png\n' >tile.mtl
    convert -size 4x4 xc:blue glaze.png
    make_tile 30
    await_log reloaded sed -i 's/shape: box, position: \[0, 3, 0\].*png,/mesh: tile.obj,/; s/rain: false/rain: true/' yard.yaml
    await 'the mesh' is_mostly b
    await_log reloaded convert -size 4x4 xc:red glaze.png
    await 'its changed picture' is_mostly r
    convert -size 4x4 xc:lime moss.png
    await_log reloaded sed -i 's/glaze/moss/' tile.mtl
    await 'its changed material' is_mostly g
    expect_state .camera.sheltered
    await_log reloaded make_tile -25
    expect_state '.camera.sheltered | not'
}

# Whether a colour channel is the strongest by far, near the top right of the window.
is_mostly() {
    import -silent -window "$window" -crop 20x20+390+10 window.ppm
    [[ $(convert window.ppm -format "%[fx:mean.$1 > 0.6 * (mean.r + mean.g + mean.b)]" info:) == 1 ]]
}

write_script() {
    echo "$1" >live.lua
}

a_failing_script_does_not_end_the_viewer() {
    await_log 'out of cheese' write_script 'world:wait(0.1) error("out of cheese")'
    await 'the error over the picture' shows "$alarm" 30
    await_log reloaded write_script 'world:move_camera({ 0, 1.7, 0.5 })'
    expect_state '.camera.position[2] == 0.5'
}

the_panel_picks_a_weather_and_turns_the_date_back() {
    xdotool key Tab
    click clear
    expect_state '.weather == "clear"'
    # By name alone, acid_shower would come first.
    expect_json controls '.[0].controls | map(.name) | .[index("Stress") + 1] == "clear"'
    click Time
    drag Date -40
    expect_state '.clock.day == 10 and .clock.hour == 17'
    xdotool key Tab 7
}

the_intensity_of_stress_ends_with_its_weather() {
    xdotool key Tab
    click Weather
    click Stress
    click Stress
    await_state '.weather == "stormy" and .intensity == 10'
    xdotool key Tab 7
    await_state '.weather == "cloudy" and .intensity == 5'
}

a_portal_carries_the_clock_and_does_not_bounce() {
    hold_until s '.camera.position[0] == 100'
    await 'the title' find_window Cellar
    expect_state '.clock.day == 10 and .clock.hour == 17 and .weather == "cloudy" and .camera.position[0] == 100'
}

# The walker moves while the world is paused, so it arrives at the first instant of the fade. It goes in
# forward, so that a key which comes up late carries it away from the yard's portal.
a_portal_fades_a_weather_that_is_not_held() {
    xdotool key 0
    await_state '.weather == "rain" and .intensity == 9'
    hold_until s '.camera.position[2] > 3.5'
    xdotool key p
    hold_until w '.camera.position[0] < 50'
    xdotool key period
    expect_state '.t > 0 and .weather == "clear" and .sky.clouds > 0.9 and .sounds.rain > 0.9'
    xdotool key p
    await_state '.sky.clouds < 0.5 and .sounds.rain == null'
}

# page_with_zone NAME PICTURE pictures the Zone page while a zone of that name lies beside this one.
page_with_zone() {
    echo 'kind: zone' >"$1.yaml"
    await_log reloaded xdotool key F5
    await_layout
    import -silent -window "$window" -crop 360x220+25+20 "$2"
    rm "$1.yaml"
}

# Counts pixels that differ as text does. The world shows faintly through the panel, and may change.
changed_pixels() {
    convert "$1" "$2" -compose difference -composite -colorspace gray -threshold 25% \
        -format '%[fx:round(mean*w*h)]' info:
}

a_name_with_hashes_is_shown_whole() {
    xdotool key Tab p
    click Zone
    page_with_zone 'a ##2' first.ppm
    page_with_zone 'a ##2' again.ppm
    page_with_zone 'a ##3' other.ppm
    (($(changed_pixels first.ppm again.ppm) == 0)) || fail 'the page does not hold still'
    (($(changed_pixels first.ppm other.ppm) > 5)) || fail 'the name is cut'
}

likely_mistakes_show_on_opening_and_on_reload() {
    expect_text log 'giant.yaml:2:17: warning: this mesh is 800 m across'
    await 'the warning over the picture' shows "$warning" 30
    await_log reloaded sed -i 's/obj,/obj, scale: 1,/' giant.yaml
    await 'the warning to go' lacks "$warning" 30
    await_log 'no portal called "attic"' \
        sed -i '1a portals: {position: [50, 0, 0], zone: cellar.yaml, to: attic}' giant.yaml
    await 'the next warning' shows "$warning" 30
    hold_until s '.camera.position[2] > 0.2'
    await 'a step to hide it' lacks "$warning" 30
}

look_down_on_painted_ground() {
    printf 'name: Giant\nterrain: {size: [400, 1, 400], paint: paint.png, materials: [{color: blue}, {color: red, paint: red}]}
script: look.lua\n' >giant.yaml
}

repainted_terrain_reloads_with_no_change_to_its_text() {
    paint black
    echo 'world:move_camera({ 0, 5, 0 }, { pitch = -80 })' >look.lua
    await_log reloaded look_down_on_painted_ground
    await 'the first material' is_mostly b
    await_log reloaded paint red
    await 'the painted material' is_mostly r
}

with_no_display_it_says_so
open_window Yard yard.yaml --size 200x120 --fps 12 --script live.lua
with_no_sound_card_it_says_one_line_and_goes_on
keys_change_weather_and_time
a_weather_slows_the_walker
a_wall_stops_the_walker
a_flyer_rises_and_a_walker_falls
the_mouse_turns_the_head
nothing_moves_while_paused_but_by_steps
a_hidden_window_pauses
any_size_will_do_and_a_screenshot_has_it
a_save_by_renaming_keeps_camera_clock_and_weather
an_edit_to_the_clock_moves_it
a_broken_save_shows_its_errors_and_the_zone_goes_on
solid_things_and_their_pictures_reload_too
a_mesh_and_the_picture_on_it_reload
a_failing_script_does_not_end_the_viewer
the_panel_picks_a_weather_and_turns_the_date_back
the_intensity_of_stress_ends_with_its_weather
a_portal_carries_the_clock_and_does_not_bounce
a_portal_fades_a_weather_that_is_not_held
a_name_with_hashes_is_shown_whole
close_window

printf 'v -400 -400 -400\nv 400 400 -400\nv 0 0 400\nf 1 2 3\n' >millimetres.obj
printf 'name: Giant\nscenery: {mesh: millimetres.obj, color: blue}\n' >giant.yaml
open_window Giant giant.yaml --size 420x360 --render-scale 0.25 --fps 12 --mute
likely_mistakes_show_on_opening_and_on_reload
repainted_terrain_reloads_with_no_change_to_its_text
close_window
