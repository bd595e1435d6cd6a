# shellcheck shell=bash
# Real projects give files that pass `squall check`, but for what the project itself lacks.
source "$(dirname "$0")/../support/cli.sh"
need_samples

expect_status 0 "$SQUALL" import "$SQUALL_SAMPLES/realmcrafter" -o rc
expect_text out "2 zones"
expect_text err 'water barrel.b3d: warning: cannot find the texture'
expect_status 1 "$SQUALL" check --json rc/*.yaml rc/emitters/*.yaml rc/weather/*.yaml
expect_json out 'flatten | map(select(.severity == "error") | .message) | length == 1 and
    (.[0] | contains("water barrel.b3d: cannot find the texture"))'

expect_status 0 "$SQUALL" import "$SQUALL_SAMPLES/fabulae" -o fabulae
expect_status 0 "$SQUALL" check fabulae/*.yaml fabulae/climates/*.yaml fabulae/weather/*.yaml
expect_status 0 "$SQUALL" forecast fabulae/Fabulae.yaml --days 336 --format json
expect_json out 'map(.weather) | unique | contains(["rain", "snow"])'
