/* Loopback sound, from frames filled in by hand. */
#include "base/files.h"
#include "base/random.h"
#include "support/listening.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alext.h>

enum { MANY = 200 };
static const double TONE_RMS = 0.35355;

/* A frame with one loop of a low tone, and room for more loops and for one event. */
static struct {
    test_host host;
    squall_audio *audio;
    squall_frame frame;
    squall_loop loops[MANY];
    const squall_loop *loop_list[MANY];
    squall_event event;
    const squall_event *event_list[1];
} rig;

static int set_up(void **state)
{
    (void)state;
    test_host_init(&rig.host);
    rig.audio = open_loopback(&rig.host);
    squall_media low = scratch_tone("low.wav", 100, 0.5, 2);
    for (uint32_t i = 0; i < MANY; i++) {
        rig.loops[i] = (squall_loop){.id = i + 1, .sound = low, .gain = 1};
        rig.loop_list[i] = &rig.loops[i];
    }
    rig.event = (squall_event){.serial = 1, .type = "thunder", .sound = low, .gain = 1};
    rig.event_list[0] = &rig.event;
    rig.frame = (squall_frame){.loops = rig.loop_list, .loop_count = 1, .events = rig.event_list};
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    squall_audio_destroy(rig.audio);
    return rig.host.live_blocks != 0;
}

static void go_on_hearing(heard *sound, int ticks)
{
    for (int i = 0; i < ticks; i++)
        hear_tick(rig.audio, &rig.frame, sound);
}

static heard hear(int ticks)
{
    heard sound = {0};
    go_on_hearing(&sound, ticks);
    return sound;
}

/* After what was changed has taken hold. */
static heard hear_settled(void)
{
    hear(4);
    return hear(6);
}

static void cue_only(void)
{
    rig.frame.loop_count = 0;
    rig.frame.event_count = 1;
}

static void a_loop_plays_at_its_gain_times_the_volume_for_as_long_as_it_is_listed(void **state)
{
    (void)state;
    hear(60);
    assert_near(hear(6).left, TONE_RMS, 0.01);
    rig.loops[0].gain = 0.5F;
    squall_audio_set_volume(rig.audio, 0.5F);
    assert_near(hear_settled().right, TONE_RMS / 4, 0.003);
    rig.frame.loop_count = 0;
    assert_near(hear_settled().left, 0, 0);
}

static void a_cue_plays_once_however_often_its_frame_is_seen(void **state)
{
    (void)state;
    cue_only();
    assert_near(hear_settled().left, TONE_RMS, 0.01);
    hear(25);
    assert_near(hear(6).left, 0, 0);
}

static void a_cue_from_long_ago_is_not_played(void **state)
{
    (void)state;
    cue_only();
    rig.frame.seconds = 30;
    assert_near(hear(6).left, 0, 0);
}

static void cues_are_heard_from_a_new_world_that_counts_from_one_again(void **state)
{
    (void)state;
    cue_only();
    rig.event.serial = 50;
    hear(40);
    rig.event.serial = 1;
    assert_near(hear_settled().left, TONE_RMS, 0.01);
}

static void thunder_comes_from_its_direction_as_the_camera_turns(void **state)
{
    (void)state;
    cue_only();
    rig.frame.camera.position = (squall_point){25000, 2, 25000};
    rig.event.placed = true;
    rig.event.position = (squall_point){27000, 0, 25000};
    heard facing_north = hear_settled();
    assert_between(facing_north.right, fmax(0.2, facing_north.left * 3), 1);
    rig.frame.camera.heading = 180;
    heard facing_south = hear_settled();
    assert_between(facing_south.left, fmax(0.2, facing_south.right * 3), 1);
    rig.frame.camera.heading = 90;
    heard facing_it = hear_settled();
    assert_near(facing_it.left, facing_it.right, 0.01);
}

