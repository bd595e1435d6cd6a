/* Live views, which reuse their earlier frames. */
#include "base/maths.h"
#include "base/memory.h"
#include "support/host_gl.h"
#include "support/shots.h"

#include <stdlib.h>

enum { WIDTH = 128, HEIGHT = 72, SETTLING_FRAMES = 16 };
static const double FRAME_SECONDS = 1 / 30.0;

/* Against the sky, and each a third of a pixel wide. */
static const char twigs[] =
    "start: {position: [0, 20, 6]}\n"
    "scenery:\n"
    "  - {shape: box, position: [-3, 20, 0], scale: [0.03, 9, 0.03], rotation: [0, 0, 4], color: black}\n"
    "  - {shape: box, position: [0, 20, 0], scale: [0.03, 9, 0.03], rotation: [0, 0, -20], color: black}\n"
    "  - {shape: box, position: [3, 20, 0], scale: [0.03, 9, 0.03], rotation: [0, 0, 1], color: black}\n";
static const char wall[] =
    "start: {position: [0, 1.7, 6]}\n"
    "scenery: {shape: box, position: [0, 0, -600], scale: [1600, 1600, 1], color: gray}\n"
    "fog: {near: 4000, far: 5000}\n";
static const char tree[] = "start: {position: [0, 6, 7]}\n"
                           "scenery: {mesh: birch}\n";
static host_target screen;

static test_zone open_live(const char *text, const char *weather)
{
    test_zone zone = open_zone(text, "12:00", weather);
    zone.shot = (squall_shot){WIDTH, HEIGHT, SQUALL_QUALITY_MEDIUM, .field_of_view = 60, .history = 1};
    return zone;
}

static test_picture live_frame(const test_zone *zone, const squall_frame *frame)
{
    squall_error error;
    host_target_bind(&screen, zone->shot.width, zone->shot.height, GL_RGBA8);
    if (squall_shot_draw(&zone->shot, zone->renderer, frame, NULL, &error))
        fail_msg("%s", error.message);
    return read_picture(zone->shot.width, zone->shot.height);
}

static test_picture live(const test_zone *zone)
{
    return live_frame(zone, squall_world_frame(zone->world));
}

/* What changes in each frame. */
typedef struct motion {
    double east, seconds;
    float turn;
} motion;

static test_picture run(const test_zone *zone, int frames, motion each)
{
    test_picture last = {0};
    for (int i = 0; i < frames; i++) {
        squall_camera camera = squall_world_frame(zone->world)->camera;
        camera.position.x += each.east;
        squall_world_move_camera(zone->world, camera.position, camera.heading + each.turn, camera.pitch);
        squall_world_update(zone->world, each.seconds);
        last = live(zone);
    }
    return last;
}

static float difference(test_picture a, test_picture b)
{
    return mean_difference(a, b, WHOLE_PICTURE);
}

static bool is_pure(const test_zone *zone)
{
    test_picture picture = live(zone);
    return difference(picture, shoot(zone)) == 0;
}

static test_picture supersampled(test_zone zone)
{
    zone.shot.render_scale = 2;
    return shoot(&zone);
}

/* How far the middle one of three pictures is from halfway between the others. */
static double unsteadiness(const test_picture three[3])
{
    double sum = 0;
    for (int i = 0; i < 3 * three->width * three->height; i++)
        sum += abs(three[0].pixels[i] - 2 * three[1].pixels[i] + three[2].pixels[i]);
    return sum;
}

/* Of a view whose camera creeps. */
static double crawl(const test_zone *zone)
{
    const motion creep = {.east = 0.004, .turn = 0.03F};
    run(zone, SETTLING_FRAMES, creep);
    test_picture pictures[8];
    double sum = 0;
    for (size_t i = 0; i < SQUALL_COUNT(pictures); i++) {
        pictures[i] = run(zone, 1, creep);
        sum += i < 2 ? 0 : unsteadiness(&pictures[i - 2]);
    }
    return sum;
}

static void thin_branches_stop_crawling_and_do_not_fade(void **state)
{
    (void)state;
    for (squall_quality quality = SQUALL_QUALITY_MEDIUM; quality <= SQUALL_QUALITY_HIGH; quality++) {
        test_zone zone = open_live(twigs, "clear");
        zone.shot.quality = quality;
        double with = crawl(&zone);
        test_picture settled = live(&zone), truth = supersampled(zone);
        zone.shot.history = 0;
        assert_between(with / crawl(&zone), 0, 0.3);

        assert_int_equal(squall_renderer_set_scene(zone.renderer, NULL, NULL), SQUALL_OK);
        squall_world_move_camera(zone.world, (squall_point){0, 20, 6}, 0.72F, 0);
        float sky = mean_brightness(shoot(&zone), WHOLE_PICTURE);
        assert_between((sky - mean_brightness(settled, WHOLE_PICTURE)) /
                           (sky - mean_brightness(truth, WHOLE_PICTURE)),
                       0.7, 1.3);
        close_zone(&zone);
    }
}

