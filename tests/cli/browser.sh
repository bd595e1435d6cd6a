#!/usr/bin/env bash
# Drags from the asset browser, and drops files on the real window.
source "$(dirname "$0")/../support/window.sh"

mkdir -p yard/textures desktop
printf 'name: Yard\nsky: {day: none, clouds: none, stars: none}\nstart: {pitch: -40}\n' >yard/yard.yaml
echo '{name: Cellar, sky: {day: none, clouds: none}}' >desktop/cellar.yaml
printf 'v -1 0 -1\nv 1 0 -1\nv 0 1 1\nf 1 3 2\n' >'desktop/my slab.obj'
convert -size 8x8 xc:'#ff00ff' yard/textures/swatch.png
printf 'mtllib flag.mtl\nusemtl red\nv 0 0 0\nv 90 0 0\nv 90 60 0\nv 0 60 0\nf 1 2 3 4\n' >yard/swatch_flag.obj
printf 'newmtl red\nKd 1 0 0\n' >yard/flag.mtl

drop_files() {
    python3 "$SQUALL_SOURCE/tests/support/drop_files.py" "$window" "$@"
}

a_thumbnail_follows_its_files() {
    xdotool key shift+x
    await_layout
    xdotool type swatch
    await 'the thumbnail' shows '#ff00ff' 2000
    convert -size 8x8 xc:'#00ffff' yard/textures/swatch.png
    await 'the new thumbnail' shows '#00ffff' 2000
    await "the mesh's thumbnail" shows '#e01010' 800
    sed -i 's/Kd 1 0 0/Kd 0 0 1/' yard/flag.mtl
    await "the mesh's new thumbnail" shows '#1010e0' 800
}

a_picture_is_dragged_onto_the_ground() {
    find_control 'asset swatch'
    xdotool mousemove "$x" "$y" mousedown 1 mousemove 150 120
    read_state
    await_log reloaded xdotool mouseup 1
    await_layout
}

a_dropped_mesh_is_copied_and_a_dropped_zone_asks_first() {
    await_log reloaded drop_files 200 180 'desktop/my slab.obj'
    await_log 'unsaved edits' drop_files 200 100 desktop/cellar.yaml
    xdotool key Return
    await 'the dropped zone' find_window '^Cellar'
    expect_text yard/yard.yaml '{texture: swatch}'
    expect_text yard/yard.yaml '{mesh: my slab, position: [-1.02, 0, -2.03], on_ground: true}'
    cmp 'desktop/my slab.obj' 'yard/meshes/my slab.obj'
}

open_window Yard yard/yard.yaml --size 640x360 --render-scale 0.25 --fps 12 --mute
a_thumbnail_follows_its_files
a_picture_is_dragged_onto_the_ground
a_dropped_mesh_is_copied_and_a_dropped_zone_asks_first
close_window
