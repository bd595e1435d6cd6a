#include "support/worlds.h"

#include <string.h>

#define POND "water: [{position: [0, 0, 0], size: [10, 10], fog_color: '#0b3040', fog_far: 12}]\n"

static void each_classic_weather_has_its_figures(void **state)
{
    (void)state;
    const struct {
        const char *name, *particles, *loop;
        float clouds, storm, sky, far_of_1000, far_of_5000;
    } table[] = {
        {"clear", NULL, NULL, 0, 0, 1, 1000, 5000},   {"cloudy", NULL, "wind", 0.5F, 0, 1, 1000, 5000},
        {"wind", NULL, "wind", 1, 0, 1, 1000, 5000},  {"rain", "rain", "rain", 1, 0, 1, 600, 1200},
        {"storm", "rain", "rain", 1, 1, 1, 450, 700}, {"snow", "snow", NULL, 0, 0, 0, 250, 250},
        {"fog", NULL, NULL, 0, 0, 0, 90, 90},
    };
    for (size_t i = 0; i < SQUALL_COUNT(table); i++) {
        squall_world *world = open_world("fog: {near: 60, far: 1000}\nweather: %s", table[i].name);
        const squall_frame *frame = squall_world_frame(world);
        assert_string_equal(frame->weather, table[i].name);
        assert_near(frame->sky.clouds, table[i].clouds, 0);
        assert_near(frame->sky.storm, table[i].storm, 0);
        assert_near(frame->sky.day, table[i].sky, 0);
        assert_int_equal(frame->suns[0]->visible, table[i].sky > 0);
        assert_near(frame->fog.far, table[i].far_of_1000, 1e-3);
        assert_near(frame->fog.near, table[i].far_of_1000 < 1000 ? 0.5 : 60, 0);
        assert_int_equal(frame->loop_count, table[i].loop != NULL);
        assert_true(!table[i].loop || gain_of(frame, table[i].loop) > 0.2F);
        assert_int_equal(count_of(world, NULL) > 0, table[i].particles != NULL);
        assert_true(!table[i].particles || count_of(world, table[i].particles) > 1000);
        assert_int_equal(
            count_events(run_for(open_blind_world("weather: %s", table[i].name), 21), "lightning") > 0,
            table[i].storm > 0);
        frame = squall_world_frame(open_blind_world("fog: {far: 5000}\nweather: %s", table[i].name));
        assert_near(frame->fog.far, table[i].far_of_5000, 1e-3);
    }
}

static void weather_scales_a_short_view_but_never_below_15_metres(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("fog: {near: 5, far: 100}");
    assert_near(switch_to(world, "snow")->fog.far, 30, 1e-4);
    assert_near(squall_srgb_from_linear(squall_world_frame(world)->fog.color.b), 200.0 / 255, 1e-4);
    assert_near(switch_to(world, "fog")->fog.far, 15, 0);
}

static void a_scheduled_change_takes_eight_seconds(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("fog: {far: 600}");
    squall_weather_event_desc event = squall_weather_event_desc_default();
    event.weather = "fog";
    assert_ok(squall_world_add_event(world, &event));
    assert_near(run_for(world, 4)->fog.far, 330, 0.5);
    assert_true(run_for(world, 3.9)->fog.far > 61);
    assert_near(run_for(world, 0.1)->fog.far, 60, 1e-4);
}

static void snow_fades_out_whichever_sphere_shows_and_the_hour_picks_what_returns(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("clock: {time: '23:00'}");
    assert_ok(squall_world_set_weather(world, "snow", 2));
    assert_near(run_for(world, 1)->sky.stars, 0.5, 0.01);
    assert_near(squall_world_frame(world)->sky.day, 0, 0);
    assert_near(run_for(world, 1)->sky.stars, 0, 0);
    assert_ok(squall_world_set_time(world, "12:00"));
    run_for(world, 5);
    assert_ok(squall_world_set_weather(world, "rain", 2));
    assert_near(run_for(world, 2)->sky.day, 1, 0);
    assert_near(squall_world_frame(world)->sky.stars, 0, 0);
}

static void weather_change_under_water_keeps_the_water_fog(void **state)
{
    (void)state;
    squall_world *world = open_world("fog: {far: 600}\n" POND);
    const squall_frame *frame = move_to(world, 0, -30, 0);
    squall_fog dived = frame->fog;
    assert_true(frame->camera.underwater);
    assert_near(dived.far, 12, 0);
    assert_near(squall_srgb_from_linear(dived.color.b), 0x40 / 255.0, 1e-4);
    assert_ok(squall_world_set_weather(world, "snow", 4));
    assert_memory_equal(&run_for(world, 2)->fog, &dived, sizeof dived);
    assert_near(move_to(world, 0, 0.1, 0)->fog.far, (600 + 180) / 2.0, 0.5);
}

