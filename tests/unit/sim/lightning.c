#include "support/worlds.h"

#include <string.h>

typedef struct event_log {
    squall_event events[4000];
    size_t count;
} event_log;

static void record(void *user, const squall_event *event)
{
    event_log *log = user;
    assert_true(log->count < SQUALL_COUNT(log->events));
    log->events[log->count++] = *event;
}

static event_log *listen_to(squall_world *world)
{
    static event_log log;
    log.count = 0;
    squall_world_listen(world, record, &log);
    return &log;
}

static bool is(const squall_event *event, const char *type)
{
    return strcmp(event->type, type) == 0;
}

static void a_storm_strikes_every_6_to_20_seconds_with_1_to_3_flashes(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: {start: storm, intensity: 0}");
    const event_log *log = listen_to(world);
    run_for(world, 1800);
    int with_flashes[4] = {0};
    int owed = 0;
    double last_strike = 0;
    double last_flash = 0;
    for (const squall_event *event = log->events; event < log->events + log->count; event++) {
        if (is(event, "lightning")) {
            assert_int_equal(owed, 0);
            assert_between(event->seconds - last_strike, 6, 20.02);
            assert_between(event->distance, 200, 3000);
            assert_in_range(event->flashes, 1, 3);
            with_flashes[owed = event->flashes]++;
            last_strike = event->seconds;
        } else if (is(event, "flash")) {
            if (event->seconds > last_strike)
                assert_between(event->seconds - last_flash, 0.35 - 1e-9, 1.5 + 1e-9);
            last_flash = event->seconds;
            owed--;
        }
    }
    assert_true(with_flashes[1] > 25 && with_flashes[2] > 25 && with_flashes[3] > 25);
}

static void each_flash_has_one_of_three_thunders_delayed_by_its_distance(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: storm");
    const event_log *log = listen_to(world);
    run_for(world, 600);
    switch_to(world, "clear");
    run_for(world, 15);
    int heard[3] = {0};
    float distance = 0;
    for (const squall_event *event = log->events; event < log->events + log->count; event++) {
        distance = is(event, "lightning") ? event->distance : distance;
        if (!is(event, "flash"))
            continue;
        int thunders = 0;
        for (const squall_event *later = event; later < log->events + log->count; later++) {
            if (is(later, "thunder") && fabs(later->seconds - event->seconds - distance / 343) < 0.009) {
                assert_non_null(later->sound.path);
                assert_near(later->position.x, event->position.x, 0);
                heard[later->sound.name[strlen("thunder_")] - '1']++;
                thunders++;
            }
        }
        assert_int_equal(thunders, 1);
    }
    assert_true(heard[0] > 15 && heard[1] > 15 && heard[2] > 15);
}

static void never_more_than_three_flashes_in_a_second_whatever_is_asked(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: {start: {lightning: {interval: 0.01}}}");
    const event_log *log = listen_to(world);
    for (int tick = 0; tick < 3600; tick++) {
        assert_ok(squall_world_strike(world, NULL));
        assert_ok(squall_world_update(world, 1 / 60.0));
    }
    double flashes[400];
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++)
        if (is(&log->events[i], "flash"))
            flashes[count++] = log->events[i].seconds;
    assert_true(count > 60);
    for (size_t i = 3; i < count; i++)
        assert_true(flashes[i] - flashes[i - 3] > 1);
}

static void lighting_effects_cannot_strobe_either(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    squall_color strobe[16] = {{0}};
    for (size_t i = 1; i < 16; i += 2)
        strobe[i] = (squall_color){1, 1, 1};
    assert_ok(squall_world_add_lighting_effect(world, 0.5F, strobe, 16));
    int rises = 0;
    bool bright = false;
    for (int tick = 0; tick < 60; tick++) {
        bool now = run_for(world, 1 / 60.0)->ambient.r > 0.8F;
        rises += now && !bright;
        bright = now;
    }
    assert_in_range(rises, 2, 3);
}

/* Over ten seconds, of lightning and of the ambient light's red passing a threshold. */
static int most_flashes_in_a_second(squall_world *world)
{
    enum { TICKS = 600 };
    int so_far[TICKS + 1] = {0};
    int most = 0;
    bool bright = false;
    for (int tick = 1; tick <= TICKS; tick++) {
        const squall_frame *frame = run_for(world, 1 / 60.0);
        bool now = frame->ambient.r > 0.8F;
        so_far[tick] = so_far[tick - 1] + (now && !bright) + (int)count_events(frame, "flash");
        bright = now;
        int lately = so_far[tick] - so_far[tick > 60 ? tick - 60 : 0];
        most = lately > most ? lately : most;
    }
    return most;
}

