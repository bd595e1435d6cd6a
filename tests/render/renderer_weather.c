/* The marks that weather leaves on the renderer's scenery, and its water. */
#include "support/shots.h"

#include "base/maths.h"
#include "base/text.h"

/* From west to east: a roof, open ground, a catch plane, and a roof that lets rain through. */
static const char *const SHELTERS =
    "terrain: {color: '#808080'}\n"
    "start: {position: [0, 2.5, 13], pitch: -12}\n"
    "catch_planes: [{position: [3, 3, 0], size: [4, 6]}]\n"
    "scenery:\n"
    "  - {shape: box, position: [-8, 3, 0], size: [5, 0.02, 6], rotation: [0, 0, 15]}\n"
    "  - {shape: box, position: [9, 3, 0], size: [5, 0.02, 6], catch_rain: false}\n";

static const char *const POND =
    "terrain: {position: [0, -3, 0], color: '#c0b090'}\n"
    "start: {position: [0, 1.5, 14], pitch: -8}\n"
    "scenery: [{shape: box, position: [0, 2, -10], size: [5, 10, 1], color: '#ff2010'}]\n"
    "water: [{position: [0, 0, 0], size: [200, 200], fog_color: '#104060', fog_far: 10}]\n";

static void check_only_exposed_ground_changes(const test_zone *zone, const squall_frame *marked, float least,
                                              float most)
{
    test_picture before = shoot(zone);
    test_picture after = shoot_frame(zone, marked);
    const struct {
        double x;
        bool exposed;
    } places[] = {{-8, false}, {-2, true}, {3, false}, {9, true}};
    for (int i = 0; i < 4; i++) {
        test_region region = region_at(zone, places[i].x, 0, 0);
        float change = mean_brightness(after, region) - mean_brightness(before, region);
        if (places[i].exposed)
            assert_between(change, least, most);
        else
            assert_near(change, 0, 0.012);
    }
}

static void ground_stays_dry_under_roofs_and_catch_planes(void **state)
{
    (void)state;
    test_zone zone = open_zone(SHELTERS, "12:00", "clear");
    squall_frame wet = *squall_world_frame(zone.world);
    wet.wetness = 0.5F;
    check_only_exposed_ground_changes(&zone, &wet, -0.3F, -0.02F);
    close_zone(&zone);
}

static void cover_that_a_host_adds_leaves_a_dry_patch_that_moves_with_it(void **state)
{
    static const squall_vec3 awning[] = {{-3, 3, -3}, {3, 3, -3}, {0, 3, 4}};
    (void)state;
    test_zone zone = open_zone("terrain: {color: '#808080'}\nstart: {position: [0, 2.5, 13], pitch: -12}",
                               "12:00", "clear");
    test_picture dry = shoot(&zone);
    squall_cover_id cover;
    assert_int_equal(squall_world_add_cover(zone.world, awning, 1, &cover), SQUALL_OK);
    assert_int_equal(squall_world_add_catch_plane(zone.world, (squall_point){8, 3, 0}, 4, 6, NULL),
                     SQUALL_OK);
    for (int at = -8; at <= 0; at += 8) {
        squall_world_move_cover(zone.world, cover, (squall_point){at, 0, 0}, &(squall_vec3){0, 45, 0});
        squall_frame frame = *squall_world_frame(zone.world);
        frame.wetness = 0.5F;
        test_picture wet = shoot_frame(&zone, &frame);
        for (int x = -8; x <= 8; x += 8) {
            test_region region = region_at(&zone, x, 0, 0);
            assert_int_equal(mean_brightness(wet, region) < mean_brightness(dry, region) - 0.015F,
                             x != at && x != 8);
        }
    }
    close_zone(&zone);
}

static void no_water_is_drawn_inside_a_hull(void **state)
{
    static const squall_vec3 hull[] = {{0, -1, 0}, {-6, 1, -4}, {6, 1, -4}, {0, -1, 0}, {6, 1, -4},
                                       {0, 1, 8},  {0, -1, 0},  {0, 1, 8},  {-6, 1, -4}};
    (void)state;
    test_zone zone =
        open_zone("terrain: {position: [0, -3, 0], color: red}\nstart: {position: [0, 12, 6], pitch: -60}\n"
                  "water: [{size: [40, 40], color: blue, opacity: 1}]",
                  "12:00", "clear");
    assert_int_equal(squall_world_add_cover(zone.world, hull, 3, NULL), SQUALL_OK);
    test_picture picture = shoot(&zone);
    squall_color inside = mean_color(picture, region_at(&zone, 0, 0, 0)),
                 beside = mean_color(picture, region_at(&zone, 4, 0, 0));
    assert_true(inside.r > 2 * inside.b && beside.b > beside.r);
    close_zone(&zone);
}

