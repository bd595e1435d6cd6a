/* Gusts, which travel with the wind and which everything shares. */
#include "support/worlds.h"

static squall_world *open_windy_world(int heading)
{
    return open_world(
        "weather: {start: {wind: {speed: 10, heading: %d, gusts: 0.5},"
        "                  sounds: [{sound: wind, volume: 0.5, gusts: 1}, {sound: rain, volume: 0.5}]}}",
        heading);
}

static squall_vec3 wind_at(squall_world *world, squall_point position)
{
    squall_sample sample;
    assert_ok(squall_world_sample(world, position, &sample));
    return sample.wind;
}

static float gap(squall_vec3 a, squall_vec3 b)
{
    return squall_vec3_length(squall_vec3_subtract(a, b));
}

static void a_gust_arrives_downwind_at_the_speed_of_the_wind(void **state)
{
    (void)state;
    for (int heading = 0; heading < 360; heading += 50) {
        squall_world *world = open_windy_world(heading);
        squall_vec3 steady = squall_vec3_scale(squall_direction((float)heading, 0), 10);
        squall_point here = {25000, 2, -300};
        float carried = 0, stayed = 0, least = 10, most = 10;
        for (int i = 0; i < 30; i++) {
            squall_vec3 before = wind_at(world, here);
            run_for(world, 3);
            carried += gap(before, wind_at(world, squall_point_add(here, squall_vec3_scale(steady, 3))));
            stayed += gap(before, wind_at(world, here));
            least = fminf(least, squall_vec3_length(before));
            most = fmaxf(most, squall_vec3_length(before));
        }
        assert_true(carried < 0.25F * stayed);
        assert_between(least, 5, 9);
        assert_between(most, 11, 15.2);
    }
}

static void the_frame_and_the_sound_have_the_gust_at_the_camera(void **state)
{
    (void)state;
    squall_world *world = open_windy_world(90), *twin = open_windy_world(90);
    for (int i = 0; i < 20; i++) {
        move_to(world, 37 * i, 2, -11 * i);
        const squall_frame *frame = run_for(world, 1);
        run_for(twin, 1);
        assert_near(gap(frame->wind, wind_at(twin, frame->camera.position)), 0, 1e-4);
        assert_near(gain_of(frame, "wind"), 0.5 * frame->wind.x / 10, 1e-3);
        assert_near(gain_of(frame, "rain"), 0.5, 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_gust_arrives_downwind_at_the_speed_of_the_wind),
        WORLD_TEST(the_frame_and_the_sound_have_the_gust_at_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