static void a_roof_takes_the_treble_from_the_weather_and_leaves_the_bass(void **state)
{
    (void)state;
    rig.frame.muffle = 0.7F;
    assert_near(hear_settled().left, TONE_RMS, 0.02);
    rig.loops[0].sound = rig.event.sound = scratch_tone("high.wav", 5000, 0.5, 1);
    assert_between(hear_settled().left, 0.001, TONE_RMS / 10);
    cue_only();
    rig.event.placed = true;
    assert_between(hear_settled().left, 0.001, TONE_RMS / 10);
}

static void a_placed_or_indoor_loop_is_muffled_by_water_but_not_by_a_roof(void **state)
{
    (void)state;
    rig.loops[0].sound = scratch_tone("high.wav", 5000, 0.5, 1);
    rig.loops[0].placed = true;
    double open = hear_settled().left;
    assert_between(open, 0.1, 1);
    rig.frame.muffle = 1;
    assert_near(hear_settled().left, open, 0.001);
    rig.frame.camera.underwater = true;
    assert_between(hear_settled().left, 0, open / 30);
    rig.loops[0] = (squall_loop){.id = 2, .sound = rig.loops[0].sound, .gain = 1, .indoors = true};
    assert_between(hear_settled().left, 0, open / 30);
    rig.frame.camera.underwater = false;
    assert_between(hear_settled().left, 0.1, 1);
}

static void a_cave_rings_on_after_a_sound_until_paused(void **state)
{
    (void)state;
    cue_only();
    rig.event.sound = scratch_tone("pip.wav", 700, 0.1, 1);
    rig.frame.reverb = 1;
    hear(20);
    assert_between(hear(6).left, 0.005, 0.2);
    rig.frame.paused = true;
    assert_near(hear_settled().left, 0, 0);
}

static void a_pause_is_silent_and_a_cue_goes_on_after_it(void **state)
{
    (void)state;
    rig.frame.event_count = 1;
    hear(6);
    rig.frame.paused = true;
    hear(2);
    heard paused = hear(60);
    assert_near(paused.left + paused.right, 0, 0);
    rig.frame.paused = false;
    rig.frame.loop_count = 0;
    assert_near(hear_settled().left, TONE_RMS, 0.01);
}

static void no_change_of_gain_pause_or_ending_clicks(void **state)
{
    (void)state;
    /* The tone's own steepest step is 0.0065; cutting it dead would be up to 0.5. */
    squall_random random = {7};
    heard sound = {0};
    for (int change = 0; change < 60; change++) {
        go_on_hearing(&sound, squall_random_int(&random, 1, 4));
        rig.loops[0].gain = squall_random_between(&random, 0.01F, 1);
        rig.frame.paused = squall_random_unit(&random) < 0.3F;
        /* A host may update twice before the mixer has run once. */
        squall_audio_update(rig.audio, &rig.frame);
    }
    rig.frame = (squall_frame){0};
    go_on_hearing(&sound, 5);
    assert_between(sound.biggest_step, 0.003, 0.012);
}

static void a_missing_file_is_one_warning_and_the_rest_plays(void **state)
{
    (void)state;
    rig.loops[1].sound = (squall_media){"owls", NULL};
    rig.frame.loop_count = 2;
    assert_near(hear_settled().left, TONE_RMS, 0.01);
    assert_string_equal(rig.host.log, "owls: no such sound; going on without it\n");
}

static void a_cut_file_is_one_warning_and_plays_what_there_is(void **state)
{
    (void)state;
    squall_bytes whole;
    assert_int_equal(
        squall_file_read(&rig.host.host, source_path("assets/sounds/rain.ogg"), 1 << 20, &whole, NULL),
        SQUALL_OK);
    rig.loops[0].sound = rig.loops[1].sound =
        (squall_media){"cut", scratch_bytes("cut.ogg", whole.data, 30000)};
    squall_free(&rig.host.host, whole.data);
    rig.loops[1].placed = true;
    rig.frame.loop_count = 2;
    assert_between(hear_settled().left, 0.01, 1);
    assert_contains(rig.host.log, "cut.ogg: the sound is cut short");
    assert_ptr_equal(strchr(rig.host.log, '\n'), strrchr(rig.host.log, '\n'));
}

