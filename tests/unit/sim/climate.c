#include "support/worlds.h"

#include <string.h>

/* With checks exactly an hour apart and spells that end at once, each hour is one fresh draw. */
#define HOURLY "check_seconds: 3600, before_seconds: 0"
enum { HOURS = 24 * 1000 };

static void share_of_levels(squall_world *world, double shares[3])
{
    shares[0] = shares[1] = shares[2] = 0;
    for (int hour = 0; hour < HOURS; hour++) {
        const squall_forecast *forecast = squall_world_forecast(world, hour + 0.5);
        if (forecast->source != SQUALL_FROM_SPELL)
            continue;
        assert_true(forecast->intensity == 2 || forecast->intensity == 5 || forecast->intensity == 9);
        shares[(int)forecast->intensity / 4] += 100.0 / HOURS;
    }
}

static void the_three_levels_come_by_their_chances_and_modifiers(void **state)
{
    (void)state;
    const struct {
        const char *more;
        double small, medium, high;
    } table[] = {
        {"modifiers: []", 25, 10, 5},
        {"modifiers: [{chances: {small: -10}}, {chances: {small: -30, high: 5}}]", 0, 10, 10},
        {"modifiers: [{chances: {small: 75, medium: 40, high: 45}}]", 50, 25, 25},
        {"modifiers: [wet, dry]", 32, 14, 7},
        {"chances_per: day", 25 / 24.0, 10 / 24.0, 5 / 24.0},
    };
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        double shares[3];
        share_of_levels(open_blind_world("climate: {" HOURLY ", %s, profiles: {all: {duration_seconds: 0, "
                                         "chances: {small: 25, medium: 10, high: 5}}}}",
                                         table[i].more),
                        shares);
        const double expected[] = {table[i].small, table[i].medium, table[i].high};
        for (size_t level = 0; level < 3; level++)
            assert_near(shares[level], expected[level], 0.25 * sqrt(expected[level]));
    }
}

static void the_temperature_walks_a_degree_at_a_time_toward_and_within_its_limits(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("climate: {" HOURLY ", profiles: {all: {temperature: [10, 20]}}}");
    float last = squall_world_forecast(world, -0.5)->temperature;
    int inside = 0;
    int changed = 0;
    for (int hour = 0; hour < HOURS; hour++) {
        float low = squall_world_forecast(world, hour)->night ? 0 : 10;
        float now = squall_world_forecast(world, hour + 0.5)->temperature;
        if (last < low || last > low + 10) {
            assert_near(now - last, last < low ? 1 : -1, 0);
        } else {
            assert_between(now, fmaxf(low, last - 1), fminf(low + 10, last + 1));
            inside++;
            changed += now != last;
        }
        last = now;
    }
    assert_near((double)changed / inside, 0.5, 0.02);
}

static void the_manager_wakes_every_one_to_three_hours_and_ends_spells_whose_time_is_up(void **state)
{
    (void)state;
    squall_world *world =
        open_blind_world("climate: {before_seconds: 0, profiles: {all: {duration_seconds: 1, "
                         "chances: {small: 34, medium: 33, high: 33}}}}");
    float last = 0;
    int shortest = 9999;
    int changes = 0;
    const int minutes = 60 * 24 * 100;
    for (int minute = 0, since = -9999; minute < minutes; minute++) {
        float intensity = squall_world_forecast(world, minute / 60.0)->intensity;
        if (minute && intensity != last) {
            shortest = minute - since < shortest ? minute - since : shortest;
            since = minute;
            changes++;
        }
        last = intensity;
    }
    assert_between(shortest, 59, 70);
    assert_near(changes, minutes / 120.0 * 2 / 3, 50);
}

static void a_spell_lasts_its_duration_and_clouds_gather_before_it(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("climate: {check_seconds: 3600, profiles: {all: "
                                           "{duration_seconds: 17000, chances: {small: 3}}}}");
    int spells = 0;
    for (int hour = 0, length = 0; hour < HOURS; hour++) {
        if (squall_world_forecast(world, hour + 0.01)->source != SQUALL_FROM_SPELL) {
            assert_true(length % 5 == 0 || hour == length);
            length = 0;
        } else if (length++ == 0 && hour > 0 && ++spells < 20) {
            assert_string_equal(squall_world_forecast(world, hour - 0.45)->weather, "overcast");
            assert_string_equal(squall_world_forecast(world, hour - 0.55)->weather, "clear");
        }
    }
    assert_true(spells > 300);
}

