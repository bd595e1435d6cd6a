#include "support/worlds.h"

#include <string.h>

static void add(squall_world *world, const char *weather, int hours_until, int duration, int priority,
                float severity)
{
    squall_weather_event_desc event = squall_weather_event_desc_default();
    event.weather = weather;
    event.hours_until = hours_until;
    event.duration_hours = duration;
    event.priority = priority;
    event.severity = severity;
    assert_ok(squall_world_add_event(world, &event));
}

static squall_world *in_event(const char *weather, float severity)
{
    squall_world *world = open_blind_world("name: Field");
    add(world, weather, 0, 1, 0, severity);
    run_for(world, 8);
    return world;
}

static void events_count_down_hourly_and_the_highest_priority_shows(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {time: '08:30', speed: 3600}");
    add(world, "rain_storm", 1, 5, 1, 1);
    add(world, "blizzard", 2, 2, 2, 1);
    add(world, "acid_shower", 2, 5, 1, 1);
    add(world, "solar_surge", 3, 1, 0, 1);
    const char *const hours[] = {"rain_storm", "blizzard",    "blizzard", "rain_storm",
                                 "rain_storm", "acid_shower", "clear"};
    assert_null(squall_world_frame(world)->event);
    for (size_t i = 0; i < SQUALL_COUNT(hours); i++) {
        const squall_frame *frame = run_for(world, 1);
        bool changed = i == 0 || strcmp(hours[i], hours[i - 1]) != 0;
        assert_string_equal(frame->weather, hours[i]);
        assert_int_equal(count_events(frame, "event_started"), changed && frame->event);
        assert_int_equal(count_events(frame, "event_ended"), changed && i > 0);
    }
}

static void random_events_come_by_their_figures(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {time: '00:30'}\nevents: {random: true}");
    const char *const kinds[] = {"rain_storm", "blizzard", "solar_surge", "acid_shower"};
    const int days = 4000;
    double shares[4] = {0};
    double lengths[5] = {0};
    double severity = 0;
    int firsts[24] = {0};
    for (int day = 0; day < days; day++) {
        int length = 0;
        for (int hour = 0; hour < 24; hour++) {
            const squall_forecast *forecast = squall_world_forecast(world, 24 * day + hour);
            if (!forecast->event || length++)
                continue;
            firsts[hour]++;
            assert_between(forecast->event_severity, 0, 1.2);
            severity += forecast->event_severity / (0.93 * days);
            for (size_t i = 0; i < 4; i++)
                shares[i] += (strcmp(forecast->event, kinds[i]) == 0) / (0.93 * days);
        }
        assert_in_range(length, 0, 4);
        lengths[length] += 1.0 / days;
    }
    for (size_t i = 0; i < 4; i++) {
        assert_near(shares[i], 0.4 - 0.1 * (double)i, 0.025);
        assert_near(lengths[i + 1], 0.93 / 4, 0.025);
    }
    assert_near(lengths[0], 0.07, 0.015);
    assert_near(severity, 0.6, 0.025);
    assert_true(firsts[0] == 0 && firsts[1] > 100 && firsts[20] > 100 && firsts[21] == 0);
}

static void each_events_values_follow_its_severity(void **state)
{
    (void)state;
    const struct {
        const char *weather, *effect;
        float severity, brightness, value;
    } table[] = {
        {"rain_storm", "dry_rate", 0, 0.9F, 0},         {"rain_storm", "dry_rate", 0.9F, 0.72F, -2.4F},
        {"rain_storm", "flames_doused", 1.5F, 0.6F, 1}, {"blizzard", "dry_rate", 0, 0.7F, 1},
        {"blizzard", "dry_rate", 1.5F, 0.5F, 2},        {"blizzard", "plant_aura", 0.75F, 0.6F, -1},
        {"blizzard", "plant_aura", 0.78F, 0.596F, -2},  {"blizzard", "plant_decay", 1.5F, 0.5F, 2},
        {"blizzard", "move_speed", 0, 0.7F, 0.95F},     {"blizzard", "move_speed", 1.5F, 0.5F, 0.45F},
        {"blizzard", "lights_lit", 0, 0.7F, 1},         {"acid_shower", "dry_rate", 0, 0.95F, 1},
        {"acid_shower", "dry_rate", 1.5F, 0.75F, -1},   {"acid_shower", "flames_doused", 0, 0.95F, 1},
        {"solar_surge", "dry_rate", 0, 0, 2},           {"solar_surge", "dry_rate", 1.5F, 0, 20},
        {"solar_surge", "plant_aura", 0.75F, 0, 1},     {"solar_surge", "plant_decay", 0.8F, 0, 2},
        {"solar_surge", "plant_aura", 0.78F, 0, 2},     {"solar_surge", "plant_decay", 0.75F, 0, 1},
        {"blizzard", "plant_decay", 0.75F, 0.6F, 1},    {"blizzard", "plant_decay", 0.78F, 0.596F, 2},
    };
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        const squall_frame *frame = squall_world_frame(in_event(table[i].weather, table[i].severity));
        assert_near(frame->brightness, table[i].brightness, 1e-5);
        assert_near(effect_of(frame, table[i].effect), table[i].value, 1e-5);
        assert_near(frame->intensity, table[i].severity / 0.15, 1e-4);
    }
}