static void of_several_waters_the_nearest_surface_above_counts(void **state)
{
    (void)state;
    squall_world *world = open_world("water:\n- {position: [0, 10, 0], fog_far: 30}\n"
                                     "- {position: [0, 5, 0], depth: 2, fog_far: 8}");
    assert_near(move_to(world, 0, 7, 0)->fog.far, 30, 0);
    assert_near(move_to(world, 0, 4, 0)->fog.far, 8, 0);
    assert_near(move_to(world, 0, 2, 0)->fog.far, 30, 0);
    assert_false(move_to(world, 5.01, 4, 0)->camera.underwater);
    assert_false(move_to(world, 0, 10.01, 0)->camera.underwater);
}

static void water_scrolls_and_clouds_turn_and_drift_downwind(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: wind\n" POND);
    double east = squall_world_frame(world)->sky.cloud_drift[0];
    const squall_frame *frame = run_for(world, 10);
    assert_near(frame->waters[0]->scroll[1], 0.21, 1e-5);
    assert_near(frame->sky.cloud_turn, 5, 1e-4);
    assert_true(frame->wind.x > 0 && frame->sky.cloud_drift[0] > east + 100);
}

static void no_rain_falls_under_water_or_a_catch_plane_even_as_it_ends(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: storm\ncatch_planes: [{position: [0, 4, 0], size: [4, 4]}]\n"
                                     "water: [{position: [5, 1, 0], size: [4, 4]}]");
    for (int step = 0; step < 12; step++) {
        if (step == 6)
            assert_ok(squall_world_set_weather(world, "clear", 0.1F));
        assert_int_equal(
            count_within(world, "rain", (squall_point){-2, -99, -2}, (squall_point){2, 3.999, 2}), 0);
        assert_int_equal(count_within(world, "rain", (squall_point){3, -99, -2}, (squall_point){7, 0.999, 2}),
                         0);
        assert_true(count_within(world, "rain", (squall_point){-6, 0, -6}, (squall_point){-2, 4, 6}) > 0);
        run_for(world, 0.05);
    }
}

static void a_host_can_add_move_and_remove_cover(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain");
    squall_area_id plane = 0;
    squall_area_id pool = 0;
    squall_sample sample;
    assert_ok(squall_world_add_water(world, (squall_point){9000, 3, 0}, 4, 4, &pool));
    assert_ok(squall_world_add_catch_plane(world, (squall_point){0, 3, 0}, 4, 4, &plane));
    assert_true(squall_world_frame(world)->camera.sheltered);
    assert_ok(squall_world_sample(world, (squall_point){9000, 2, 0}, &sample));
    assert_true(sample.underwater && !sample.sheltered && sample.precipitation == 0);
    assert_ok(squall_world_remove_area(world, pool));
    assert_int_equal(squall_world_frame(world)->water_count, 0);
    assert_ok(squall_world_sample(world, (squall_point){9000, 2, 0}, &sample));
    assert_true(!sample.underwater && sample.precipitation > 0.5F);
    assert_ok(squall_world_move_area(world, plane, (squall_point){9000, 3, 0}));
    assert_false(squall_world_frame(world)->camera.sheltered);
    assert_ok(squall_world_sample(world, (squall_point){9000, 2, 0}, &sample));
    assert_true(sample.sheltered && sample.precipitation == 0);
    assert_int_equal(squall_world_remove_area(world, pool), SQUALL_NOT_FOUND);
}

static void rain_is_muffled_under_a_roof_and_under_water_and_stays_rain(void **state)
{
    (void)state;
    squall_world *world = open_world("weather: rain\ncatch_planes: [{position: [20, 4, 0]}]\n" POND);
    float open = gain_of(run_for(world, 0.1), "rain");
    assert_near(squall_world_frame(world)->muffle, 0, 0);
    move_to(world, 20, 1.7, 0);
    assert_between(gain_of(run_for(world, 1), "rain"), 0.1, 0.8 * open);
    assert_between(squall_world_frame(world)->muffle, 0.4, 0.9);
    assert_near(move_to(world, 0, -2, 0)->muffle, 1, 0);
    assert_between(gain_of(run_for(world, 1), "rain"), 0.01, 0.4 * open);
    assert_string_equal(move_to(world, 0, 4000, 0)->weather, "rain");
    assert_int_equal(count_of(world, "snow"), 0);
}

static void indoors_suns_show_but_cast_no_light_and_no_rain_is_drawn(void **state)
{
    (void)state;
    squall_world *world = open_world("outdoors: false\nweather: rain");
    const squall_frame *frame = run_for(world, 1);
    assert_string_equal(frame->weather, "rain");
    assert_true(frame->suns[0]->visible);
    assert_near(frame->suns[0]->light.r, 0, 0);
    assert_true(frame->default_light.r > 0.1F);
    assert_int_equal(count_of(world, "rain"), 0);
    assert_near(gain_of(frame, "rain") /
                    gain_of(squall_world_frame(open_blind_world("weather: rain")), "rain"),
                0.3, 1e-4);
}