static void far_rain_does_not_bring_the_crawl_back(void **state)
{
    (void)state;
    test_zone zone = open_live(twigs, "storm");
    squall_frame frame = *squall_world_frame(zone.world);
    frame.batch_count = 0;
    double sums[2] = {0};
    for (zone.shot.history = 0; zone.shot.history < 2; zone.shot.history++) {
        test_picture pictures[2 * SETTLING_FRAMES];
        for (size_t i = 0; i < SQUALL_COUNT(pictures); i++) {
            frame.camera.position.x = 0.01 * (double)i;
            pictures[i] = live_frame(&zone, &frame);
            sums[zone.shot.history] += i < SETTLING_FRAMES ? 0 : unsteadiness(&pictures[i - 2]);
        }
    }
    assert_between(sums[1] / sums[0], 0, 0.5);
    close_zone(&zone);
}

/* With the same edge filter as a capture, which leaves the history as the only difference. */
static test_zone open_unfiltered(const char *text, const char *weather)
{
    test_zone zone = open_live(text, weather);
    zone.shot.render_scale = 1.5F;
    return zone;
}

static void a_passing_tree_leaves_no_trail_on_the_sky(void **state)
{
    (void)state;
    test_zone zone = open_unfiltered(tree, "clear");
    test_picture picture = run(&zone, SETTLING_FRAMES, (motion){.east = 0.3}), pure = shoot(&zone);
    const test_region passed = {0.45F, 0, 0.7F, 0.5F}, crown = {0, 0, 0.3F, 0.5F};
    assert_between(mean_difference(picture, pure, passed), 0, 0.0005);
    assert_between(mean_difference(picture, pure, crown), 0.001, 0.03);
    close_zone(&zone);
}

static void turning_sails_and_a_tossing_boat_do_not_smear(void **state)
{
    (void)state;
    const char *zones[] = {"start: {position: [0, 10, 15]}\nscenery: windmill\n",
                           "terrain: none\nstart: {position: [0, 6, 5]}\nwater: {size: 900, swell: 6}\n"
                           "scenery: {mesh: fence, position: [0, 1, 0], scale: [2, 9, 2], floats: true}\n"};
    for (size_t i = 0; i < SQUALL_COUNT(zones); i++) {
        test_zone zone = open_live(zones[i], "clear");
        squall_world_set_wind(zone.world, &(squall_vec3){15, 0, 0}, 0);
        test_picture followed = run(&zone, SETTLING_FRAMES / 2, (motion){.seconds = FRAME_SECONDS}),
                     truth = supersampled(zone);
        const test_region above_the_sea = {0, 0, 1, 0.45F};
        assert_between(mean_difference(followed, truth, above_the_sea) /
                           mean_difference(shoot(&zone), truth, above_the_sea),
                       0, 1.5);
        close_zone(&zone);
    }
}

static void leaves_in_a_gale_are_as_true_as_with_no_history(void **state)
{
    (void)state;
    test_zone zone = open_live(tree, "clear");
    zone.shot.field_of_view = 20;
    squall_world_set_wind(zone.world, &(squall_vec3){20, 0, 0}, 0);
    test_picture picture = run(&zone, SETTLING_FRAMES, (motion){.seconds = FRAME_SECONDS});
    test_picture truth = supersampled(zone);
    assert_between(difference(picture, truth) / difference(shoot(&zone), truth), 0, 1.1);
    close_zone(&zone);
}

static void rain_snow_sparks_and_bolts_neither_smear_nor_vanish(void **state)
{
    (void)state;
    static const char *const weathers[] = {"rain", "snow", "clear"};
    for (size_t i = 0; i < SQUALL_COUNT(weathers); i++) {
        test_zone zone = open_unfiltered(wall, weathers[i]);
        squall_spawn_desc sparks = squall_spawn_desc_default();
        sparks.emitter = "sparks";
        sparks.position = (squall_point){0, 1.5, 4.5};
        assert_int_equal(squall_world_spawn(zone.world, &sparks, &(squall_emitter_id){0}), SQUALL_OK);
        run(&zone, SETTLING_FRAMES / 2, (motion){.seconds = FRAME_SECONDS});

        squall_frame frame = *squall_world_frame(zone.world);
        frame.bolt = (squall_bolt){1, 7, {60, 300, -300}, {40, 0, -300}};
        test_picture picture = live_frame(&zone, &frame), pure = shoot_frame(&zone, &frame);
        frame.batch_count = 0;
        frame.bolt.alpha = 0;
        assert_between(difference(picture, pure) / difference(pure, shoot_frame(&zone, &frame)), 0, 0.2);
        close_zone(&zone);
    }
}

