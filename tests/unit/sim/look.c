/* Looks, and values that are keyed by the hour. */
#include "base/maths.h"
#include "base/memory.h"
#include "support/worlds.h"

static const squall_frame *frame_at(const char *time, const char *zone)
{
    return squall_world_frame(open_blind_world("clock: {time: '%s'}\n%s", time, zone));
}

static void a_curve_goes_round_midnight_however_its_hours_are_spelt(void **state)
{
    (void)state;
    static const char *const zones[] = {"look: {exposure: {'06:00': 2, '18:00': -1}}",
                                        "look: {exposure: {6 pm: -1, 6:00: 2}}"};
    for (size_t i = 0; i < SQUALL_COUNT(zones); i++) {
        assert_near(frame_at("06:00", zones[i])->look->exposure, 2, 1e-4);
        assert_near(frame_at("10:00", zones[i])->look->exposure, 1, 1e-4);
        assert_near(frame_at("22:00", zones[i])->look->exposure, 0, 1e-4);
        assert_near(frame_at("02:00", zones[i])->look->exposure, 1, 1e-4);
    }
    assert_null(frame_at("12:00", "")->look);
}

static void a_weathers_look_fades_in_on_top_of_the_zones(void **state)
{
    (void)state;
    squall_world *world = open_blind_world(
        "look: {exposure: 1, saturation: 0.5}\n"
        "weather: {start: {name: drab, look: {exposure: -3, saturation: 0.5, lut: a.cube}}}");
    const squall_look *look = squall_world_frame(world)->look;
    assert_near(look->exposure, -2, 1e-5);
    assert_near(look->saturation, 0.25, 1e-5);
    assert_ok(squall_world_set_weather(world, "clear", 8));
    look = run_for(world, 4)->look;
    assert_between(look->exposure, -1.5, 0.5);
    assert_near(look->luts[0].share, (1 - look->exposure) / 3, 1e-5);
    look = run_for(world, 5)->look;
    assert_near(look->exposure, 1, 1e-5);
    assert_int_equal(look->lut_count, 0);
}

static void tables_cross_fade_by_the_hour(void **state)
{
    (void)state;
    const char *zone = "look: {lut: {'06:00': a.cube, '08:00': b.cube, '12:00': none}}";
    const squall_look *look = frame_at("06:30", zone)->look;
    assert_string_equal(look->luts[0].file.name, "a.cube");
    assert_near(look->luts[0].share, 0.75, 1e-4);
    assert_near(look->luts[1].share, 0.25, 1e-4);
    look = frame_at("11:00", zone)->look;
    assert_int_equal(look->lut_count, 1);
    assert_near(look->luts[0].share, 0.25, 1e-4);
}

static void fog_and_ambient_light_are_as_keyed_even_at_night(void **state)
{
    (void)state;
    const char *zone = "fog: {color: {noon: white, '23:00': [0.4, 0.1, 0]}}\n"
                       "light: {ambient: {noon: white, '23:00': [0, 0.1, 0.4]}}";
    const squall_frame *frame = frame_at("23:00", zone);
    assert_near(squall_color_to_srgb(frame->fog.color).r, 0.4, 1e-3);
    assert_near(squall_color_to_srgb(frame->ambient).b, 0.4, 1e-3);
    squall_world *running = open_blind_world("clock: {time: '11:00', speed: 3600}\n%s", zone);
    assert_near(run_for(running, 1)->fog.color.b, 1, 1e-3);
}

static void nothing_keyed_jumps_with_the_clock(void **state)
{
    (void)state;
    squall_world *world =
        open_blind_world("clock: {time: '06:00'}\nlook: {exposure: {'06:00': 1, '12:00': 4}}");
    float exposure = run_for(world, 1)->look->exposure;
    assert_ok(squall_world_skip_hours(world, 6));
    for (int tick = 0; tick < 200; tick++) {
        float next = run_for(world, 1.0 / SQUALL_TICKS_PER_SECOND)->look->exposure;
        assert_near(next, exposure, 0.05);
        exposure = next;
    }
    assert_near(exposure, 4, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_curve_goes_round_midnight_however_its_hours_are_spelt),
        WORLD_TEST(a_weathers_look_fades_in_on_top_of_the_zones),
        WORLD_TEST(tables_cross_fade_by_the_hour),
        WORLD_TEST(fog_and_ambient_light_are_as_keyed_even_at_night),
        WORLD_TEST(nothing_keyed_jumps_with_the_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
