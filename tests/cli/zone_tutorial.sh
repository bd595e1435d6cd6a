#!/usr/bin/env bash
# Checks the files that docs/zone-tutorial.md ends with, and what the page says of them. Its steps by mouse are
# followed by docs/images/valley.sh.
source "$(dirname "$0")/../support/cli.sh"

awk '/^```/ { file = /^```[a-z]/ ? "block" ++count : ""; next } file { print > file }' \
    "$SQUALL_SOURCE/docs/zone-tutorial.md"
mv block1 valley.yaml
mv block2 farm.yaml
cp "$SQUALL_SOURCE/assets/weather/cloudy.yaml" golden.yaml
cp "$SQUALL_SOURCE/assets/emitters/leaves.yaml" autumn.yaml
convert -size 65x65 xc:black valley_heights.png
convert -size 65x65 xc:black valley_paint.png
expect_status 0 "$SQUALL" check .
[[ ! -s out ]] || fail "the files give warnings: $(cat out)"

expect_status 0 "$SQUALL" trace valley.yaml --seconds 2
expect_json out '.[-1] | .weather == "golden" and .particles.autumn > 0'
expect_status 0 "$SQUALL" trace valley.yaml --weather rain --camera 6.2,1.7,-13.5 --time 22:30 --seconds 0
expect_json out '.[0] | .camera.sheltered and .particles.rain > 0 and .lamps_lit'
