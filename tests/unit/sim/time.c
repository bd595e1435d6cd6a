#include "support/worlds.h"

#include "base/text.h"

#include <string.h>

#define LIVELY_ZONE                                                                         \
    "clock: {time: '18:00', speed: 900}\nclimate: {extends: temperate, modifiers: [wet]}\n" \
    "events: {random: true}\nweather: {chances: {fog: 20, storm: 30}}\nambience: forest\n"

static const char *const some_weathers[] = {"clear", "cloudy", "wind",     "rain", "storm",
                                            "snow",  "fog",    "blizzard", NULL};

static void states_and_events_are_the_same_at_20_60_and_240_frames_a_second(void **state)
{
    (void)state;
    const int rates[] = {20, 60, 240};
    squall_world *worlds[3];
    for (size_t i = 0; i < 3; i++)
        worlds[i] = open_world("clock: {time: '19:00', speed: 72}\nweather: {start: storm, intensity: 1}");
    for (int second = 0; second < 25; second++) {
        char states[3][4096];
        for (size_t i = 0; i < 3; i++) {
            if (second == 21)
                assert_ok(squall_world_set_weather(worlds[i], "snow", 3));
            for (int frame = 0; frame < rates[i]; frame++)
                assert_ok(squall_world_update(worlds[i], 1.0 / rates[i]));
            squall_format(states[i], sizeof states[i], "%s", squall_world_state(worlds[i]));
            assert_string_equal(states[i], states[0]);
        }
    }
}

static void motion_is_smooth_between_ticks(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {speed: 3600}\nfog: {far: 600}\nweather: wind");
    assert_ok(squall_world_set_weather(world, "fog", 1));
    for (int step = 1; step <= 100; step++) {
        assert_ok(squall_world_update(world, 1 / 240.0));
        const squall_frame *frame = squall_world_frame(world);
        assert_near(frame->seconds, step / 240.0, 1e-9);
        assert_near(frame->clock.hour, 14 + step / 240.0, 1e-6);
        assert_near(frame->fog.far, 600 - 540 * step / 240.0, 0.01);
    }
}

static void nothing_moves_flashes_or_sounds_while_paused(void **state)
{
    (void)state;
    squall_world *world = open_world("clock: {speed: 72}\nweather: storm");
    const squall_color glow[] = {{0, 0, 0}, {1, 0, 0}};
    assert_ok(squall_world_add_lighting_effect(world, 2, glow, 2));
    assert_ok(squall_world_strike(world, NULL));
    run_for(world, 0.1);
    squall_world_state(world);
    char before[4096];
    squall_format(before, sizeof before, "%s", squall_world_state(world));
    squall_world_set_paused(world, true);
    for (int i = 0; i < 200; i++)
        assert_ok(squall_world_update(world, 0.25));
    assert_true(squall_world_frame(world)->paused);
    assert_int_equal(squall_world_frame(world)->event_count, 0);
    assert_string_equal(squall_world_state(world), before);
}

static void a_stall_costs_one_bounded_frame_and_no_burst(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain");
    double before = (double)count_of(world, "rain");
    assert_ok(squall_world_update(world, 60));
    assert_near(squall_world_frame(world)->seconds, 0.25, 1e-9);
    assert_near((double)count_of(world, "rain"), before, 0.05 * before);
}

static void rain_is_already_falling_after_a_teleport(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain");
    run_for(world, 1);
    double before = (double)count_within(world, "rain", (squall_point){-8, 0, -8}, (squall_point){8, 4, 8});
    assert_true(before > 200);
    move_to(world, 25000, 1.7, -25000);
    assert_near((double)count_within(world, "rain", (squall_point){24992, 0, -25008},
                                     (squall_point){25008, 4, -24992}),
                before, 0.2 * before);
}

static void rain_is_falling_at_the_end_of_a_long_simulation_but_not_without_a_camera(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: {start: rain, intensity: 0}");
    double before = (double)count_of(world, "rain");
    run_for(world, 600);
    assert_near((double)count_of(world, "rain"), before, 0.1 * before);
    assert_int_equal(count_of(open_blind_world("weather: rain"), NULL), 0);
}

static void assert_same_effects(const squall_frame *frame, const squall_frame *expected)
{
    assert_int_equal(frame->effect_count, expected->effect_count);
    for (size_t i = 0; i < expected->effect_count; i++)
        assert_near(effect_of(frame, expected->effects[i]->name), expected->effects[i]->value, 0);
}

static void skipping_equals_waiting_and_the_clock_can_go_back(void **state)
{
    (void)state;
    int kinds = 0;
    for (int seed = 1; seed <= 6; seed++) {
        squall_world *waiting = open_blind_world(LIVELY_ZONE "seed: %d", seed);
        squall_world *skipping = open_blind_world(LIVELY_ZONE "seed: %d", seed);
        for (int leg = 0; leg < 8; leg++) {
            assert_ok(squall_world_skip_hours(skipping, 9000 + 8));
            assert_ok(squall_world_skip_hours(skipping, -9000));
            const squall_frame *waited = run_for(waiting, 8 * 3600 / 900.0);
            const squall_frame *skipped = squall_world_frame(skipping);
            assert_string_equal(skipped->weather, waited->weather);
            assert_near(skipped->clock.hour, waited->clock.hour, 0);
            assert_near(skipped->intensity, waited->intensity, 0);
            assert_near(skipped->temperature, waited->temperature, 0);
            assert_near(skipped->event_severity, waited->event_severity, 0);
            assert_near(skipped->daylight, waited->daylight, 0);
            assert_same_effects(skipped, waited);
            kinds += strcmp(waited->weather, "clear") != 0;
        }
    }
    assert_true(kinds > 15);
}

