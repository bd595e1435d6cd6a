#include "support/worlds.h"

#include "base/files.h"

static squall_world *open_first_format(void)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.zone = source_path("tests/fixtures/format_1/zone.yaml");
    squall_world *world = open_world_as(desc);
    assert_string_equal(world_host.log, "");
    return world;
}

static void the_first_formats_zone_emitter_and_climate_keep_their_meaning(void **state)
{
    (void)state;
    squall_world *world = open_first_format();
    const squall_frame *frame = run_for(world, 3);
    assert_true(frame->clock.year == 1000 && frame->clock.month == 2 && frame->clock.day == 10);
    assert_near(frame->clock.hour, 12.06, 1e-6);
    assert_string_equal(frame->weather, "cloudy");
    assert_near(frame->intensity, 4, 0);
    assert_near(frame->temperature, 21, 0);
    assert_near(frame->fog.far, 600, 0);
    assert_int_equal(frame->sky.day_sphere.source, SQUALL_SPHERE_PICTURE);
    assert_int_equal(frame->sky.storm_sphere.source, SQUALL_SPHERE_NONE);
    assert_true(frame->sun_count == 2 && frame->suns[0]->flare_element_count == 1 && frame->light_count == 2);
    assert_true(gain_of(frame, "ocean") > 0 && gain_of(frame, "night") > 0);
    assert_near((double)count_of(world, "first_emitter"), 200, 2);
    assert_near(move_to(world, -20, -1, 0)->fog.far, 12, 0);
    assert_true(move_to(world, 12, 2, 20)->camera.sheltered);
    assert_false(move_to(world, 0, -5, 60)->outdoors);
    assert_string_equal(squall_world_forecast(world, 24 * 45)->weather, "blizzard");
}

static void the_first_formats_save_and_weather_keep_their_meaning(void **state)
{
    (void)state;
    squall_world *world = open_first_format();
    squall_bytes saved;
    assert_ok(squall_file_read(&world_host.host, source_path("tests/fixtures/format_1/save.json"), 1 << 20,
                               &saved, NULL));
    assert_ok(squall_world_restore(world, (const char *)saved.data));
    squall_free(&world_host.host, saved.data);

    const squall_frame *frame = squall_world_frame(world);
    assert_near(frame->seconds, 5, 0);
    assert_string_equal(frame->weather, "first_weather");
    assert_near(frame->fog.far, 450, 0.1);
    assert_near((double)count_of(world, "trail"), 50, 2);
    frame = run_for(world, 10);
    assert_near(frame->fog.far, 300, 0);
    assert_near(frame->brightness, 0.6, 1e-6);
    assert_near(frame->wind.x, 3, 1e-5);
    assert_near(effect_of(frame, "dry_rate"), -3.2, 1e-5);
    assert_near(effect_of(frame, "level"), 2, 0);
    assert_true(count_events(frame, "shake") == 5 && count_events(frame, "thunder") > 0);
    assert_int_equal(count_within(world, "trail", (squall_point){5, -99, -99}, (squall_point){15, 99, 99}),
                     count_of(world, "trail"));
    assert_string_equal(squall_world_forecast(world, 3)->event, "solar_surge");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(the_first_formats_zone_emitter_and_climate_keep_their_meaning),
        WORLD_TEST(the_first_formats_save_and_weather_keep_their_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
