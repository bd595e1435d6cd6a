/* What thunder and rain sound like, by their spectra. */
#include "base/text.h"
#include "support/listening.h"

#include <complex.h>
#include <math.h>
#include <squall/scene.h>

enum { SAMPLES = 1 << 18 }; /* Over five seconds. */

static test_host host;
static double complex left[SAMPLES], right[SAMPLES], spare[SAMPLES];

static squall_world *open_world(const char *zone, const char *weather, squall_point camera)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host.host;
    desc.zone_text = zone;
    desc.weather = weather;
    desc.quality = SQUALL_QUALITY_LOW;
    squall_world *world = squall_world_create(&desc, NULL);
    assert_non_null(world);
    squall_world_move_camera(world, camera, 0, 0);
    return world;
}

/* Plays one frame for `count` samples. */
static void record(const squall_frame *frame, size_t count)
{
    static int16_t samples[SAMPLES][2];
    squall_audio *audio = open_loopback(&host);
    squall_audio_update(audio, frame);
    squall_audio_render(audio, samples[0], count);
    for (size_t i = 0; i < count; i++) {
        left[i] = samples[i][0] / 32768.0;
        right[i] = samples[i][1] / 32768.0;
    }
    squall_audio_destroy(audio);
}

static void fourier(const double complex *in, double complex *out, size_t count, size_t stride)
{
    if (count == 1) {
        *out = *in;
        return;
    }
    size_t half = count / 2;
    fourier(in, out, half, 2 * stride);
    fourier(in + stride, out + half, half, 2 * stride);
    double complex step = cexp(-I * M_PI / (double)half);
    double complex turn = 1;
    for (size_t i = 0; i < half; i++, turn *= step) {
        double complex odd = turn * out[half + i];
        out[half + i] = out[i] - odd;
        out[i] += odd;
    }
}

typedef struct spectrum {
    double centroid;             /* Hertz, weighted by power. */
    double bass, middle, treble; /* Decibels: 90 to 350 Hz, 700 to 2800 Hz, and above 5600 Hz. */
} spectrum;

static spectrum analyse(const double complex *samples, size_t count)
{
    fourier(samples, spare, count, 1);
    spectrum sums = {0};
    double all = 0;
    for (size_t i = 1; i < count / 2; i++) {
        double hertz = (double)i * LISTENING_RATE / (double)count;
        double power = creal(spare[i] * conj(spare[i]));
        all += power;
        sums.centroid += power * hertz;
        sums.bass += hertz > 90 && hertz < 350 ? power : 0;
        sums.middle += hertz > 700 && hertz < 2800 ? power : 0;
        sums.treble += hertz > 5600 ? power : 0;
    }
    return (spectrum){sums.centroid / all, 10 * log10(sums.bass), 10 * log10(sums.middle),
                      10 * log10(sums.treble)};
}

/* ---- Thunder ---- */

static double level(double from_seconds, double seconds)
{
    double energy = 0;
    for (size_t i = 0; i < (size_t)(seconds * LISTENING_RATE); i++)
        energy += pow(creal(left[(size_t)(from_seconds * LISTENING_RATE) + i]), 2);
    return 10 * log10(energy / seconds);
}

static double loudest_moment(void)
{
    const double window = 0.05;
    int loudest = 0;
    for (int i = 1; i < 100; i++)
        loudest = level(i * window, window) > level(loudest * window, window) ? i : loudest;
    return (loudest + 1) * window;
}

/* Records a strike's first thunder, as the shipped sound with this number. */
static spectrum hear_thunder(int number, double metres)
{
    char zone[200];
    squall_format(zone, sizeof zone, "weather: {start: {lightning: {interval: 900, thunder: [thunder_%d]}}}",
                  number);
    squall_world *world = open_world(zone, NULL, (squall_point){0});
    squall_world_strike(world, &(squall_point){0, 0, -metres});
    const squall_frame *frame = squall_world_frame(world);
    while (!frame->event_count || !frame->events[0]->sound.name) {
        assert_true(frame->seconds < 10);
        squall_world_update(world, 1.0 / SQUALL_TICKS_PER_SECOND);
        frame = squall_world_frame(world);
    }
    record(frame, SAMPLES);
    squall_world_destroy(world);
    return analyse(left, SAMPLES);
}

static void near_thunder_cracks_and_rolls_and_far_thunder_rumbles(void **state)
{
    (void)state;
    double dullest_near = INFINITY;
    double brightest_far = 0;
    for (int number = 1; number <= 3; number++) {
        dullest_near = fmin(dullest_near, hear_thunder(number, 250).centroid);
        assert_between(loudest_moment(), 0, 0.3);
        assert_between(level(2, 3) - level(0, 0.3), -16, -4);
        brightest_far = fmax(brightest_far, hear_thunder(number, 2800).centroid);
        assert_between(loudest_moment(), 0.6, 5);
    }
    assert_between(brightest_far, 40, dullest_near / 2);
}