static void rain_soaks_the_ground_and_snow_settles_and_both_go_again(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    run_for(world, 1);
    assert_near(switch_to(world, "rain")->wetness, 0, 0);
    assert_true(run_for(world, 30)->wetness > 0.6F);
    switch_to(world, "snow");
    assert_true(run_for(world, 60)->snow_cover > 0.8F);
    switch_to(world, "clear");
    assert_true(run_for(world, 30)->snow_cover > 0.3F);
    assert_near(run_for(world, 400)->snow_cover, 0, 0);
    assert_near(squall_world_frame(world)->wetness, 0, 0);
}

static void chances_come_in_their_shares_and_hold_for_one_to_three_hours(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: {start: cloudy, chances: {rain: 50, fog: 20}}");
    const int minutes = 60 * 24 * 200;
    int rainy = 0;
    int foggy = 0;
    int shortest = minutes;
    const char *last = NULL;
    for (int minute = 0, since = -minutes; minute < minutes; minute++) {
        const char *weather = squall_world_forecast(world, minute / 60.0)->weather;
        rainy += strcmp(weather, "rain") == 0;
        foggy += strcmp(weather, "fog") == 0;
        if (last && last != weather) {
            shortest = minute - since < shortest ? minute - since : shortest;
            since = minute;
        }
        last = weather;
    }
    assert_near((double)rainy / minutes, 0.5, 0.04);
    assert_near((double)foggy / minutes, 0.2, 0.03);
    assert_between(shortest, 59, 75);
}

static void bad_arguments_get_an_error_and_change_nothing(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: cloudy");
    const char *before = state_but_particles(world);
    const squall_point nowhere = {NAN, 0, 0};
    squall_spawn_desc spawn = squall_spawn_desc_default();
    spawn.emitter = "rain";
    spawn.seconds = -1;
    assert_int_equal(squall_world_set_weather(world, "strom", 1), SQUALL_NOT_FOUND);
    assert_contains(squall_world_error(world)->message, "did you mean \"storm\"");
    const squall_status statuses[] = {
        squall_world_set_weather(world, "rain", NAN),
        squall_world_set_weather(world, "rain", -1),
        squall_world_set_intensity(world, 11, 0),
        squall_world_set_intensity(world, NAN, 0),
        squall_world_update(world, NAN),
        squall_world_update(world, -1),
        squall_world_simulate(world, INFINITY),
        squall_world_skip_hours(world, NAN),
        squall_world_skip_hours(world, 1e300),
        squall_world_set_time(world, "25:00"),
        squall_world_set_date(world, "2026-13-01"),
        squall_world_set_clock_speed(world, -1),
        squall_world_move_camera(world, nowhere, 0, 0),
        squall_world_strike(world, &nowhere),
        squall_world_add_actor(world, nowhere, NULL),
        squall_world_spawn(world, &spawn, NULL),
        squall_world_add_event(world, NULL),
        squall_world_add_water(world, (squall_point){0}, -1, 1, NULL),
        squall_world_set_wind(world, &(squall_vec3){INFINITY, 0, 0}, 0),
    };
    for (size_t i = 0; i < SQUALL_COUNT(statuses); i++)
        assert_int_equal(statuses[i], SQUALL_BAD_VALUE);
    assert_string_equal(state_but_particles(world), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_classic_weather_has_its_figures),
        WORLD_TEST(weather_scales_a_short_view_but_never_below_15_metres),
        WORLD_TEST(a_scheduled_change_takes_eight_seconds),
        WORLD_TEST(snow_fades_out_whichever_sphere_shows_and_the_hour_picks_what_returns),
        WORLD_TEST(weather_change_under_water_keeps_the_water_fog),
        WORLD_TEST(of_several_waters_the_nearest_surface_above_counts),
        WORLD_TEST(water_scrolls_and_clouds_turn_and_drift_downwind),
        WORLD_TEST(no_rain_falls_under_water_or_a_catch_plane_even_as_it_ends),
        WORLD_TEST(a_host_can_add_move_and_remove_cover),
        WORLD_TEST(rain_is_muffled_under_a_roof_and_under_water_and_stays_rain),
        WORLD_TEST(indoors_suns_show_but_cast_no_light_and_no_rain_is_drawn),
        WORLD_TEST(rain_soaks_the_ground_and_snow_settles_and_both_go_again),
        WORLD_TEST(chances_come_in_their_shares_and_hold_for_one_to_three_hours),
        WORLD_TEST(bad_arguments_get_an_error_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