static void a_flash_lights_its_own_frame_and_no_later_one(void **state)
{
    (void)state;
    test_zone zone = open_zone(tree, "23:00", "cloudy");
    zone.shot = (squall_shot){WIDTH, HEIGHT, SQUALL_QUALITY_MEDIUM, .render_scale = 1.5F, .history = 1};
    const test_region crown = {0.4F, 0.2F, 0.6F, 0.5F};
    float dark = mean_brightness(run(&zone, SETTLING_FRAMES / 2, (motion){0}), crown);
    squall_frame frame = *squall_world_frame(zone.world);
    frame.flash = 1;
    frame.bolt.top = (squall_point){0, 500, 500};
    float gain = mean_brightness(shoot_frame(&zone, &frame), crown) - dark;
    assert_between(gain, 0.05, 1);
    assert_near(mean_brightness(live_frame(&zone, &frame), crown), dark + gain, 0.05 * gain);
    assert_near(mean_brightness(live(&zone), crown), dark, 0.05 * gain);
    close_zone(&zone);
}

static void a_history_is_dropped_at_a_cut_and_with_a_new_id_size_quality_or_scene(void **state)
{
    (void)state;
    test_zone zone = open_live(twigs, "clear");
    assert_true(is_pure(&zone) && !is_pure(&zone));
    zone.shot.cut = true;
    assert_true(is_pure(&zone));
    zone.shot.cut = false;
    assert_false(is_pure(&zone));
    zone.shot.history = UINT64_MAX;
    assert_true(is_pure(&zone) && !is_pure(&zone));
    zone.shot.width++;
    assert_true(is_pure(&zone) && !is_pure(&zone));
    assert_int_equal(squall_renderer_update_scene(zone.renderer, zone.scene, NULL), SQUALL_OK);
    assert_true(is_pure(&zone) && !is_pure(&zone));
    zone.shot.quality = SQUALL_QUALITY_LOW;
    assert_true(is_pure(&zone) && is_pure(&zone));
    zone.shot.quality = SQUALL_QUALITY_MEDIUM;
    assert_true(is_pure(&zone) && !is_pure(&zone));
    zone.shot.history = 0;
    assert_true(is_pure(&zone) && is_pure(&zone));
    close_zone(&zone);
}

static void each_live_view_keeps_its_own_history_and_a_capture_has_none(void **state)
{
    (void)state;
    test_zone zone = open_live(twigs, "clear");
    test_picture pure = shoot(&zone), alone = run(&zone, 3, (motion){0}), among_others = {0};
    squall_frame elsewhere = *squall_world_frame(zone.world);
    elsewhere.camera.heading = 10;
    zone.shot.history = 2;
    for (int i = 0; i < 3; i++) {
        among_others = live(&zone);
        assert_near(difference(shoot(&zone), pure), 0, 0);
        for (test_zone other = zone; ++other.shot.history < 2 + SQUALL_MAX_HISTORIES;) {
            other.shot.width = WIDTH / 2;
            live_frame(&other, &elsewhere);
        }
    }
    assert_true(difference(alone, pure) > 0);
    assert_near(difference(alone, among_others), 0, 0);

    /* One view too many takes the place of the one that has waited longest. */
    zone.shot.history = 2 + SQUALL_MAX_HISTORIES;
    assert_true(is_pure(&zone));
    zone.shot.history = 3;
    zone.shot.width = WIDTH / 2;
    assert_false(is_pure(&zone));
    zone.shot.history = 2;
    zone.shot.width = WIDTH;
    assert_true(is_pure(&zone));
    close_zone(&zone);
}

static void lines_stand_still_while_the_scenery_is_jittered(void **state)
{
    (void)state;
    test_zone zone = open_live(wall, "clear");
    const squall_line lines[] = {{{-3, 1, 0}, {3, 2, 0}, {1, 0, 0}, false},
                                 {{-3, 3, 0}, {3, 4, 0}, {0, 1, 0}, true}};
    zone.shot.lines = lines;
    zone.shot.line_count = SQUALL_COUNT(lines);
    test_picture second = run(&zone, 2, (motion){0}), fourth = run(&zone, 2, (motion){0});
    int covered = 0;
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i += 3) {
        bool is_line = abs(second.pixels[i] - second.pixels[i + 1]) > 100;
        assert_int_equal(is_line, abs(fourth.pixels[i] - fourth.pixels[i + 1]) > 100);
        covered += is_line;
    }
    assert_between(covered, 100, 150);
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thin_branches_stop_crawling_and_do_not_fade),
        cmocka_unit_test(far_rain_does_not_bring_the_crawl_back),
        cmocka_unit_test(a_passing_tree_leaves_no_trail_on_the_sky),
        cmocka_unit_test(turning_sails_and_a_tossing_boat_do_not_smear),
        cmocka_unit_test(leaves_in_a_gale_are_as_true_as_with_no_history),
        cmocka_unit_test(rain_snow_sparks_and_bolts_neither_smear_nor_vanish),
        cmocka_unit_test(a_flash_lights_its_own_frame_and_no_later_one),
        cmocka_unit_test(a_history_is_dropped_at_a_cut_and_with_a_new_id_size_quality_or_scene),
        cmocka_unit_test(each_live_view_keeps_its_own_history_and_a_capture_has_none),
        cmocka_unit_test(lines_stand_still_while_the_scenery_is_jittered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