static void below_three_degrees_it_snows(void **state)
{
    (void)state;
    const char *zone = "climate: {night_temperature: 0, profiles: {all: {temperature: %g, chances: {high: "
                       "100}}}, modifiers: [%s]}";
    assert_string_equal(squall_world_frame(open_blind_world(zone, 3.0, ""))->weather, "rain");
    assert_string_equal(squall_world_frame(open_blind_world(zone, 2.0, ""))->weather, "snow");
    assert_near(squall_world_frame(open_blind_world(zone, 12.0, "cold, cold, hot"))->temperature, 2, 0);
}

static void a_month_without_a_profile_has_only_the_zones_other_chances(void **state)
{
    (void)state;
    squall_world *world = open_blind_world(
        "calendar: {months: [{days: 10, profile: wet}, {days: 10}]}\nweather: {chances: {fog: 100}}\n"
        "climate: {profiles: {wet: {temperature: 20, chances: {medium: 100}, duration_seconds: 60}}}");
    assert_string_equal(squall_world_forecast(world, 24 * 5)->weather, "rain");
    assert_string_equal(squall_world_forecast(world, 24 * 15)->weather, "fog");
    assert_null(squall_world_forecast(world, 24 * 15)->profile);
}

static void any_hour_has_the_same_weather_however_it_is_reached(void **state)
{
    (void)state;
    squall_world *walking = open_blind_world("climate: temperate\nlocation: {latitude: 50}");
    squall_world *leaping = open_blind_world("climate: temperate\nlocation: {latitude: 50}");
    squall_random random = {5};
    for (int hour = 0; hour < HOURS; hour++) {
        const squall_forecast *walked = squall_world_forecast(walking, hour);
        if (hour % 499)
            continue;
        squall_world_forecast(leaping, squall_random_between(&random, -1e6F, 1e6F));
        const squall_forecast *leapt = squall_world_forecast(leaping, hour);
        assert_string_equal(leapt->weather, walked->weather);
        assert_near(leapt->temperature, walked->temperature, 0);
    }
}

static void each_shipped_climate_varies_over_a_year(void **state)
{
    (void)state;
    const struct {
        const char *name;
        double coldest_below, warmest_above, least_wet, most_wet;
        bool snows;
    } table[] = {{"temperate", -3, 24, 0.08, 0.3, true},
                 {"arctic", -22, 6, 0.1, 0.45, true},
                 {"desert", 12, 38, 0.001, 0.02, false},
                 {"tropical", 25, 31, 0.08, 0.3, false}};
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        squall_world *world = open_blind_world("climate: %s", table[i].name);
        float coldest = 99;
        float warmest = -99;
        double rain = 0;
        double snow = 0;
        for (int hour = 0; hour < 8760; hour++) {
            const squall_forecast *forecast = squall_world_forecast(world, hour);
            coldest = fminf(coldest, forecast->temperature);
            warmest = fmaxf(warmest, forecast->temperature);
            rain += (forecast->rain > 0) / 8760.0;
            snow += (forecast->snow > 0) / 8760.0;
        }
        assert_between(coldest, -60, table[i].coldest_below);
        assert_between(warmest, table[i].warmest_above, 50);
        assert_between(rain + snow, table[i].least_wet, table[i].most_wet);
        assert_true(rain > 0 && (snow > 0) == table[i].snows);
    }
}

static void one_continuous_track_loops_for_a_spell_and_random_ones_come_every_five_seconds(void **state)
{
    (void)state;
    int picked[2] = {0};
    size_t played = 0;
    for (int seed = 0; seed < 16; seed++) {
        squall_world *world =
            open_blind_world("seed: %d\nweather: {start: {continuous_sounds: [rain, wind], "
                             "random_sounds: [{sound: hiss, chance: 50}, {sound: phaser, chance: 0}]}}",
                             seed);
        bool rain = gain_of(squall_world_frame(world), "rain") > 0;
        const squall_frame *frame = run_for(world, 250);
        assert_int_equal(frame->loop_count, 1);
        assert_int_equal(gain_of(frame, "rain") > 0, rain);
        picked[rain]++;
        played += count_events(frame, "sound");
        for (size_t i = 1; i < frame->event_count; i++) {
            assert_string_equal(frame->events[i]->sound.name, "hiss");
            assert_near(fmod(frame->events[i]->seconds, 5), 0, 1e-9);
        }
    }
    assert_true(picked[0] > 2 && picked[1] > 2);
    assert_near((double)played / (16 * 50), 0.25, 0.05);
}

