#!/usr/bin/env bash
# Runs Squall's scenes and their peers back to back, and prints the table of docs/performance.md.
# `./dev bench` builds both and calls this, under a display: compare.sh SQUALL PEERS_FOLDER WEB_STEP_SCRIPT
set -euo pipefail
squall=$1 peers=$2 web_step=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Mesa keeps compiled shaders between runs. A cold start gets an empty folder, and the rest share this one.
export MESA_SHADER_CACHE_DIR=$scratch/shaders
# The peers keep freed memory too, as engine/tools/cli/main.c has Squall do.
export MALLOC_MMAP_THRESHOLD_=$((8 << 20)) MALLOC_TRIM_THRESHOLD_=$((64 << 20))

# run NAME COMMAND... keeps the command's line of JSON under the name.
run() {
    echo "Timing $1" >&2
    "${@:2}" | jq -c --arg name "$1" '{($name): .}' >>"$scratch/results"
}

# ours NAME SCENE [FLAG...]
ours() {
    run "$1" "$squall" bench --json "${@:2}"
}

# Times a whole command, in the same form.
whole() {
    local TIMEFORMAT='[%U, %S, %R]'
    { time "$@" >/dev/null 2>&1; } 2>&1 | jq '{times: {run: {cpu_ms: ((.[0] + .[1]) * 1000), wall_ms: (.[2] * 1000)}}}'
}

steps() {
    run arrays "$peers/arrays"
    run osg "$peers/osg_step"
    ours falling falling --laps 90
    ours planes planes --laps 90
    ours forces forces --laps 90
    run irrlicht "$peers/irrlicht_step"
    run quarks node "$peers/quarks_step.mjs"
    run falling_web node "$web_step"
    run osg_planes "$peers/osg_step" planes
    ours stormy stormy
    ours stormy_village stormy_village
    ours traffic traffic
    run century whole "$squall" forecast village --years 100
    run falling_tenfold taskset -c 0 "$squall" bench --json falling --scale 10
    run falling_tenfold_lent taskset -c 0,1 "$squall" bench --json falling --scale 10
}

# The floor takes so little time that one slow spell would flatter every frame, so it is timed beside each.
walk() {
    run full_screen "$peers/full_screen"
    ours "$1" "$2" --window --laps 90
}

pictures() {
    walk village village
    walk storm storm
    ours storm_medium storm --window --laps 5 --quality medium
    walk highlands highlands
    walk city city
    walk flight flight
    [[ ! -f $plains ]] || walk plains "$plains"
    ours drops drops
    run osg_rain "$peers/osg_rain"
    ours scenery scenery
    ours scenery_tenfold scenery --scale 10
    run render whole "$squall" render village -o "$scratch/village.png"
}

plains=$scratch/imported/Plains.yaml
if [[ -n ${SQUALL_SAMPLES:-} ]]; then
    "$squall" import "$SQUALL_SAMPLES/realmcrafter" -o "$scratch/imported" >/dev/null 2>&1
else
    echo "Plains is left out, because SQUALL_SAMPLES is not set." >&2
fi
# Shared cores have slow spells that outlast a scene, so the table takes the quickest of three rounds.
for round in 1 2 3; do
    MESA_SHADER_CACHE_DIR=$scratch/cold$round ours village_cold village --window --laps 1
    steps
    pictures
done
jq -rsf "$(dirname "$0")/table.jq" "$scratch/results"
