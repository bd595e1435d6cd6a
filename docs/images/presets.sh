#!/usr/bin/env bash
# Remakes presets.jpg, the contact sheet of the ambience presets at the default intensity: all sixteen,
# or the named ones.
#
#     docs/images/presets.sh [PRESET...]
#
# It needs ImageMagick. SQUALL is the program (build/squall), SIZE each picture's size, QUALITY its
# quality, and OUT the sheet's file.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
squall=${SQUALL:-$here/../../build/squall}
wanted=" $* "
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
tiles=()

# tile PRESET ZONE TIME X,ABOVE_GROUND,Z HEADING PITCH [FLAG...]
tile() {
    [[ $wanted == "  " || $wanted == *" $1 "* ]] || return 0
    echo "$1" >&2
    # The zone's own ambience is taken away, so that the picture shows the preset alone.
    cat >"$scratch/place.yaml" <<END
extends: $2
ambience: none
regions: []
${changes:-}
start: {position: [$4], on_ground: true, heading: $5, pitch: $6}
END
    "$squall" render "$scratch/place.yaml" --weather "$1" --intensity 5 --time "$3" "${@:7}" \
        --size "${SIZE:-640x360}" --quality "${QUALITY:-high}" -o "$scratch/$1.png"
    tiles+=(-label "$1" "$scratch/$1.png")
}

# Lightning is not due below intensity 6, so the storm's is called for.
echo 'world:strike({ -150, 20, -330 })' >"$scratch/strike.lua"

tile none village 13:00 2.5,1.7,31 -8 2
tile sunny village 17:10 -3.5,1.7,10.5 268 8
tile tropical desert 15:00 13,2.2,0 268 12 --seconds 0.8
tile rainy village 14:00 -2.5,1.7,8 22 3
tile stormy village 17:00 2.5,1.7,31 -8 9 --script "$scratch/strike.lua" --seconds 0.13
tile snowy village 11:00 2.6,1.7,21 -4 8
tile cloudy classic 15:00 -13,1.7,23 -12 14
tile plains village 11:00 8,1.7,-50 -32 14 --seconds 0.8
tile desert desert 16:00 -7,1.7,28 14 2
tile swamp cave 19:31 0,1.9,6 175 2
tile forest village 18:00 -58,1.7,-41 296 12
tile mountains village 09:00 0,30,-100 0 10 --seconds 0.8
tile moon twin_suns 23:30 -6,3,4 325 17
tile cave cave 13:00 -2,1.7,-21 168 -3
changes=$'lights: []\nlight: {ambient: "#544c50", sunless: {intensity: 0.05}}' \
    tile dungeon hall 23:00 0,0,0 0 0 --camera -1,1.6,1,86,8
changes='scenery: []' tile urban twin_suns 20:05 -14,3,4 258 7

montage -font DejaVu-Sans -pointsize 20 -fill '#e8e8e8' -background '#16181c' "${tiles[@]}" -tile 4x -geometry +6+6 \
    -quality 88 "${OUT:-$here/presets.jpg}"