static void snow_out_of_season_brings_its_own_cold(void **state)
{
    (void)state;
    const char *zone = "climate: {night_temperature: 0, profiles: {all: {temperature: %g}}}";
    squall_world *world = open_blind_world(zone, 22.0);
    assert_near(switch_to(world, "snow")->temperature, -3, 0);
    squall_sample sample;
    assert_ok(squall_world_sample(world, (squall_point){0, 1, 0}, &sample));
    assert_near(sample.temperature, -3, 0);
    assert_near(switch_to(world, "rain")->temperature, 22, 0);
    assert_near(switch_to(open_blind_world(zone, -20.0), "snow")->temperature, -20, 0);

    squall_weather_event_desc event = squall_weather_event_desc_default();
    event.weather = "blizzard";
    assert_ok(squall_world_add_event(world, &event));
    assert_near(squall_world_forecast(world, 0)->temperature, -12, 0);
}

static void long_spells_last_their_time_however_often_the_manager_wakes(void **state)
{
    (void)state;
    const char *zone = "climate: {check_seconds: 60, before_seconds: 0, profiles: {all: {duration_seconds: "
                       "%s, chances: {small: %g}}}}";
    squall_world *world = open_blind_world(zone, "864000", 0.1);
    int spells = 0;
    for (int minute = 0, length = -1; minute < 60 * 24 * 400; minute++) {
        bool wet = squall_world_forecast(world, minute / 60.0)->source == SQUALL_FROM_SPELL;
        if (!wet && length > 0) {
            assert_int_equal(length % (240 * 60), 0);
            spells++;
        }
        length = wet ? length + (length >= 0) : 0;
    }
    assert_between(spells, 30, 40);

    world = open_blind_world(zone, "[800000, 864000]", 100.0);
    for (int hour = 0; hour < 24 * 400; hour++)
        assert_int_equal(squall_world_forecast(world, hour)->source, SQUALL_FROM_SPELL);
}

static void a_climate_with_no_profiles_is_a_change_to_the_temperate_one(void **state)
{
    (void)state;
    squall_world *cold = open_blind_world("climate: cold");
    squall_world *spelt_out = open_blind_world("climate: {extends: temperate, modifiers: cold}");
    int wet_hours = 0;
    for (int hour = 0; hour < 8760; hour++) {
        assert_string_equal(squall_world_forecast(cold, hour)->weather,
                            squall_world_forecast(spelt_out, hour)->weather);
        assert_near(squall_world_forecast(cold, hour)->temperature,
                    squall_world_forecast(spelt_out, hour)->temperature, 0);
        wet_hours += squall_world_forecast(cold, hour)->source == SQUALL_FROM_SPELL;
    }
    assert_true(wet_hours > 500);
}

static void profiles_that_nothing_names_share_the_year_and_a_season_without_one_is_reported(void **state)
{
    (void)state;
    squall_world *world =
        open_blind_world("clock: {date: 2026-01-01}\nclimate: {profiles: {monsoon: {}, drought: {}}}");
    assert_contains(world_host.log, "spread over the year");
    assert_string_equal(squall_world_forecast(world, 24 * 170)->profile, "monsoon");
    assert_string_equal(squall_world_forecast(world, 24 * 190)->profile, "drought");
    open_blind_world("climate: {profiles: {spring: {}, summer: {}, fall: {}, winter: {}}}");
    assert_contains(world_host.log, "no profile for the season \"autumn\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_three_levels_come_by_their_chances_and_modifiers),
        WORLD_TEST(the_temperature_walks_a_degree_at_a_time_toward_and_within_its_limits),
        WORLD_TEST(the_manager_wakes_every_one_to_three_hours_and_ends_spells_whose_time_is_up),
        WORLD_TEST(a_spell_lasts_its_duration_and_clouds_gather_before_it),
        WORLD_TEST(below_three_degrees_it_snows),
        WORLD_TEST(a_month_without_a_profile_has_only_the_zones_other_chances),
        WORLD_TEST(any_hour_has_the_same_weather_however_it_is_reached),
        WORLD_TEST(each_shipped_climate_varies_over_a_year),
        WORLD_TEST(one_continuous_track_loops_for_a_spell_and_random_ones_come_every_five_seconds),
        WORLD_TEST(snow_out_of_season_brings_its_own_cold),
        WORLD_TEST(long_spells_last_their_time_however_often_the_manager_wakes),
        WORLD_TEST(a_climate_with_no_profiles_is_a_change_to_the_temperate_one),
        WORLD_TEST(profiles_that_nothing_names_share_the_year_and_a_season_without_one_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
