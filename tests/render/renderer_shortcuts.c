/* Work that the renderer spares itself, and that must not show. */
#include "support/host_gl.h"
#include "support/shots.h"

#include <stdio.h>
#include <string.h>

static host_target screen;

static test_picture live_frame(const test_zone *zone, const squall_frame *frame)
{
    squall_shot shot = zone->shot;
    shot.history = 1;
    host_target_bind(&screen, shot.width, shot.height, GL_RGBA8);
    assert_int_equal(squall_shot_draw(&shot, zone->renderer, frame, NULL, NULL), SQUALL_OK);
    return read_picture(shot.width, shot.height);
}

static test_picture live(const test_zone *zone, int frames)
{
    while (--frames)
        live_frame(zone, squall_world_frame(zone->world));
    return live_frame(zone, squall_world_frame(zone->world));
}

static const squall_pass_counts *counts_of(const test_zone *zone, const char *pass)
{
    const squall_pass_counts *counts = squall_renderer_stats(zone->renderer)->counts;
    while (strcmp(counts->name, pass) != 0)
        counts++;
    return counts;
}

static size_t draws_in(const test_zone *zone, const char *pass)
{
    return counts_of(zone, pass)->draws;
}

static void bloom_is_skipped_in_the_dark_and_is_back_by_the_second_bright_frame(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("suns: []\nstart: {position: [0, 2, 6], heading: 180, pitch: -60}\nscenery:\n"
                  "  - {shape: box, position: [0, 2, -1], size: [40, 20, 0.1], color: '#202020'}\n"
                  "  - {shape: box, position: [0, 2, 0], size: [1, 1, 0.1], color: '#ffa040', glow: 4}",
                  "00:30", "clear");
    test_picture dark = shoot(&zone);
    assert_between(mean_difference(live(&zone, 1), dark, WHOLE_PICTURE), 0, 5e-4);
    size_t in_the_dark = draws_in(&zone, "post");

    squall_world_move_camera(zone.world, (squall_point){0, 2, 6}, 0, 0);
    test_picture second = live(&zone, 2);
    assert_true(draws_in(&zone, "post") > in_the_dark);
    assert_between(mean_difference(second, shoot(&zone), region_at(&zone, 0.9, 2, 0)), 0, 2e-3);
    close_zone(&zone);
}

static void the_clouds_shadows_take_turns_and_catch_up_in_a_world_that_has_stopped(void **state)
{
    (void)state;
    const test_region ground = {0, 0.3F, 1, 1};
    test_zone zone = open_zone("terrain: {size: [8000, 1, 8000]}\nfog: {far: 40000}\n"
                               "start: {position: [0, 500, 0], pitch: -50}\nclock: {speed: 0}\n"
                               "weather: {start: {wind: {speed: 10}, clouds: {layers: "
                               "[{type: cumulus, base: 1200, top: 2000, cover: 0.5}]}}}",
                               "12:00", NULL);
    test_picture before = live(&zone, 2);
    assert_int_equal(squall_world_simulate(zone.world, 15), SQUALL_OK);
    assert_between(mean_difference(live(&zone, 1), before, ground), 0, 2e-3);
    test_picture after = live(&zone, 3);
    assert_between(mean_difference(after, before, ground), 0.01, 1);

    /* Another quality leaves nothing of the maps that these had. */
    zone.shot.quality = SQUALL_QUALITY_MEDIUM;
    shoot(&zone);
    zone.shot.quality = SQUALL_QUALITY_LOW;
    assert_between(mean_difference(after, shoot(&zone), ground), 0, 2e-3);
    close_zone(&zone);
}

static void the_haze_waits_for_its_turn_only_while_its_change_cannot_be_seen(void **state)
{
    (void)state;
    test_zone zone = open_zone("terrain: none\nstart: {pitch: 10}", "12:00", "fog");
    squall_frame frame = *squall_world_frame(zone.world);
    live_frame(&zone, &frame);
    int idle = 0;
    for (int i = 0; i < 8; i++) {
        frame.fog.color.r *= 1.0001F;
        live_frame(&zone, &frame);
        idle += draws_in(&zone, "atmosphere") == 0;
    }
    assert_int_equal(idle, 4);

    const test_region horizon = {0, 0.5F, 1, 0.7F};
    float red = mean_color(live_frame(&zone, &frame), horizon).r;
    for (int i = 0; i < 8; i++) {
        frame.fog.color.r *= 0.9F;
        float now = mean_color(live_frame(&zone, &frame), horizon).r;
        assert_true(now < red - 0.004F);
        red = now;
    }
    close_zone(&zone);
}

static size_t triangles_in(const test_zone *zone, const squall_frame *frame)
{
    shoot_frame(zone, frame);
    shoot_frame(zone, frame); /* The first drew the shadows too. */
    return squall_renderer_stats(zone->renderer)->triangles;
}

