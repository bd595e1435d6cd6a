/* Wet and snowy ground, by place. */
#include "base/ground_weather.h"
#include "support/worlds.h"

#define MILD_RAIN "{extends: rain, temperature: 9.5}" /* It is snow from 1000 m up. */

static squall_ground ground_at(squall_world *world, double x, double y, double z)
{
    const squall_weather_field *field = squall_world_frame(world)->field;
    return squall_ground_raised(squall_ground_at(field->ground, x, z), field->ground->top,
                                (float)y - field->ground_level);
}

/* It is over the origin after 100 s, and takes 100 s to pass. */
static squall_weather_cell_id send_cell(squall_world *world, const char *weather)
{
    squall_weather_cell_desc desc = squall_weather_cell_desc_default();
    desc.weather = weather;
    desc.position = (squall_point){-2000, 0, 0};
    desc.velocity = (squall_vec3){20, 0, 0};
    desc.radius = 1000;
    desc.intensity = 10;
    squall_weather_cell_id id;
    assert_ok(squall_world_add_weather_cell(world, &desc, &id));
    return id;
}

static void a_cell_leaves_a_wet_track_that_dries(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("{}");
    squall_weather_cell_id cell = send_cell(world, "rain");
    assert_near(run_for(world, 45)->wetness, 0, 0);
    assert_near(run_for(world, 55)->wetness, 1, 0.01);
    assert_near(run_for(world, 110)->wetness, 0.75, 0.02);
    assert_near(ground_at(world, -1500, 0, 0).wetness, 0.75 - 75.0 / 240, 0.02);
    assert_near(ground_at(world, 2200, 0, 0).wetness, 1, 0.01);
    assert_near(ground_at(world, 3300, 0, 0).wetness, 0, 0);
    assert_near(ground_at(world, 0, 0, 1050).wetness, 0, 0);
    assert_near(move_to(world, 2200, 2, 0)->wetness, 1, 0.01);

    squall_weather_cell_remove(world, cell, 0);
    assert_between(run_for(world, 120)->wetness, 0.48, 0.54);
    assert_near(run_for(world, 130)->wetness, 0, 0);
    assert_int_equal(run_for(world, 1700)->field->ground->track_count, 0);
}

static void a_snow_cells_track_stays_in_frost_and_melts_in_warmth(void **state)
{
    (void)state;
    squall_world *cold = open_blind_world("weather: {start: {temperature: -5}}"),
                 *warm = open_blind_world("{}");
    send_cell(cold, "snow");
    send_cell(warm, "snow");
    assert_near(run_for(cold, 600)->snow_cover, 1, 0.01);
    assert_near(ground_at(cold, 0, 0, 1050).snow_cover, 0, 0);
    const squall_frame *thaw = run_for(warm, 210);
    assert_near(thaw->snow_cover, 0.5, 0.02);
    assert_near(thaw->wetness, 0.5, 0.02);
    assert_near(run_for(warm, 300)->snow_cover + squall_world_frame(warm)->wetness, 0, 0);
}

static void the_ground_dries_under_a_gap_in_the_rain(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: {start: rain, cells: [{weather: clear, radius: 500}]}");
    assert_near(squall_world_frame(world)->wetness, 0, 0);
    assert_true(ground_at(world, 600, 0, 0).wetness > 0.7F);
}

static void the_ground_is_dry_ahead_of_a_front_and_even_in_the_end(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("{}");
    assert_ok(squall_world_send_front(world, "rain", 120));
    const squall_frame *frame = run_for(world, 90);
    assert_near(frame->rain + frame->wetness, 0, 0);
    const float *way = frame->field->direction;
    assert_true(ground_at(world, -7000 * way[0], 0, -7000 * way[1]).wetness > 0.7F);
    assert_true(run_for(world, 40)->wetness > 0.7F);
    assert_near(ground_at(world, 7000 * way[0], 0, 7000 * way[1]).wetness, 0, 0);
    assert_int_equal(run_for(world, 120)->field->ground->strip_count, 1);
}

static void the_peak_whitens_while_the_valley_is_wet(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("weather: {start: " MILD_RAIN "}");
    const squall_frame *frame = move_to(world, 0, 900, 0);
    assert_true(frame->wetness > 0.7F && frame->snow_cover == 0);
    frame = move_to(world, 0, 1100, 0);
    assert_true(frame->wetness == 0 && frame->snow_cover > 0.7F);
    frame = move_to(world, 0, 9000, 0);
    assert_near(frame->wetness + frame->snow_cover, 0, 0);
    switch_to(world, "clear");
    run_for(world, 120);
    assert_near(ground_at(world, 0, 1100, 0).snow_cover, 0, 0);
}

static void assert_same_ground(squall_world *one, squall_world *other, double within)
{
    squall_random random = {3};
    for (int i = 0; i < 200; i++) {
        double x = squall_random_between(&random, -5000, 5000),
               z = squall_random_between(&random, -2000, 2000);
        squall_ground a = ground_at(one, x, 0, z), b = ground_at(other, x, 0, z);
        assert_near(a.wetness, b.wetness, within);
        assert_near(a.snow_cover, b.snow_cover, within);
    }
}

static squall_world *open_changeable_world(void)
{
    squall_world *world = open_blind_world("clock: {time: '00:00', speed: 72}\n"
                                           "weather: {fronts: true, chances: {clear: 60, rain: 25, snow: "
                                           "15}, showers: {weather: rain, interval: 40}}");
    send_cell(world, "snow");
    return world;
}

static void a_skip_leaves_the_ground_that_waiting_does(void **state)
{
    (void)state;
    squall_world *waited = open_changeable_world();
    for (int hours = 3; hours <= 21; hours += 3) {
        squall_world *skipped = open_changeable_world();
        assert_ok(squall_world_skip_hours(skipped, hours));
        run_for(skipped, 10);
        run_for(waited, hours == 3 ? 160 : 150);
        assert_same_ground(waited, skipped, 0.05);
    }
}

static void a_save_keeps_it_and_the_camera_does_not_touch_it(void **state)
{
    (void)state;
    squall_world *world = open_changeable_world(), *restored = open_changeable_world();
    for (int i = 0; i < 8; i++) {
        run_for(world, 77.7);
        assert_ok(squall_world_restore(restored, squall_world_save(world)));
        move_to(restored, 900 * i, 700 * i, 0);
        run_for(world, 1);
        run_for(restored, 1);
        assert_same_ground(world, restored, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_cell_leaves_a_wet_track_that_dries),
        WORLD_TEST(a_snow_cells_track_stays_in_frost_and_melts_in_warmth),
        WORLD_TEST(the_ground_dries_under_a_gap_in_the_rain),
        WORLD_TEST(the_ground_is_dry_ahead_of_a_front_and_even_in_the_end),
        WORLD_TEST(the_peak_whitens_while_the_valley_is_wet),
        WORLD_TEST(a_skip_leaves_the_ground_that_waiting_does),
        WORLD_TEST(a_save_keeps_it_and_the_camera_does_not_touch_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
