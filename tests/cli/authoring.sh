#!/usr/bin/env bash
# check, new, schema and list, as an author uses them.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Every starter works as it stands, and none overwrites.
for kind in zone weather emitter climate prefab test; do
    expect_status 0 "$SQUALL" new "$kind" "my $kind"
done
expect_status 0 "$SQUALL" check my\ *.yaml
[[ ! -s out ]] || fail "a starter has warnings: $(cat out)"
expect_status 0 "$SQUALL" test "my test.lua"
expect_status 0 "$SQUALL" trace "my zone.yaml" --weather "my weather.yaml" --seconds 0
expect_json out '.[0] | .weather == "my weather" and .particles.rain > 0'
echo "name: Mine" >kept.yaml
expect_status 1 "$SQUALL" new zone kept.yaml
expect_text kept.yaml "name: Mine"
expect_status 1 "$SQUALL" new zone no/such/folder.yaml
expect_status 2 "$SQUALL" new castle castle.yaml

# All the problems come at once, each with its line and a caret.
cat >broken.yaml <<'END'
name: "100% {broken}"
fog: {naer: 10}
outdoors: perhaps
scenery:
  - {mesh: nowhere.glb}
weather: {chances: {rain: 90, snow: 20}}
outdoors: true
END
expect_status 1 "$SQUALL" check broken.yaml
expect_text out 'broken.yaml:2:7: error: unknown key "naer" in fog; did you mean "near"?'
expect_text out '    2 | fog: {naer: 10}'
expect_text out '      |       ^'
expect_status 1 "$SQUALL" check --json broken.yaml kept.yaml absent.yaml
expect_json out '.[0] | map(select(.file == "broken.yaml") | .line) | sort == [2, 3, 5, 6, 7]'
expect_json out '.[0] | any(.file == "absent.yaml" and .severity == "error")'
expect_status 0 "$SQUALL" check --json kept.yaml
expect_json out '. == [[]]'

# A zone still opens without its media, and errors stop it with status 1.
printf 'scenery: [{mesh: nowhere.glb}]\n' >lacking.yaml
expect_status 0 "$SQUALL" trace lacking.yaml --seconds 0
expect_text err "lacking.yaml:1:18: warning:"
expect_status 1 "$SQUALL" trace broken.yaml
expect_text err "broken.yaml:3:11: error: outdoors must be true or false"

# Likely mistakes are warnings.
printf 'start: {position: [0, -3, 0]}\nsuns: [{rise: "6:00", set: "06:00"}]\n' >mistakes.yaml
expect_status 0 "$SQUALL" check mistakes.yaml
expect_text out "mistakes.yaml:1:19: warning: the start point is underground"
expect_text out "never rises"

# A file with no kind is checked as what it looks like.
printf 'rate: -5\nlife: 2\n' >kindless.yaml
expect_status 1 "$SQUALL" check kindless.yaml
expect_text out "rate must be from"

# Everything that ships passes.
expect_status 0 "$SQUALL" check "$SQUALL_SOURCE"/zones/*.yaml "$SQUALL_SOURCE"/assets/{weather,emitters,climates,prefabs}/*.yaml
[[ ! -s out ]] || fail "a shipped file has warnings: $(cat out)"

expect_status 0 "$SQUALL" schema
expect_json out '.[0].definitions.fog.properties.far | .minimum == 1 and .default == 1500'
# shellcheck disable=SC2016 # $ref and $known belong to jq
expect_json out '.[0] | (.definitions | keys) as $known | [.. | .["$ref"]? // empty | ltrimstr("#/definitions/")] - $known == []'

expect_status 0 "$SQUALL" list
for name in village storm campfire temperate thunder_1; do
    expect_text out "$name"
done
# It names what a search would find, in a folder of SQUALL_PATH or its subfolder, and nothing else.
mkdir -p mine/weather
echo 'kind: weather' | tee mine/drizzle.yaml mine/weather/sleet.yaml >mine/weather/notes.txt
SQUALL_PATH=mine expect_status 0 "$SQUALL" list weather
expect_text out drizzle
expect_text out sleet
! grep -q notes out || fail "a text file is listed as a weather"
expect_status 2 "$SQUALL" list castles
