#!/usr/bin/env bash
# `squall trace` prints a world's state at the times asked for.
source "$(dirname "$0")/../support/cli.sh"
cat >porch.yaml <<'END'
scenery:
  - {shape: box, position: [20, 3, 0], size: [6, 0.05, 6]}
END

lines_run_from_0_to_the_end() {
    expect_status 0 "$SQUALL" trace porch.yaml --seconds 0.3 --every 0.1
    expect_json out 'map(.t * 1000 | round) == [0, 100, 200, 300]'
    expect_status 0 "$SQUALL" trace porch.yaml --seconds=2.5
    expect_json out 'map(.t * 1000 | round) == [0, 1000, 2000, 2500]'
}

flags_reach_the_world_and_roofs_count() {
    expect_status 0 "$SQUALL" trace porch.yaml --seconds 0 --time '6:30 pm' --date 2031-02-03 --weather rain \
        --intensity 8 --camera 20,1.7,0,90,-5
    expect_json out 'length == 1 and (.[0] | .clock == {year: 2031, month: 2, day: 3, hour: 18.5} and .weather == "rain"
        and .intensity == 8 and .particles.rain > 0 and .camera.position[0] == 20 and .camera.sheltered)'
}

the_frame_rate_changes_nothing() {
    for fps in 20 60 240; do
        "$SQUALL" trace porch.yaml --weather storm --intensity 1 --quality low --seconds 25 --every 5 --fps $fps >$fps.jsonl
    done
    expect_json 60.jsonl 'any(.[].events[]; .type == "lightning")'
    cmp 20.jsonl 60.jsonl
    cmp 240.jsonl 60.jsonl
}

output_that_cannot_be_written_ends_the_run() {
    local status=0
    "$SQUALL" trace porch.yaml --seconds 1e7 >/dev/full 2>err || status=$?
    [[ $status == 1 ]] || fail "status $status on a full disk"
    expect_text err 'No space left'
    { "$SQUALL" trace porch.yaml --seconds 1e7 2>err || true; } | head -n 1 >out
    expect_json out 'length == 1'
}

a_weather_is_called_what_its_file_is() {
    echo 'kind: weather' >Haar.yaml
    for name in haar HAAR.YAML; do
        expect_status 0 "$SQUALL" trace porch.yaml --weather $name --seconds 0
        expect_json out '.[0].weather == "Haar"'
    done
}

a_camera_path_carries_the_camera_and_sets_a_films_length() {
    echo 'cameras: {name: Tour, keys: [{position: [0, 2, 0]}, {position: [8, 2, 0], seconds: 2}]}' >tour.yaml
    expect_status 0 "$SQUALL" trace tour.yaml --camera tour --seconds 3
    expect_json out '[.[].camera.position[0]] == [0, 4, 8, 8]'
    expect_status 0 "$SQUALL" render tour.yaml --camera tour --audio tour.wav
    (($(stat -c %s tour.wav) == 44 + 2 * 48000 * 4)) || fail 'the sound does not last the path'
    expect_status 1 "$SQUALL" trace tour.yaml --camera trip
    expect_text err '"trip" is not among: Tour'
}

lines_run_from_0_to_the_end
flags_reach_the_world_and_roofs_count
the_frame_rate_changes_nothing
output_that_cannot_be_written_ends_the_run
a_weather_is_called_what_its_file_is
a_camera_path_carries_the_camera_and_sets_a_films_length
