#!/usr/bin/env bash
# Follows docs/zone-tutorial.md in the real window, and remakes its pictures.
#
#     docs/images/valley.sh
#
# It needs Xvfb, xdotool, jq and ImageMagick, and some minutes. SQUALL is the program (build/squall), and OUT the
# pictures' folder (this one). The valley is left in build/valley. Where a reader would fly, this opens the
# window again with --camera, so that its clicks always land on the same ground.
here=$(dirname "$(realpath "$0")")
export SQUALL=${SQUALL:-$here/../../build/squall} SQUALL_SCRATCH=$here/../../build/valley
screen_size=1280x720
source "$here/../../tests/support/window.sh"

save() {
    await_log saved xdotool key ctrl+s
}

# fly_to CAMERA KEY...
fly_to() {
    [[ -z $viewer ]] || close_window
    open_window Squall valley.yaml --camera "$1" --size 1280x720 --render-scale "${RENDER_SCALE:-0.75}" --mute
    xdotool key e "${@:2}"
    await_layout
}

# Waits until the last notice has gone.
picture() {
    xdotool mousemove --window "$window" "${2:-870}" "${3:-2}"
    await_layout
    sleep 6
    import -silent -window "$window" "$1.png"
    convert "$1.png" -resize 960x -quality 82 "${OUT:-$here}/valley-$1.jpg"
    echo "$1" >&2
}

# taps X,Y... clicks on the ground.
taps() {
    for point; do
        xdotool mousemove --window "$window" "${point%,*}" "${point#*,}"
        read_state
        xdotool click 1
        read_state
        read_state
    done
}

# sweep X,Y... drags through the points.
sweep() {
    xdotool mousemove --window "$window" "${1%,*}" "${1#*,}"
    await_layout
    xdotool mousedown 1
    for point; do
        xdotool mousemove --window "$window" "${point%,*}" "${point#*,}"
        read_state
        read_state
    done
    xdotool mouseup 1
    read_state
}

# enter CONTROL TEXT
enter() {
    click "$1"
    await_layout
    xdotool key ctrl+a type "$2"
    await_layout
    xdotool key Return
    await_layout
}

# carry ASSET X,Y
carry() {
    xdotool key shift+x
    await_layout
    xdotool key ctrl+a type "$1"
    find_control "asset $1"
    sweep "$x,$y" "$x,$((y - 120))" "$2"
}

# plant MESH X,Y...
plant() {
    click '+ Scatter'
    await_layout
    xdotool type "$1"
    await_log reloaded xdotool key Return
    sweep "${@:2}"
}

# new_file weather|effect FROM NAME
new_file() {
    click '+ Weather or effect'
    click "New $1"
    click "$2"
    enter 'File name' "$3"
    click Create
}

overview=14,42,78,0,-24 yard=2,20,36,0,-32 gate=3,2,11,-38,5

raise_the_land() {
    fly_to $overview 1
    enter name Valley
    xdotool key o u
    await_log reloaded click 'Start from hills'
    find_control 'Radius slider'
    taps "$((x + 60)),$y"
    sweep 60,260 90,300 40,340 20,300 60,260 120,240
    picture land 120 300
}

lay_a_road_and_a_river() {
    xdotool key i
    taps 720,715 680,560 660,440 720,330 660,250 690,190
    xdotool key Escape
    click River
    taps 380,190 300,260 330,340 240,440 280,560 120,715
    picture paths
    save
}

build_the_farm() {
    fly_to $yard 1
    sweep 790,270 670,350
    xdotool key Delete
    carry barn 690,250
    carry haystack 420,420
    carry maple 420,305
    carry lantern 755,388
    picture assets
    xdotool key x Escape i
    click Fence
    taps 790,405 800,480 270,480 390,205 770,205 785,340
}

make_it_a_prefab() {
    xdotool key Escape g
    sweep 850,90 250,520
    enter 'Make a prefab' farm
    picture prefab
    save
    click 'Open its file'
    await 'the prefab' find_window farm
    carry cart 640,420
    xdotool key x
    picture inside
    save
}

plant_a_wood() {
    fly_to $overview 1 o
    taps 510,372
    await_log reloaded xdotool key ctrl+d
    sweep 600,345 750,345 870,345 930,345
    enter prefabs.1.rotation.1 180
    xdotool key Escape u
    find_control 'Radius slider'
    taps "$((x + 50)),$y"
    plant spruce 60,200 200,190 460,190 560,195 580,235 450,240
    plant oak 60,440 90,390 40,350
    sweep 860,225 800,205
    plant meadow_grass 440,400 520,360 560,420 660,420
    picture wood 470 230
    save
}

give_it_a_weather_and_an_effect() {
    fly_to $gate o
    new_file weather cloudy golden
    enter clouds.cover 0.2
    click Light
    has_control look.temperature || click look
    enter look.temperature 7800
    enter look.saturation 1.1
    picture weather
    click valley
    new_file effect leaves autumn
    enter rate 500
    click Looks
    enter palette '#d04818'
    picture effect
    click valley
    click 'Start here'
    save
}

"$SQUALL" new zone valley.yaml
raise_the_land
lay_a_road_and_a_river
build_the_farm
make_it_a_prefab
plant_a_wood
give_it_a_weather_and_an_effect
close_window
"$SQUALL" check .
"$SQUALL" render valley.yaml --camera 12,21,60,2,-13 --size 1280x720 -o valley.png
convert valley.png -quality 85 "${OUT:-$here}/valley.jpg"
