#!/usr/bin/env bash
# A folder cannot include what it does not stand on, and no file of the viewer's calls one that calls it.
source "$(dirname "$0")/../support/cli.sh"

# include_from STATUS FOLDER HEADER includes the header with the paths that the folder is compiled with.
include_from() {
    local paths
    mapfile -t paths < <(jq -r --arg folder "$SQUALL_SOURCE/engine/$2/" \
        'first(.[] | select(.file | startswith($folder))).command' "$SQUALL_BUILD/compile_commands.json" |
        grep -oP ' (-I|-isystem )\K\S+')
    echo "#include \"$3\"" >probe.c
    LC_ALL=C expect_status "$1" cc -E "${paths[@]/#/-I}" probe.c
    (($1 == 0)) || grep -qE "$3('|: No such)" err || fail "it failed for another reason: $(cat err)"
}

include_from 0 sky base/maths.h
include_from 0 gpu glad/gl.h
for folder in sky renderer audio; do
    for header in content/zone.h sim/world.h scene/mesh.h glad/gl.h; do
        include_from 1 $folder $header
    done
done
include_from 1 base content/zone.h
include_from 1 content sim/world.h
include_from 1 tools/authoring tools/ui/ui.h
include_from 1 tools/editor tools/viewer/viewer.h
include_from 1 tools/viewer glad/gl.h

folders=(authoring ui editor viewer)
# A build folder keeps the objects of files that have gone.
for folder in "${folders[@]}"; do
    for file in "$SQUALL_SOURCE/engine/tools/$folder"/*.c*; do
        find "$SQUALL_BUILD/engine/tools" -path "*/$folder/*" -name "${file##*/}.o" -exec nm -gPA {} +
    done
done >symbols
awk '$3 == "U" { print $2, $1 }' symbols | sort >used
awk '$3 ~ /[TDRB]/ { print $2, $1 }' symbols | sort >defined
join used defined | cut -d' ' -f2,3 | sort -u >calls
expect_text calls 'editor/state.c.o'
tsort calls >order || fail 'these files call each other in a circle'

# Each call builds the whole frame, and the editor would make one for every point of a handle.
! grep 'squall_world_frame .*/editor/' used || fail 'the editor asks for frames, and not for its viewport'