static void uneven_overlapping_and_coloured_effects_share_the_limit_with_lightning(void **state)
{
    (void)state;
    const char *const weathers[] = {
        "pulses: {p: {interval: 3, light: {seconds: 3, gradient: {0: black, 0.02: white, 0.04: black, "
        "0.06: white, 0.08: black, 0.1: white, 0.12: black, 0.14: white, 0.16: black}}}}",
        "pulses: {p: {interval: 0.5, light: {gradient: [black, white, black, white, black, white, black]}}}",
        "pulses: {p: {interval: 1, light: {gradient: [red, blue, red, blue, red, blue, red, blue, red, "
        "blue]}}}",
        "lightning: {interval: 0.01}, pulses: {p: {interval: 0.35, light: {seconds: 0.35, gradient: [black, "
        "white, black]}}}",
    };
    for (size_t i = 0; i < SQUALL_COUNT(weathers); i++)
        assert_in_range(most_flashes_in_a_second(open_blind_world("weather: {start: {%s}}", weathers[i])), 1,
                        3);

    squall_world *world = open_blind_world("name: Field");
    const squall_color strobe[7] = {[1] = {1, 1, 1}, [3] = {1, 1, 1}, [5] = {1, 1, 1}};
    assert_ok(squall_world_add_lighting_effect(world, 2, strobe, 7));
    run_for(world, 0.1);
    assert_ok(squall_world_add_lighting_effect(world, 1, strobe, 7));
    assert_ok(squall_world_add_lighting_effect(world, 0.7F, strobe, 7));
    assert_in_range(most_flashes_in_a_second(world), 1, 3);
}

static void a_flash_dies_away_in_the_time_that_its_weather_sets(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: {start: stormy, intensity: 0}");
    assert_ok(squall_world_strike(world, &(squall_point){500, 0, 0}));
    const squall_frame *frame = run_for(world, 1 / 60.0);
    assert_near(frame->flash, 1, 0);
    assert_near(frame->bolt.foot.x, 500, 0);
    assert_true(frame->bolt.top.y > 500);
    assert_between(run_for(world, 0.15)->flash, 0.001, 0.2);
    assert_near(run_for(world, 0.04)->flash, 0, 0);
}

static void a_bolt_shows_for_at_least_two_frames_at_any_frame_rate(void **state)
{
    (void)state;
    const double rates[] = {3, 20, 240};
    for (size_t i = 0; i < SQUALL_COUNT(rates); i++) {
        squall_world *world = open_blind_world("name: Field");
        assert_ok(squall_world_strike(world, NULL));
        for (int frame = 0; frame < 2; frame++) {
            assert_ok(squall_world_update(world, 1 / rates[i]));
            assert_true(squall_world_frame(world)->bolt.alpha > 0.5F);
        }
        assert_near(run_for(world, 5)->bolt.alpha, 0, 0);
    }
}

static void stormy_ambience_strikes_only_from_intensity_6(void **state)
{
    (void)state;
    const char *zone = "ambience: stormy\nweather: {intensity: %g}";
    assert_int_equal(count_events(run_for(open_blind_world(zone, 5.9), 60), "lightning"), 0);
    assert_true(count_events(run_for(open_blind_world(zone, 6.0), 60), "lightning") >= 3);
}

static void reduced_motion_removes_flashes_and_bolts_and_keeps_thunder(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: storm");
    squall_world_set_reduced_motion(world, true);
    size_t thunders = 0;
    for (int step = 0; step < 600; step++) {
        const squall_frame *frame = run_for(world, 0.1);
        assert_true(frame->flash == 0 && frame->bolt.alpha == 0 && !count_events(frame, "flash"));
        thunders += count_events(frame, "thunder");
    }
    assert_true(thunders >= 2);
}

static void toggling_reduced_motion_makes_no_more_flashes(void **state)
{
    (void)state;
    squall_world *world =
        open_blind_world("weather: {start: {extends: storm, lightning: {flash_seconds: 1}}}");
    int rises[600], count = 0;
    float last = 0;
    for (int tick = 0; tick < 600; tick++) {
        assert_ok(squall_world_strike(world, NULL));
        squall_world_set_reduced_motion(world, tick % 8 >= 4);
        float flash = run_for(world, 1 / 60.0)->flash;
        if (flash > last)
            rises[count++] = tick;
        last = flash;
    }
    assert_true(count > 3);
    for (int i = 3; i < count; i++)
        assert_true(rises[i] - rises[i - 3] > 60);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_storm_strikes_every_6_to_20_seconds_with_1_to_3_flashes),
        WORLD_TEST(each_flash_has_one_of_three_thunders_delayed_by_its_distance),
        WORLD_TEST(never_more_than_three_flashes_in_a_second_whatever_is_asked),
        WORLD_TEST(lighting_effects_cannot_strobe_either),
        WORLD_TEST(uneven_overlapping_and_coloured_effects_share_the_limit_with_lightning),
        WORLD_TEST(a_flash_dies_away_in_the_time_that_its_weather_sets),
        WORLD_TEST(a_bolt_shows_for_at_least_two_frames_at_any_frame_rate),
        WORLD_TEST(stormy_ambience_strikes_only_from_intensity_6),
        WORLD_TEST(reduced_motion_removes_flashes_and_bolts_and_keeps_thunder),
        WORLD_TEST(toggling_reduced_motion_makes_no_more_flashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