static void a_held_clock_holds_the_weather_and_set_weather_only_masks_the_schedule(void **state)
{
    (void)state;
    squall_world *masked = open_blind_world(LIVELY_ZONE);
    squall_world *untouched = open_blind_world(LIVELY_ZONE);
    switch_to(masked, "sunny");
    assert_string_equal(run_for(masked, 100)->weather, "sunny");
    assert_string_equal(switch_to(masked, NULL)->weather, run_for(untouched, 100)->weather);
    assert_ok(squall_world_set_clock_speed(untouched, 0));
    assert_int_equal(count_events(run_for(untouched, 300), "effect_changed"), 0);
}

enum { WATCHED_VALUES = 11 };

static void watch(const squall_frame *frame, float values[WATCHED_VALUES])
{
    const float now[WATCHED_VALUES] = {frame->sky.day,
                                       frame->sky.stars,
                                       frame->sky.clouds,
                                       frame->sky.clouds * frame->sky.storm,
                                       frame->fog.far / 1500,
                                       frame->fog.color.b,
                                       frame->suns[0]->light.r,
                                       frame->default_light.r,
                                       frame->ambient.b,
                                       gain_of(frame, "rain"),
                                       squall_vec3_length(frame->wind) / 20};
    memcpy(values, now, sizeof now);
}

static void no_value_jumps_when_one_change_interrupts_another(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    squall_random random = {11};
    float before[WATCHED_VALUES];
    watch(run_for(world, 0.1), before);
    for (int tick = 0; tick < 20000; tick++) {
        int roll = squall_random_int(&random, 0, 199);
        float seconds = squall_random_between(&random, 2, 6);
        if (roll < 3)
            assert_ok(
                squall_world_set_weather(world, some_weathers[squall_random_int(&random, 0, 8)], seconds));
        else if (roll == 3)
            assert_ok(squall_world_skip_hours(world, squall_random_between(&random, 1, 12)));
        else if (roll == 4)
            assert_ok(squall_world_set_intensity(world, squall_random_between(&random, 0, 10), seconds));
        float now[WATCHED_VALUES];
        watch(run_for(world, 1 / 60.0), now);
        for (size_t i = 0; i < WATCHED_VALUES; i++)
            assert_near(now[i], before[i], 0.03);
        memcpy(before, now, sizeof now);
    }
}

static void rain_thins_gradually_and_goes_on_into_a_storm(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain");
    double before = (double)count_of(world, "rain");
    const double full = before;
    for (int step = 0; step < 80; step++) {
        if (step % 40 == 0)
            assert_ok(squall_world_set_weather(world, step ? "storm" : "clear", 3));
        run_for(world, 0.05);
        assert_near((double)count_of(world, "rain"), before, 0.06 * full);
        before = (double)count_of(world, "rain");
    }
}

static void the_clock_is_exact_after_thirty_days_of_running(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {speed: 72}");
    char saved[4096];
    squall_format(saved, sizeof saved, "%s", squall_world_save(world));
    assert_ok(squall_world_restore(world, edited_save(saved, "\"tick\":0", "\"tick\":155520000")));
    double seconds = squall_world_frame(world)->seconds;
    assert_near(seconds, 30 * 86400, 0);
    for (int step = 1; step <= 240; step++) {
        assert_ok(squall_world_update(world, 1 / 240.0));
        assert_near(squall_world_frame(world)->seconds, seconds + step / 240.0, 1e-7);
        assert_near(squall_world_frame(world)->clock.hour, 14 + step * 72 / 240.0 / 3600, 1e-6);
    }
}

static squall_world *expecting(const char *weather, int hours_until, int duration, const char *zone)
{
    squall_world *world = open_blind_world("%s", zone);
    squall_weather_event_desc event = squall_weather_event_desc_default();
    event.weather = weather;
    event.hours_until = hours_until;
    event.duration_hours = duration;
    assert_ok(squall_world_add_event(world, &event));
    return world;
}

static bool has_fireflies_after_skipping(squall_world *world, double hours)
{
    assert_ok(squall_world_skip_hours(world, hours));
    return effect_of(squall_world_frame(world), "fireflies") == 1;
}

