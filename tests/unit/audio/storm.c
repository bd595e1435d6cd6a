/* Loopback sound from a real world. */
#include "support/listening.h"
#include "support/soak.h"

static struct {
    test_host host;
    squall_world *world;
    squall_audio *audio;
} rig;

static int set_up(void **state)
{
    (void)state;
    test_host_init(&rig.host);
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &rig.host.host;
    desc.zone_text = "catch_planes: [{position: [100, 4, 0], size: [20, 20]}]\n"
                     "water: [{position: [-100, 5, 0], size: [20, 20]}]";
    desc.weather = "storm";
    desc.quality = SQUALL_QUALITY_LOW;
    rig.world = squall_world_create(&desc, NULL);
    rig.audio = open_loopback(&rig.host);
    return !rig.world;
}

static int tear_down(void **state)
{
    (void)state;
    squall_audio_destroy(rig.audio);
    squall_world_destroy(rig.world);
    return rig.host.live_blocks != 0 || *rig.host.log;
}

static heard hear(double seconds)
{
    heard sound = {0};
    for (int tick = 0; tick < (int)(seconds * SQUALL_TICKS_PER_SECOND); tick++) {
        squall_world_update(rig.world, 1.0 / SQUALL_TICKS_PER_SECOND);
        hear_tick(rig.audio, squall_world_frame(rig.world), &sound);
    }
    return sound;
}

static heard hear_at(double x)
{
    squall_world_move_camera(rig.world, (squall_point){x, 2, 0}, 0, 0);
    hear(1.2);
    return hear(0.4);
}

static void rain_is_muffled_under_a_roof_and_more_under_water(void **state)
{
    (void)state;
    heard open = hear_at(0);
    heard roofed = hear_at(100);
    assert_between(open.left, 0.01, 0.1);
    assert_between(roofed.treble, 0, open.treble / 3);
    assert_between(roofed.left, open.left / 8, open.left);
    assert_between(hear_at(-100).treble, 0, roofed.treble / 1.5);
}

static void thunder_comes_late_by_its_distance_and_from_its_side(void **state)
{
    (void)state;
    squall_world_strike(rig.world, &(squall_point){343, 0, 0});
    heard rain = hear(0.95);
    heard thunder = hear(1.5);
    assert_near(rain.right / rain.left, 1, 0.25);
    assert_between(thunder.right, rain.right * 2.5, 1);
    assert_between(thunder.right, thunder.left * 1.5, 1);
}

static void a_pause_and_clear_weather_are_silent(void **state)
{
    (void)state;
    hear(0.1);
    squall_world_set_paused(rig.world, true);
    hear(0.05);
    assert_near(hear(0.2).left, 0, 0);
    squall_world_set_paused(rig.world, false);
    assert_between(hear(0.2).left, 0.01, 0.1);
    squall_world_set_weather(rig.world, "clear", 0.5F);
    hear(2);
    assert_near(hear(0.2).left, 0, 0);
}

static heard soaking;

static void hear_soak(const squall_frame *frame)
{
    hear_tick(rig.audio, frame, &soaking);
}

/* A voice that was never given back would go on sounding, or be missing afterwards. */
static void random_calls_leave_no_voice_playing_or_taken(void **state)
{
    squall_world_set_weather(rig.world, "rain", 0);
    hear(1);
    double rain = hear(1).left;

    begin_worlds(state);
    squall_buffer history = soak_for(3, 600, hear_soak);
    squall_buffer_free(&history);
    assert_int_equal(end_worlds(state), 0);
    assert_true(soaking.left > 0.01);

    squall_world_set_weather(rig.world, "clear", 0);
    hear(20);
    assert_near(hear(0.2).left, 0, 1e-4);
    squall_world_set_weather(rig.world, "rain", 0);
    hear(1);
    assert_near(hear(1).left, rain, rain / 4);
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(rain_is_muffled_under_a_roof_and_more_under_water),
        RIGGED(thunder_comes_late_by_its_distance_and_from_its_side),
        RIGGED(random_calls_leave_no_voice_playing_or_taken),
        RIGGED(a_pause_and_clear_weather_are_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