/* ---- Rain ---- */

static const char places[] =
    "terrain: [{size: [900, 0, 900]}]\n"
    "catch_planes: [{position: [100, 3, 0], size: [20, 20]},\n"
    "               {position: [200, 60, 0], size: [20, 20]}]\n"
    "water: [{position: [300, 0.5, 0], size: [40, 40]}]\n"
    "scenery: [{mesh: oak, position: [-103, 0, 0]}, {mesh: oak, position: [-97, 0, 0]}]";

static spectrum hear_rain(const char *zone, double x, double z)
{
    squall_world *world = open_world(zone, "rain", (squall_point){x, 1.7, z});
    squall_scene *scene = squall_scene_create(world, NULL);
    assert_non_null(scene);
    squall_world_simulate(world, 2);
    record(squall_world_frame(world), SAMPLES / 4);
    squall_scene_destroy(scene);
    squall_world_destroy(world);
    return analyse(left, SAMPLES / 4);
}

static void rain_sounds_like_what_it_falls_on(void **state)
{
    (void)state;
    spectrum open = hear_rain(places, 0, 0);
    assert_near(open.bass - open.middle, 1, 3); /* As in a recording of steady rain. */

    spectrum under_roof = hear_rain(places, 100, 0);
    spectrum under_high_roof = hear_rain(places, 200, 0);
    assert_between(under_roof.bass - under_high_roof.bass, 3, 12);

    spectrum by_water = hear_rain(places, 300, 0);
    assert_between(by_water.treble - open.treble, 4, 15);
    assert_near(by_water.bass, open.bass, 1);

    spectrum under_trees = hear_rain(places, -100, 0);
    assert_between(under_trees.middle - open.middle, 2, 10);
    assert_near(under_trees.bass, open.bass, 1);
}

/* A hut of 6 m, whose east wall is whole or has a door. */
static void hear_hut(bool has_door, spectrum *from_west, spectrum *from_east)
{
    char zone[700];
    squall_format(zone, sizeof zone,
                  "terrain: [{size: [900, 0, 900]}]\n"
                  "scenery:\n"
                  "- {shape: box, position: [0, 3, 0], size: [6.4, 0.2, 6.4]}\n"
                  "- {shape: box, position: [0, 1.5, -3], size: [6, 3, 0.2]}\n"
                  "- {shape: box, position: [0, 1.5, 3], size: [6, 3, 0.2]}\n"
                  "- {shape: box, position: [-3, 1.5, 0], size: [0.2, 3, 6]}\n"
                  "- {shape: box, position: [3, 1.5, -2], size: [0.2, 3, %g]}\n"
                  "- {shape: box, position: [3, 1.5, 2], size: [0.2, 3, 2.6]}\n",
                  has_door ? 2.6 : 6);
    *from_west = hear_rain(zone, 0, 0);
    *from_east = analyse(right, SAMPLES / 4);
}

static void indoors_rain_comes_from_the_open_door(void **state)
{
    (void)state;
    spectrum shut[2];
    spectrum open[2];
    hear_hut(false, &shut[0], &shut[1]);
    hear_hut(true, &open[0], &open[1]);
    assert_near(shut[1].treble, shut[0].treble, 2);
    assert_between(open[1].treble - shut[1].treble, 10, 50);
    assert_between(open[1].treble - open[0].treble, 6, 50);
}

static void foliage_that_makes_no_sense_is_refused(void **state)
{
    (void)state;
    squall_world *world = open_world("{}", "rain", (squall_point){0});
    assert_int_equal(squall_world_set_foliage(world, NULL, 1), SQUALL_BAD_VALUE);
    assert_int_equal(squall_world_set_foliage(world, &(squall_crown){.radius = NAN}, 1), SQUALL_BAD_VALUE);
    assert_int_equal(squall_world_set_foliage(world, &(squall_crown){.radius = 3}, 1), SQUALL_OK);
    assert_int_equal(squall_world_frame(world)->loop_count, 2);
    assert_int_equal(squall_world_set_foliage(world, NULL, 0), SQUALL_OK);
    assert_int_equal(squall_world_frame(world)->loop_count, 1);
    squall_world_destroy(world);
    assert_int_equal(host.live_blocks, 0);
}

int main(void)
{
    test_host_init(&host);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_thunder_cracks_and_rolls_and_far_thunder_rumbles),
        cmocka_unit_test(rain_sounds_like_what_it_falls_on),
        cmocka_unit_test(indoors_rain_comes_from_the_open_door),
        cmocka_unit_test(foliage_that_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