static void what_lingers_from_the_day_follows_the_sunset_that_was_skipped(void **state)
{
    (void)state;
    const char *const zones[] = {"clock: {time: '16:00', speed: 3600}",
                                 "clock: {time: '16:00', speed: 3600}\nlocation: {latitude: 40}"};
    for (size_t i = 0; i < SQUALL_COUNT(zones); i++) {
        squall_world *world = expecting("blizzard", 1, 4, zones[i]);
        assert_true(has_fireflies_after_skipping(world, 7));
        assert_same_effects(squall_world_frame(world), run_for(expecting("blizzard", 1, 4, zones[i]), 7));
        assert_true(has_fireflies_after_skipping(world, -5));
        assert_false(has_fireflies_after_skipping(world, 5 * 24 + 5));
        assert_true(has_fireflies_after_skipping(world, -5 * 24));
    }
    squall_world *held = open_blind_world("%s", zones[0]);
    switch_to(held, "blizzard");
    run_for(held, 5);
    switch_to(held, NULL);
    assert_true(has_fireflies_after_skipping(held, 3));
    assert_true(has_fireflies_after_skipping(held, -2));
}

static void a_skip_leaves_the_ground_as_waiting_does_and_glides_there(void **state)
{
    (void)state;
    const char *zone = "clock: {time: '10:00', speed: 72}";
    const char *const weathers[] = {"blizzard", "rain_storm"};
    const double skips[] = {0.5, 2, 4, 8};
    for (size_t i = 0; i < 2 * SQUALL_COUNT(skips); i++) {
        squall_world *waiting = expecting(weathers[i % 2], 0, 1, zone);
        squall_world *skipping = expecting(weathers[i % 2], 0, 1, zone);
        const squall_frame before = *run_for(skipping, 45);
        assert_ok(squall_world_skip_hours(skipping, skips[i / 2]));
        assert_near(run_for(skipping, 1 / 60.0)->snow_cover, before.snow_cover, 0.01);
        assert_near(squall_world_frame(skipping)->wetness, before.wetness, 0.01);
        const squall_frame *skipped = run_for(skipping, 8);
        const squall_frame *waited = run_for(waiting, 45 + skips[i / 2] * 3600 / 72 + 8);
        assert_near(skipped->snow_cover, waited->snow_cover, 0.003);
        assert_near(skipped->wetness, waited->wetness, 0.003);
    }
}

static void a_held_clock_skips_into_and_back_out_of_a_snowfall(void **state)
{
    (void)state;
    squall_world *world = expecting("blizzard", 1, 2, "name: Field");
    squall_world_set_paused(world, true);
    assert_ok(squall_world_skip_hours(world, 3.1));
    assert_between(squall_world_frame(world)->snow_cover, 0.7, 0.9);
    assert_ok(squall_world_skip_hours(world, -3));
    assert_near(squall_world_frame(world)->snow_cover, 0, 0);
}

static void any_skip_leaves_the_snow_and_wet_that_waiting_does(void **state)
{
    (void)state;
    const char *const zones[] = {"clock: {speed: 72}\nweather: {chances: {snow: 30, rain: 30}}",
                                 "clock: {speed: 600, date: 2026-03-01}\nclimate: {extends: temperate, "
                                 "modifiers: wet}\nevents: {random: true}"};
    int snowy = 0;
    for (int seed = 1; seed <= 16; seed++) {
        squall_world *waiting = open_blind_world("%s\nseed: %d", zones[seed % 2], seed);
        squall_world *skipping = open_blind_world("%s\nseed: %d", zones[seed % 2], seed);
        for (int leg = 1; leg <= 4; leg++) {
            assert_ok(squall_world_skip_hours(skipping, leg * 30 * (seed % 2 ? 600 : 72) / 3600.0));
            const squall_frame *skipped = run_for(skipping, 8), *waited = run_for(waiting, leg * 30 + 8);
            assert_near(skipped->snow_cover, waited->snow_cover, 0.005);
            assert_near(skipped->wetness, waited->wetness, 0.005);
            snowy += waited->snow_cover > 0.1F;
        }
    }
    assert_true(snowy > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(states_and_events_are_the_same_at_20_60_and_240_frames_a_second),
        WORLD_TEST(motion_is_smooth_between_ticks),
        WORLD_TEST(nothing_moves_flashes_or_sounds_while_paused),
        WORLD_TEST(a_stall_costs_one_bounded_frame_and_no_burst),
        WORLD_TEST(rain_is_already_falling_after_a_teleport),
        WORLD_TEST(rain_is_falling_at_the_end_of_a_long_simulation_but_not_without_a_camera),
        WORLD_TEST(skipping_equals_waiting_and_the_clock_can_go_back),
        WORLD_TEST(a_held_clock_holds_the_weather_and_set_weather_only_masks_the_schedule),
        WORLD_TEST(no_value_jumps_when_one_change_interrupts_another),
        WORLD_TEST(rain_thins_gradually_and_goes_on_into_a_storm),
        WORLD_TEST(the_clock_is_exact_after_thirty_days_of_running),
        WORLD_TEST(what_lingers_from_the_day_follows_the_sunset_that_was_skipped),
        WORLD_TEST(a_skip_leaves_the_ground_as_waiting_does_and_glides_there),
        WORLD_TEST(a_held_clock_skips_into_and_back_out_of_a_snowfall),
        WORLD_TEST(any_skip_leaves_the_snow_and_wet_that_waiting_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