static void each_event_has_its_particles_and_its_loop(void **state)
{
    (void)state;
    const char *const table[][3] = {{"rain_storm", "rain", "storm"},
                                    {"blizzard", "snow", "blizzard"},
                                    {"acid_shower", "rain", "storm"},
                                    {"solar_surge", NULL, "static"}};
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        squall_world *world = open_world("weather: %s", table[i][0]);
        assert_int_equal(count_of(world, table[i][1]) > 0, table[i][1] != NULL);
        assert_true(gain_of(squall_world_frame(world), table[i][2]) > 0.5F);
    }
}

static void pulses_come_at_their_rates_with_their_gameplay_events(void **state)
{
    (void)state;
    const squall_frame *frame = run_for(in_event("acid_shower", 0), 120);
    assert_int_equal(count_events(frame, "acid_burn"), 30);
    assert_int_equal(count_events(frame, "damage_plants"), 30);
    assert_int_equal(count_events(frame, "panic"), 30);
    assert_string_equal(frame->events[0]->sound.name, "hiss");
    assert_near(frame->events[1]->value, 1, 0);
    frame = run_for(in_event("solar_surge", 1.2F), 120);
    assert_true(count_events(frame, "surge") == 50 && count_events(frame, "panic") == 0);
    frame = run_for(in_event("solar_surge", 1.5F), 120);
    assert_true(count_events(frame, "surge") == 60 && count_events(frame, "damage_plants") == 60);
    assert_near((double)count_events(run_for(in_event("rain_storm", 0), 950), "lightning"), 100, 10);
    frame = run_for(in_event("rain_storm", 1.5F), 400);
    assert_near((double)count_events(frame, "lightning"), 100, 10);
    assert_int_equal(count_events(frame, "panic"), count_events(frame, "lightning"));
}

static void a_surge_is_dark_but_for_a_shifting_colour(void **state)
{
    (void)state;
    squall_world *world = in_event("solar_surge", 1);
    squall_world_set_reduced_motion(world, true);
    squall_color before = run_for(world, 3)->ambient;
    const squall_frame *frame = run_for(world, 3);
    assert_near(frame->suns[0]->light.r, 0, 0);
    assert_true(frame->layers[SQUALL_LAYER_AURORA] > 0.5F);
    assert_between(squall_color_luminance(frame->ambient), 0.005, 0.15);
    assert_true(fabsf(frame->ambient.r / before.r - frame->ambient.b / before.b) > 0.05F);
}

static void a_blizzard_lights_lamps_and_its_fireflies_stay_if_it_ends_at_night(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {time: '18:00'}\nlights: [{when: night}]");
    assert_int_equal(squall_world_frame(world)->light_count, 0);
    add(world, "blizzard", 0, 4, 0, 1);
    const squall_frame *frame = run_for(world, 3);
    assert_true(frame->lamps_lit && frame->light_count == 1 && effect_of(frame, "fireflies") == 1);
    assert_ok(squall_world_skip_hours(world, 5));
    frame = run_for(world, 1);
    assert_true(!frame->event && effect_of(frame, "fireflies") == 1 && isnan(effect_of(frame, "move_speed")));
    assert_ok(squall_world_skip_hours(world, 10));
    assert_true(isnan(effect_of(run_for(world, 1), "fireflies")));
    assert_ok(squall_world_set_time(world, "23:00"));
    add(world, "blizzard", 0, 1, 0, 1);
    assert_true(isnan(effect_of(run_for(world, 1), "fireflies")));
}

static void a_lighting_effect_runs_through_its_gradient(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    float plain = squall_world_frame(world)->ambient.r;
    const squall_color gradient[] = {{0, 0, 0}, {0.5F, 0, 0}, {0, 0, 0}};
    assert_ok(squall_world_add_lighting_effect(world, 4, gradient, 3));
    assert_between(run_for(world, 1)->ambient.r - plain, 0.05, 0.3);
    assert_near(run_for(world, 1)->ambient.r - plain, 0.5, 1e-4);
    assert_near(run_for(world, 2.5)->ambient.r - plain, 0, 0);
}

