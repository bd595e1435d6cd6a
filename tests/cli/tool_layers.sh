#!/usr/bin/env bash
# The viewer stands on the editor, that on the widgets and on authoring, and no file calls one that calls it.
source "$(dirname "$0")/../support/cli.sh"
folders=(authoring ui editor viewer)

for i in 0 1 2; do
    above=$(IFS='|' && echo "${folders[*]:i+1}")
    ! grep -rnE "#include \"tools/($above|cli)/" "$SQUALL_SOURCE/engine/tools/${folders[i]}" ||
        fail "${folders[i]} includes what stands on it"
done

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