static void murk_coarsens_meshes_at_low_alone(void **state)
{
    (void)state;
    test_zone zone = open_zone("terrain: none\nsuns: []\nscenery: [{mesh: oak, position: [0, 0, -14]},"
                               " {mesh: oak, position: [0, 0, -45]}]",
                               "12:00", "clear");
    squall_frame clear = *squall_world_frame(zone.world), murky = clear;
    murky.fog.murk = 1;
    assert_true(triangles_in(&zone, &murky) < triangles_in(&zone, &clear));
    zone.shot.quality = SQUALL_QUALITY_MEDIUM;
    assert_int_equal(triangles_in(&zone, &murky), triangles_in(&zone, &clear));
    close_zone(&zone);
}

static void a_deck_looks_the_same_when_murk_ends_the_march_toward_the_sun(void **state)
{
    (void)state;
    test_zone zone = open_zone("terrain: none\nstart: {pitch: 40}", "12:00", "rain");
    zone.shot.quality = SQUALL_QUALITY_MEDIUM;
    zone.shot.count_fetches = true;
    squall_frame frame = *squall_world_frame(zone.world);
    frame.fog.murk = 0.749F;
    test_picture marched = shoot_frame(&zone, &frame);
    double fetches = (double)counts_of(&zone, "sky")->fetches;
    frame.fog.murk = 0.751F;
    assert_between(mean_difference(shoot_frame(&zone, &frame), marched, WHOLE_PICTURE), 0, 2e-3);
    assert_between((double)counts_of(&zone, "sky")->fetches / fetches, 0.1, 0.75);
    close_zone(&zone);
}

static void a_lamp_lights_the_same_alone_and_beside_a_black_one(void **state)
{
    (void)state;
#define LAMP                                                                                         \
    "start: {position: [0, 2, 5], pitch: -25}\nlights:\n  - {position: [0, 1, 0], range: 6, color: " \
    "orange}\n"
    test_picture alone = picture_of_zone(LAMP, "00:30", "clear");
    test_picture beside =
        picture_of_zone(LAMP "  - {position: [0, 1, 0], range: 6, color: '#010101'}", "00:30", "clear");
    assert_true(mean_color(alone, (test_region){0.4F, 0.4F, 0.6F, 0.6F}).r > 0.15F);
    assert_between(mean_difference(alone, beside, WHOLE_PICTURE), 0, 1e-3);
}

static test_picture two_chimneys(const char *second, size_t *draws)
{
    char text[512];
    snprintf(text, sizeof text,
             "start: {position: [0, 3, 9]}\nemitters:\n  - {position: [0, 0, 0], emitter: {extends: smoke}}\n"
             "  - {position: [1, 0, 0], emitter: {extends: smoke, %s}}",
             second);
    test_zone zone = open_zone(text, "12:00", "clear");
    test_picture picture = shoot(&zone);
    *draws = draws_in(&zone, "effects");
    close_zone(&zone);
    return picture;
}

static void smokes_that_look_alike_are_one_draw(void **state)
{
    (void)state;
    size_t together = 0, apart = 0;
    test_picture one = two_chimneys("soft: 0.5", &together), many = two_chimneys("soft: 0.5001", &apart);
    assert_true(apart > together + 10);
    assert_between(mean_difference(one, many, WHOLE_PICTURE), 0, 1e-4);
}

static void lows_tone_curve_is_within_a_level_of_mediums(void **state)
{
    (void)state;
    const test_region middle = {0.4F, 0.4F, 0.6F, 0.6F};
    float darker = 0;
    static const char *const colors[] = {"#0a1420", "#305078", "#ffd0a0"};
    for (size_t i = 0; i < sizeof colors / sizeof *colors; i++) {
        char text[256];
        snprintf(text, sizeof text, "outdoors: false\nterrain: none\nfog: {color: '%s'}", colors[i]);
        test_zone zone = open_zone(text, "12:00", "clear");
        squall_color low = mean_color(shoot(&zone), middle);
        zone.shot.quality = SQUALL_QUALITY_MEDIUM;
        squall_color medium = mean_color(shoot(&zone), middle);
        assert_true(medium.g > darker + 0.03F);
        darker = medium.g;
        assert_between(low.r - medium.r, -1.0 / 255, 1.0 / 255);
        assert_between(low.g - medium.g, -1.0 / 255, 1.0 / 255);
        assert_between(low.b - medium.b, -1.0 / 255, 1.0 / 255);
        close_zone(&zone);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bloom_is_skipped_in_the_dark_and_is_back_by_the_second_bright_frame),
        cmocka_unit_test(the_clouds_shadows_take_turns_and_catch_up_in_a_world_that_has_stopped),
        cmocka_unit_test(the_haze_waits_for_its_turn_only_while_its_change_cannot_be_seen),
        cmocka_unit_test(murk_coarsens_meshes_at_low_alone),
        cmocka_unit_test(a_deck_looks_the_same_when_murk_ends_the_march_toward_the_sun),
        cmocka_unit_test(a_lamp_lights_the_same_alone_and_beside_a_black_one),
        cmocka_unit_test(smokes_that_look_alike_are_one_draw),
        cmocka_unit_test(lows_tone_curve_is_within_a_level_of_mediums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
