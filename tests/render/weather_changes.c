#include "support/shots.h"

#include "base/maths.h"
#include "base/memory.h"

enum { STEPS = 20 };

/* Time stands still for the picture and nothing falls, so that only a fade is seen. */
static test_picture shoot_still(const test_zone *zone)
{
    squall_frame frame = *squall_world_frame(zone->world);
    frame.seconds = 0;
    squall_weather_field field = *frame.field;
    field.drift[0] = field.drift[1] = field.age = frame.sky.cloud_turn = frame.flash = 0;
    frame.field = &field;
    frame.bolt.alpha = 0;
    frame.batch_count = 0;
    return shoot_frame(zone, &frame);
}

/* The greatest change of the picture in one step, as a share of the changes of all the steps. */
static float greatest_step(const test_zone *zone, const char *weather)
{
    assert_int_equal(squall_world_set_weather(zone->world, weather, 4), SQUALL_OK);
    test_picture last = {0};
    float greatest = 0, total = 0;
    for (int step = -1; step <= STEPS; step++) {
        test_picture picture = shoot_still(zone);
        float change = last.pixels ? mean_difference(last, picture, WHOLE_PICTURE) : 0;
        greatest = fmaxf(greatest, change);
        total += change;
        last = picture;
        /* The first step is one tick, in which whatever is switched on and not faded in shows most. */
        if (step == 0 && change >= 0.004F)
            fail_msg("the first tick toward %s changes the picture by %.4f", weather, (double)change);
        squall_world_simulate(zone->world, step < 0 ? 1.0 / 60 : 4.0 / STEPS);
    }
    return greatest / total;
}

static void a_change_of_weather_never_pops(void **state)
{
    (void)state;
    static const char *const weathers[] = {"cloudy", "storm",       "snow", "desert",
                                           "urban",  "solar_surge", "clear"};
    test_zone zone = open_zone("start: {pitch: 15}", "15:00", "clear");
    for (size_t i = 0; i < SQUALL_COUNT(weathers); i++) {
        float share = greatest_step(&zone, weathers[i]);
        if (share > 3.5F / STEPS)
            fail_msg("the change to %s makes %.0f%% of its way in one step", weathers[i], 100.0 * share);
    }
    close_zone(&zone);
}

static void a_jump_of_the_clock_never_pops(void **state)
{
    (void)state;
    static const double skips[] = {9, -3.5, -5.5}; /* To night, to dusk, and back to the afternoon. */
    test_zone zone = open_zone("start: {pitch: 15}\nsky: {clouds: clouds}", "14:00", "cloudy");
    for (size_t i = 0; i < SQUALL_COUNT(skips); i++) {
        test_picture before = shoot_still(&zone);
        assert_int_equal(squall_world_skip_hours(zone.world, skips[i]), SQUALL_OK);
        assert_between(mean_difference(before, shoot_still(&zone), WHOLE_PICTURE), 0, 0.001);
        squall_world_simulate(zone.world, 5);
        assert_between(mean_difference(before, shoot_still(&zone), WHOLE_PICTURE), 0.05, 1);
    }
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_of_weather_never_pops),
        cmocka_unit_test(a_jump_of_the_clock_never_pops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
