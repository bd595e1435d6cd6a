#!/usr/bin/env bash
# The programs in docs/examples do what they say.
source "$(dirname "$0")/../support/cli.sh"
examples=$SQUALL_BUILD/examples

a_server_runs_a_world_alone() {
    expect_status 0 "$examples/server"
    expect_text out 'In 48 hours: '
    expect_text out 'lightning at'
    expect_text out 'The covered market is dry'
    expect_text out 'The meadow is wet'
}

a_storm_is_heard_and_its_cues_name_real_files() {
    expect_status 0 "$examples/sound" storm.raw
    [[ -f $(sed -n '1s/.* play \(.*thunder.*\) at gain.*/\1/p' out) ]] || fail "no thunder in: $(cat out)"
    python3 - <<'END' || fail "storm.raw is not eight seconds of a storm"
import array
samples = array.array("h", open("storm.raw", "rb").read())
assert len(samples) == 8 * 48000 * 2
assert 300 < (sum(sample * sample for sample in samples[::16]) / len(samples[::16])) ** 0.5 < 16000
END
}

# measure PICTURE WxH+X+Y EXPRESSION
measure() {
    convert "$1" -crop "$2" -format "%[fx:round(100 * ($3))]" info:
}

a_game_gets_a_storm_around_its_own_mesh() {
    # What Mesa's driver keeps would show as leaks when it is unloaded.
    ASAN_OPTIONS=detect_leaks=0 expect_status 0 "$examples/storm" -o storm.ppm
    [[ ! -s err ]] || fail "it complained: $(cat err)"
    local sky=960x150+0+0 roof=120x20+450+245
    (($(measure storm.ppm $sky mean) > 5 && $(measure storm.ppm $sky mean) < 50)) || fail "the sky is not dark"
    (($(measure storm.ppm $sky standard_deviation) > 2)) || fail "the sky has no clouds"
    (($(measure storm.ppm $roof 'mean.r - mean.g') > 8)) || fail "the game's red roof does not show"
}

an_sdl_game_that_knows_nothing_of_squall_gets_snow_but_not_under_its_roof() {
    SDL_VIDEODRIVER=offscreen ASAN_OPTIONS=detect_leaks=0 expect_status 0 "$examples/sdl" snow 14:00 snow.bmp
    [[ ! -s err ]] || fail "it complained: $(cat err)"
    local lawn=100x20+0+400 floor=60x8+500+425
    (($(measure snow.bmp $lawn mean.b) > 75)) || fail "no snow lies on the lawn"
    (($(measure snow.bmp $floor 'mean.r - mean.b') > 15)) || fail "the wooden floor does not show"
}

an_unknown_weather_is_explained() {
    ASAN_OPTIONS=detect_leaks=0 expect_status 1 "$examples/storm" -o none.ppm strom
    expect_text err strom
    [[ ! -e none.ppm ]] || fail "a picture was written"
}

a_server_runs_a_world_alone
a_storm_is_heard_and_its_cues_name_real_files
a_game_gets_a_storm_around_its_own_mesh
an_sdl_game_that_knows_nothing_of_squall_gets_snow_but_not_under_its_roof
an_unknown_weather_is_explained
