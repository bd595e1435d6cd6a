#!/usr/bin/env bash
# Remakes the gallery from the shipped zones: all of it, or the named pictures.
#
#     docs/images/gallery.sh [NAME...]
#
# It needs ImageMagick. SQUALL is the program (build/squall), SIZE the pictures' size, and OUT
# their folder (this one).
set -euo pipefail
here=$(dirname "$(realpath "$0")")
squall=${SQUALL:-$here/../../build/squall}
wanted=" $* "
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# picture NAME ZONE TIME WEATHER CAMERA [FLAG...]
picture() {
    [[ $wanted == "  " || $wanted == *" $1 "* ]] || return 0
    echo "$1" >&2
    "$squall" render "$2" --time "$3" --weather "$4" --camera "$5" "${@:6}" --size "${SIZE:-1600x900}" \
        -o "$scratch/$1.png"
    convert "$scratch/$1.png" -quality 88 "${OUT:-$here}/$1.jpg"
}

# Lightning comes when it will, so the storm's is called for.
echo 'world:strike({ -150, 20, -330 })' >"$scratch/strike.lua"

picture village village 15:30 clear 2.5,4.1,31,-8,2
picture noon village 12:30 clear -2.5,1.7,5,8,9
picture golden_hour village 18:56 clear -3.5,1.7,10.5,274,4
picture dusk village 19:33 clear -32,1,18,42,7
picture night village 23:30 clear 2.6,1.8,21,-4,11
picture firelight village 22:00 clear 13.6,1.85,10.4,326,-6
picture storm village 19:35 storm 2.5,4.1,31,-8,9 --intensity 3 --script "$scratch/strike.lua" --seconds 0.13
picture barn village 15:00 rain 22.4,2.8,26.4,292,1 --intensity 10
picture snow village 19:31 snow -2.5,1.7,8,22,7
picture morning_fog village 06:40 clear -41,3.4,12,72,4
picture under_water village 13:00 clear -22,-3.4,10.5,72,12
picture two_suns twin_suns 17:45 clear 14,5.2,4,268,8
picture hall hall 18:50 clear 6,1.7,0.5,266,8
picture oasis desert 17:00 clear -7,4.6,28,14,-2 --intensity 0
picture cave cave 18:20 clear -2,1.8,-21,168,4