static void an_author_can_define_an_event_in_a_file(void **state)
{
    (void)state;
    scratch_text("weather/ashfall.yaml",
                 "light: {brightness: {from: 1, to: 0.4}}\neffects: {soot: {from: 0, to: 3}}\n"
                 "pulses: {tremor: {interval: 2, effects: {shake: 0.5}}}");
    squall_world *world = in_event("ashfall", 1);
    const squall_frame *frame = run_for(world, 10);
    assert_string_equal(frame->event, "ashfall");
    assert_near(effect_of(frame, "soot"), 2, 1e-5);
    assert_true(count_events(frame, "tremor") == 5 && count_events(frame, "shake") == 5);
}

static void an_event_keeps_to_its_severity_while_the_intensity_is_held(void **state)
{
    (void)state;
    squall_world *world = in_event("rain_storm", 1.5F);
    assert_ok(squall_world_set_intensity(world, 2, 0));
    const squall_frame *frame = run_for(world, 1);
    assert_near(effect_of(frame, "dry_rate"), -4, 1e-5);
    assert_near(frame->brightness, 0.6, 1e-5);
    assert_ok(squall_world_skip_hours(world, 1));
    assert_near(squall_world_frame(world)->intensity, 2, 0);
}

static void a_random_events_priority_runs_evenly_from_0_to_3(void **state)
{
    (void)state;
    const int hours = 24 * 3000;
    double showing[5] = {0};
    for (int rival = -1; rival <= 3; rival++) {
        /* The rival is added first, so a random event shows only if its priority is higher. */
        squall_world *world = open_blind_world("events: {random: true}");
        add(world, "fog", 0, 2 * hours, rival, 1);
        for (int hour = 48; hour < hours; hour++)
            showing[rival + 1] += strcmp(squall_world_forecast(world, hour)->event, "fog") != 0;
    }
    assert_near(showing[0] / hours, 0.93 * 2.5 / 24, 0.004);
    for (size_t i = 0; i < 4; i++)
        assert_near((showing[i] - showing[i + 1]) / showing[0], 0.25, 0.03);
    assert_near(showing[4], 0, 0);
}

typedef struct extremes {
    double least, most;
} extremes;

static void note(extremes *seen, double value)
{
    *seen = (extremes){fmin(seen->least, value), fmax(seen->most, value)};
}

static void a_rain_storms_waits_and_flashes_span_the_ranges_of_its_severity(void **state)
{
    (void)state;
    const struct {
        float severity;
        extremes wait, flash;
    } table[] = {{0, {5, 14}, {0.2, 0.8}}, {1.5F, {2, 6}, {0.4, 1.2}}};
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        squall_world *world = in_event("rain_storm", table[i].severity);
        extremes wait = {INFINITY, 0};
        extremes flash = {INFINITY, 0};
        double struck = NAN;
        for (int tick = 0; tick < 60 * 3000; tick++) {
            const squall_frame *frame = run_for(world, 1 / 60.0);
            if (count_events(frame, "lightning")) {
                note(&wait, frame->seconds - struck);
                struck = frame->seconds;
            }
            /* A flash dies away as a square, so its first tick gives its length. */
            if (count_events(frame, "flash"))
                note(&flash, 1 / 60.0 / (1 - sqrtf(run_for(world, 1 / 60.0)->flash)));
        }
        assert_near(wait.least, table[i].wait.least, 0.15);
        assert_near(wait.most, table[i].wait.most, 0.15);
        assert_near(flash.least, table[i].flash.least, 0.02);
        assert_near(flash.most, table[i].flash.most, 0.02);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(events_count_down_hourly_and_the_highest_priority_shows),
        WORLD_TEST(random_events_come_by_their_figures),
        WORLD_TEST(each_events_values_follow_its_severity),
        WORLD_TEST(each_event_has_its_particles_and_its_loop),
        WORLD_TEST(pulses_come_at_their_rates_with_their_gameplay_events),
        WORLD_TEST(a_surge_is_dark_but_for_a_shifting_colour),
        WORLD_TEST(a_blizzard_lights_lamps_and_its_fireflies_stay_if_it_ends_at_night),
        WORLD_TEST(a_lighting_effect_runs_through_its_gradient),
        WORLD_TEST(an_author_can_define_an_event_in_a_file),
        WORLD_TEST(an_event_keeps_to_its_severity_while_the_intensity_is_held),
        WORLD_TEST(a_random_events_priority_runs_evenly_from_0_to_3),
        WORLD_TEST(a_rain_storms_waits_and_flashes_span_the_ranges_of_its_severity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