static void nothing_loads_until_it_is_to_be_heard_and_a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    size_t before = rig.host.allocations;
    squall_audio_set_volume(rig.audio, 0);
    hear(3);
    assert_int_equal(rig.host.allocations, before);
    squall_audio_set_volume(rig.audio, 1);
    rig.frame.event_count = 1;
    hear(1);
    assert_true(rig.host.allocations > before);
    before = rig.host.allocations;
    for (int i = 0; i < 100; i++) {
        rig.event.serial++;
        hear(1);
    }
    assert_int_equal(rig.host.allocations, before);
}

static void with_more_loops_than_voices_a_loud_one_is_heard(void **state)
{
    (void)state;
    for (int i = 0; i < MANY - 1; i++)
        rig.loops[i].gain = 0.00001F;
    rig.frame.loop_count = MANY;
    assert_near(hear_settled().left, TONE_RMS, 0.01);
}

static void voices_come_back_after_any_number_of_cues(void **state)
{
    (void)state;
    cue_only();
    rig.event.sound = scratch_tone("pip.wav", 600, 0.02, 2);
    for (int i = 0; i < MANY; i++, rig.event.serial++)
        assert_between(hear(2).left, 0.2, 0.3);
}

static void the_hosts_own_context_is_left_as_it_was(void **state)
{
    (void)state;
    const ALCint format[] = {
        ALC_FREQUENCY,  44100, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
        ALC_SHORT_SOFT, 0};
    ALCdevice *device = alcLoopbackOpenDeviceSOFT(NULL);
    ALCcontext *context = alcCreateContext(device, format);
    alcMakeContextCurrent(context);
    squall_audio_destroy(open_loopback(&rig.host));
    assert_near(hear_settled().left, TONE_RMS, 0.01);
    assert_ptr_equal(alcGetCurrentContext(), context);
    assert_null(alcGetThreadContext());
    assert_int_equal(alGetInteger(AL_DISTANCE_MODEL), AL_INVERSE_DISTANCE_CLAMPED);
    assert_int_equal(alGetError(), AL_NO_ERROR);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(context);
    alcCloseDevice(device);
}

static void a_bad_sample_rate_is_refused(void **state)
{
    (void)state;
    squall_audio_desc desc = squall_audio_desc_default();
    desc.loopback = true;
    desc.sample_rate = -1;
    squall_error error;
    assert_null(squall_audio_create(&desc, &error));
    assert_int_equal(error.status, SQUALL_BAD_VALUE);
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_loop_plays_at_its_gain_times_the_volume_for_as_long_as_it_is_listed),
        RIGGED(a_cue_plays_once_however_often_its_frame_is_seen),
        RIGGED(a_cue_from_long_ago_is_not_played),
        RIGGED(cues_are_heard_from_a_new_world_that_counts_from_one_again),
        RIGGED(thunder_comes_from_its_direction_as_the_camera_turns),
        RIGGED(a_roof_takes_the_treble_from_the_weather_and_leaves_the_bass),
        RIGGED(a_placed_or_indoor_loop_is_muffled_by_water_but_not_by_a_roof),
        RIGGED(a_cave_rings_on_after_a_sound_until_paused),
        RIGGED(a_pause_is_silent_and_a_cue_goes_on_after_it),
        RIGGED(no_change_of_gain_pause_or_ending_clicks),
        RIGGED(a_missing_file_is_one_warning_and_the_rest_plays),
        RIGGED(a_cut_file_is_one_warning_and_plays_what_there_is),
        RIGGED(nothing_loads_until_it_is_to_be_heard_and_a_steady_frame_allocates_nothing),
        RIGGED(with_more_loops_than_voices_a_loud_one_is_heard),
        RIGGED(voices_come_back_after_any_number_of_cues),
        RIGGED(the_hosts_own_context_is_left_as_it_was),
        RIGGED(a_bad_sample_rate_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