/* A room of thin walls, 8 m by 12, with a doorway in the middle of its north side and a porch beyond. */
static test_zone open_room(const char *in_doorway, const char *time)
{
    char text[1024];
    squall_format(
        text, sizeof text,
        "terrain: {color: '#808080'}\nstart: {position: [0, 1.7, 4], pitch: -5}\nscenery:\n"
        "- {position: [0, 3, -1.5], size: [8, 0.05, 15]}\n- {position: [0, 1.5, 6], size: [8, 3, 0.05]}\n"
        "- {position: [-4, 1.5, 0], size: [0.05, 3, 12]}\n- {position: [4, 1.5, 0], size: [0.05, 3, 12]}\n"
        "- {position: [-2.4, 1.5, -6], size: [3.2, 3, 0.05]}\n- {position: [2.4, 1.5, -6], size: [3.2, 3, "
        "0.05]}\n%s",
        in_doorway);
    return open_zone(text, time, "clear");
}

static void lightning_comes_into_a_room_by_its_door_and_no_other_way(void **state)
{
    (void)state;
    for (int shut = 0; shut <= 1; shut++) {
        test_zone zone = open_room(shut ? "- {position: [0, 1.5, -6], size: [1.7, 3, 0.05]}" : "", "01:00");
        squall_frame frame = *squall_world_frame(zone.world);
        test_picture dark = shoot_frame(&zone, &frame);
        frame.flash = 1;
        frame.bolt.top = (squall_point){0, 500, -500};
        test_picture lit = shoot_frame(&zone, &frame);
        test_region by_door = region_at(&zone, 0, 0, -4.5), by_wall = region_at(&zone, 3.5, 0, -1);
        if (shut)
            assert_between(mean_difference(dark, lit, WHOLE_PICTURE), 0, 0.002);
        else
            assert_true(mean_difference(dark, lit, by_door) >
                        0.05F + 2 * mean_difference(dark, lit, by_wall));
        close_zone(&zone);
    }
}

static void smoke_takes_the_shadow_of_a_far_roof(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("start: {position: [0, 2, 8]}\nsuns: [{name: sun, height: 90, color: red}]\n"
                  "scenery: [{position: [-8.4, 12, 0], size: [20, 0.2, 20]}]\n"
                  "emitters: [{position: [0, 2, 0], emitter: {life: 2, prewarm: true, size: 6, lit: true}}]",
                  "12:00", "clear");
    test_picture picture = shoot(&zone);
    squall_color shaded = mean_color(picture, region_at(&zone, -1.2, 2, 0)),
                 sunlit = mean_color(picture, region_at(&zone, 1.2, 2, 0));
    assert_true(sunlit.r > shaded.r + 0.1F);
    assert_near(sunlit.b, shaded.b, 0.03);
    close_zone(&zone);
}

static void snow_settles_only_where_it_can_fall(void **state)
{
    (void)state;
    test_zone zone = open_zone(SHELTERS, "12:00", "clear");
    squall_frame snowy = *squall_world_frame(zone.world);
    snowy.snow_cover = 1;
    check_only_exposed_ground_changes(&zone, &snowy, 0.15F, 0.7F);
    close_zone(&zone);
}

static void snow_does_not_cling_to_walls(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("start: {position: [0, 4, 6], pitch: -25}\n"
                  "scenery: [{shape: box, position: [0, 1, 0], size: [2, 2, 2], color: '#602010'}]",
                  "12:00", "clear");
    squall_frame snowy = *squall_world_frame(zone.world);
    snowy.snow_cover = 1;
    test_picture picture = shoot_frame(&zone, &snowy);
    assert_between(mean_color(picture, region_at(&zone, 0, 2, 0)).b, 0.7, 1);
    assert_between(mean_color(picture, region_at(&zone, 0, 1, 1)).b, 0, 0.25);
    close_zone(&zone);
}

static void puddles_have_rings_only_while_it_rains(void **state)
{
    (void)state;
    test_zone zone = open_zone("terrain: {color: '#605040'}\nstart: {position: [0, 0.8, 0], pitch: -20}",
                               "12:00", "clear");
    zone.shot.width *= 2;
    zone.shot.height *= 2;
    const test_region near_ground = {0, 0.5F, 1, 1};
    squall_frame frame = *squall_world_frame(zone.world);
    frame.wetness = 1;
    for (int raining = 0; raining < 2; raining++) {
        frame.rain = (float)raining;
        test_picture before = shoot_frame(&zone, &frame);
        frame.seconds += 0.3;
        float change = mean_difference(before, shoot_frame(&zone, &frame), near_ground);
        assert_true(raining ? change > 0.001F : change < 0.0001F);
    }
    close_zone(&zone);
}

static void water_mirrors_the_shore(void **state)
{
    (void)state;
    for (int quality = SQUALL_QUALITY_LOW; quality <= SQUALL_QUALITY_MEDIUM; quality++) {
        test_zone zone = open_zone(POND, "12:00", "clear");
        zone.shot.quality = (squall_quality)quality;
        test_picture picture = shoot(&zone);
        squall_color mirrored = mean_color(picture, region_at(&zone, 0, -2.5, -10));
        squall_color beside = mean_color(picture, region_at(&zone, 8, -2.5, -10));
        assert_true(mirrored.r > mirrored.b && beside.b > beside.r);
        close_zone(&zone);
    }
}

