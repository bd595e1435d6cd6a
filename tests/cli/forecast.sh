#!/usr/bin/env bash
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >zone.yaml <<'END'
clock: {time: "00:30", speed: 3600}
climate: {extends: temperate, modifiers: [wet]}
events: {random: true}
weather: {chances: {fog: 20}}
END

# A game that waits sees what was forecast.
expect_status 0 "$SQUALL" forecast zone.yaml --days 5 --format json --seed 4
mv out forecast.json
expect_json forecast.json 'length == 120 and (map(.weather) | unique | length > 3) and any(.event)'
expect_status 0 "$SQUALL" trace zone.yaml --seconds 119 --seed 4 --quality low
shared='{clock, temperature, weather, intensity, event}'
diff <(jq -c "$shared" forecast.json) <(jq -c "$shared" out) || fail "the trace differs from the forecast"

expect_status 0 "$SQUALL" forecast zone.yaml --years 1 --chart year.png --size 800x600
expect_text out "the climate: a small spell of winter"
expect_text out "an event of severity"
expect_text out "2027 Feb             672"
[[ $(identify -format %wx%h year.png) == 800x600 ]] || fail "the chart has the wrong size"
for color in 2F6FC0 9CC8E4 D9542B; do # rain, snow and temperature
    count=$(convert year.png -fill black +opaque "#$color" -fill white -opaque "#$color" -format '%[fx:round(mean*w*h)]' info:)
    ((count > 500)) || fail "only $count pixels of the chart are #$color"
done

# A name stays text in CSV and JSON.
cat >named.yaml <<'END'
weather: {start: {name: '=sum(1, "2")'}}
END
expect_status 0 "$SQUALL" forecast named.yaml --hours 1 --format csv
expect_text out "2026,6,21,14,18,\"'=sum(1, \"\"2\"\")\",5,start,,"
expect_status 0 "$SQUALL" forecast named.yaml --hours 1 --format json
expect_json out '.[0].weather == "=sum(1, \"2\")"'

# A weather that is written in place needs no name.
echo 'weather: {start: {clouds: 0.5}}' >nameless.yaml
expect_status 0 "$SQUALL" forecast nameless.yaml --hours 1 --format csv
expect_text out "2026,6,21,14,18,weather,5,start,,"

expect_status 2 "$SQUALL" forecast zone.yaml --days 0
