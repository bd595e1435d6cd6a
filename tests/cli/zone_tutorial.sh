#!/usr/bin/env bash
# Follows docs/zone-tutorial.md, checking the zone after each step and what the page says of it.
source "$(dirname "$0")/../support/cli.sh"

awk '/^```/ { file = /^```[a-z]/ ? "block" ++count : ""; next } file { print > file }' \
    "$SQUALL_SOURCE/docs/zone-tutorial.md"
mkdir models weather
cp "$SQUALL_SOURCE/assets/meshes/barrel.glb" models/statue.glb
cp block5 weather/drizzle.yaml
sed -i 's/{fog: 10}/{fog: 10, drizzle: 25}/' block6
for block in block{1,2,3,4,6}; do
    cat "$block" >>farm.yaml
    expect_status 0 "$SQUALL" check .
    [[ ! -s out ]] || fail "$block gives warnings: $(cat out)"
done

expect_status 0 "$SQUALL" trace farm.yaml --weather drizzle --camera 6,1.7,4 --time 20:30 --seconds 0
expect_json out '.[0] | .camera.sheltered and .particles.rain > 0 and .lamps_lit'
expect_status 0 "$SQUALL" forecast farm.yaml --days 3
expect_text out drizzle