static void water_darkens_with_depth_and_meets_the_bank_softly(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("terrain: none\nstart: {position: [4, 9, 0], pitch: -89}\n"
                  "scenery: [{shape: box, size: [40, 0.001, 40], rotation: [0, 0, -25], color: '#e0d0b0'}]\n"
                  "water: [{position: [0, 0, 0], size: [60, 60]}]",
                  "12:00", "clear");
    test_picture picture = shoot(&zone);
    float red[4];
    const double places[] = {-0.5, 0.1, 2, 9};
    for (int i = 0; i < 4; i++)
        red[i] = mean_color(picture, region_at(&zone, places[i], 0, 0)).r;
    assert_near(red[1], red[0], 0.06);
    assert_true(red[2] < red[1] - 0.08F && red[3] < red[2] - 0.08F);
    close_zone(&zone);
}

static void at_night_water_mirrors_a_deep_blue_sky(void **state)
{
    (void)state;
    test_picture picture = picture_of_zone("terrain: none\nstart: {position: [0, 2, 0]}\n"
                                           "water: [{size: [500, 500], color: '#30a030'}]",
                                           "00:30", "clear");
    squall_color water = mean_color(picture, (test_region){0, 0.56F, 1, 0.66F});
    assert_true(water.b > water.g && water.g > water.r);
    assert_between(water.b, 0.06, 0.4);
}

static void water_glitters_only_under_a_sun_that_shows(void **state)
{
    (void)state;
    test_zone zone = open_zone("terrain: none\nwater: [{size: [500, 500]}]", "17:30", "overcast");
    squall_vec3 sun = squall_world_frame(zone.world)->suns[0]->direction;
    float heading = squall_azimuth(sun), pitch = -squall_degrees(asinf(sun.y));
    const test_region middle = {0.48F, 0.45F, 0.52F, 0.55F}, aside = {0.2F, 0.45F, 0.3F, 0.55F};
    squall_world_move_camera(zone.world, (squall_point){0, 2, 0}, heading, pitch);
    test_picture dull = shoot(&zone);
    squall_world_set_weather(zone.world, "clear", 0);
    test_picture bright = shoot(&zone);
    assert_true(mean_brightness(bright, middle) > mean_brightness(bright, aside) + 0.2);
    assert_near(mean_brightness(dull, middle), mean_brightness(dull, aside), 0.06);
    close_zone(&zone);
}

static void a_picture_on_water_scrolls(void **state)
{
    (void)state;
    test_picture stripes = new_picture(2, 1);
    stripes.pixels[0] = 255;
    save_picture(stripes, "stripes.png");
    test_zone zone = open_zone("terrain: none\nstart: {position: [0, 8, 0], pitch: -89}\n"
                               "water: [{size: [64, 64], color: '#ffffff', texture: stripes.png, tile: 8, "
                               "scroll: [0.25, 0], opacity: 1}]",
                               "09:00", "clear");
    float red[3];
    for (int i = 0; i < 3; i++) {
        red[i] = mean_color(shoot(&zone), region_at(&zone, 2, 0, 0)).r;
        squall_world_simulate(zone.world, 2);
    }
    assert_true(red[0] > red[1] + 0.2F);
    assert_near(red[2], red[0], 0.06);
    close_zone(&zone);
}

static void under_water_its_fog_hides_the_distance_and_the_surface_is_bright(void **state)
{
    (void)state;
    test_zone zone = open_zone(POND, "12:00", "clear");
    squall_world_move_camera(zone.world, (squall_point){0, -1.5, 5}, 0, 0);
    test_picture level = shoot(&zone);
    squall_color hidden = mean_color(level, region_at(&zone, 0, -1.5, -10));
    assert_true(hidden.b > hidden.g && hidden.g > hidden.r);
    assert_near(hidden.r, mean_color(level, region_at(&zone, 6, -1.5, -10)).r, 0.02);

    squall_world_move_camera(zone.world, (squall_point){0, -1.5, 5}, 0, 80);
    assert_true(mean_brightness(shoot(&zone), WHOLE_PICTURE) > 2 * squall_color_luminance(hidden));
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ground_stays_dry_under_roofs_and_catch_planes),
        cmocka_unit_test(cover_that_a_host_adds_leaves_a_dry_patch_that_moves_with_it),
        cmocka_unit_test(no_water_is_drawn_inside_a_hull),
        cmocka_unit_test(lightning_comes_into_a_room_by_its_door_and_no_other_way),
        cmocka_unit_test(smoke_takes_the_shadow_of_a_far_roof),
        cmocka_unit_test(snow_settles_only_where_it_can_fall),
        cmocka_unit_test(snow_does_not_cling_to_walls),
        cmocka_unit_test(puddles_have_rings_only_while_it_rains),
        cmocka_unit_test(water_mirrors_the_shore),
        cmocka_unit_test(water_darkens_with_depth_and_meets_the_bank_softly),
        cmocka_unit_test(at_night_water_mirrors_a_deep_blue_sky),
        cmocka_unit_test(water_glitters_only_under_a_sun_that_shows),
        cmocka_unit_test(a_picture_on_water_scrolls),
        cmocka_unit_test(under_water_its_fog_hides_the_distance_and_the_surface_is_bright),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
