/* Wet and snowy ground, drawn where it lies. */
#include "support/shots.h"

/* How much brighter a place is than it would be with nothing on the ground. */
static float brightening(const test_zone *zone, double x, double y, double z)
{
    squall_frame frame = *squall_world_frame(zone->world);
    frame.batch_count = 0;
    test_region place = region_at(zone, x, y, z);
    float marked = mean_brightness(shoot_frame(zone, &frame), place);
    squall_weather_field bare = *frame.field;
    bare.ground = NULL;
    frame.field = &bare;
    frame.wetness = frame.snow_cover = 0;
    return marked - mean_brightness(shoot_frame(zone, &frame), place);
}

static void cells_leave_a_dark_track_and_a_white_one_on_bare_ground(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("start: {position: [0, 900, 0], pitch: -89}\n"
                  "fog: {near: 3000, far: 9000}\n"
                  "weather:\n"
                  "  start: {temperature: -5}\n"
                  "  cells:\n"
                  "    - {weather: rain, position: [-350, 0, 1000], radius: 180, velocity: [0, 0, 15]}\n"
                  "    - {weather: snow, position: [350, 0, 9000], radius: 180, velocity: [0, 0, 8]}\n",
                  "12:00", NULL);
    assert_true(brightening(&zone, -350, 0, 0) < -0.03F);
    assert_near(brightening(&zone, 0, 0, 0), 0, 0.01);
    assert_true(brightening(&zone, 350, 0, 0) > 0.2F);
    close_zone(&zone);
}

static void rain_whitens_what_stands_above_the_snow_line(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("start: {position: [0, 700, 500], pitch: -50}\n"
                  "sky: {ground_level: 0}\n"
                  "fog: {near: 3000, far: 9000}\n"
                  "weather: {start: {precipitation: rain, temperature: 5}}\n"
                  "scenery: [{position: [-100, 250, 330], size: [100, 500, 100], color: '#505050'},\n"
                  "          {position: [200, 50, 0], size: [200, 100, 200], color: '#909090'}]\n",
                  "12:00", NULL);
    assert_true(brightening(&zone, -100, 500, 330) > 0.2F);
    assert_true(brightening(&zone, 200, 100, 0) < -0.02F);
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_leave_a_dark_track_and_a_white_one_on_bare_ground),
        cmocka_unit_test(rain_whitens_what_stands_above_the_snow_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
