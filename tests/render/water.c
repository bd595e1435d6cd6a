/* Water: its look, its waves, and its order among particles and glass. */
#include "support/shots.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

static const char *const POND =
    "terrain: {position: [0, -3, 0], color: '#c0b090'}\n"
    "start: {position: [0, 1.5, 14], pitch: -8}\n"
    "scenery: [{shape: box, position: [0, 2, -10], size: [5, 10, 1], color: '#ff2010'}]\n"
    "water: [{position: [0, 0, 0], size: [200, 200], fog_color: '#104060', fog_far: 10}]\n";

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

/* ---- Waves ---- */

static float redness(test_picture picture, test_region region)
{
    squall_color color = mean_color(picture, region);
    return color.r - color.g;
}

static void set_wind(const test_zone *zone, float speed)
{
    assert_int_equal(squall_world_set_wind(zone->world, &(squall_vec3){speed, 0, 0}, 0), SQUALL_OK);
}

/* A post stands in surf, and another in deep water. */
static void the_waves_that_are_drawn_are_those_that_a_sample_reports(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("terrain: {rotation: [0, 0, 5], size: [900, 0, 900]}\nwater: {size: 20000, opacity: 1}\n"
                  "scenery:\n- {position: [-50, 0, 0], size: [0.5, 12, 0.02], color: red, glow: 1}\n"
                  "- {position: [-400, 0, 0], size: [0.5, 12, 0.02], color: red, glow: 1}",
                  "12:00", "clear");
    set_wind(&zone, 14);
    double farthest = 0;
    for (int i = 0; i < 8; i++) {
        double x = i % 2 ? -50 : -400;
        squall_sample sample;
        squall_world_simulate(zone.world, 0.8);
        squall_world_sample(zone.world, (squall_point){x, 0, 0}, &sample);
        squall_world_move_camera(zone.world, (squall_point){x, sample.water_height + 2, 2}, 0, -45);
        test_picture picture = shoot(&zone);
        assert_between(redness(picture, region_at(&zone, x, sample.water_height + 0.2, 0)), 0.4, 1);
        assert_between(redness(picture, region_at(&zone, x, sample.water_height - 0.3, 0)), -1, 0.25);
        farthest = fmax(farthest, fabsf(sample.water_height));
    }
    assert_true(farthest > 0.6);
    close_zone(&zone);
}

static float share_of_white(test_picture picture)
{
    int count = picture.width * picture.height, white = 0;
    for (int i = 0; i < count; i++)
        white += picture.pixels[3 * i] > 130;
    return (float)white / (float)count;
}

static void foam_comes_with_a_gale_and_at_the_shore(void **state)
{
    (void)state;
    test_zone zone = open_zone(
        "terrain: {rotation: [0, 0, 5], size: [4000, 0, 4000], color: '#101010'}\nwater: {size: 20000}",
        "09:00", "clear");
    const struct {
        float x, height, wind, least, most;
    } tries[] = {{-1500, 80, 3, 0, 0.002F},
                 {-1500, 80, 20, 0.02F, 0.3F},
                 {-5, 15, 0, 0, 0.002F},
                 {-5, 15, 8, 0.02F, 0.6F}};
    for (size_t i = 0; i < SQUALL_COUNT(tries); i++) {
        set_wind(&zone, tries[i].wind);
        squall_world_move_camera(zone.world, (squall_point){tries[i].x, tries[i].height, 0}, 0, -75);
        assert_between(share_of_white(shoot(&zone)), tries[i].least, tries[i].most);
    }
    close_zone(&zone);
}

static void far_water_lies_in_level_bands_and_not_in_upright_bars(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("terrain: none\nwater: {size: 20000}\nstart: {position: [0, 14, 0], heading: 200}", "12:00",
                  "cloudy");
    zone.shot.width = 320;
    zone.shot.height = 180;
    for (int wind = 1; wind < 10; wind += 4) {
        set_wind(&zone, (float)wind);
        test_picture picture = shoot(&zone);
        int across = 0, down = 0;
        for (int i = 93 * 320; i < 99 * 320; i++) {
            across += i % 320 ? abs(picture.pixels[3 * i] - picture.pixels[3 * (i - 1)]) : 0;
            down += abs(picture.pixels[3 * i] - picture.pixels[3 * (i + 320)]);
        }
        assert_true(across < down);
    }
    close_zone(&zone);
}

static void the_surface_crosses_the_lens_as_a_line_between_air_and_water(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("terrain: {position: [0, -4, 0], color: red}\nwater: {size: 200, opacity: 1, fog_far: 2}",
                  "12:00", "clear");
    const test_region top = {0, 0, 1, 0.08F}, bottom = {0, 0.92F, 1, 1};
    squall_world_move_camera(zone.world, (squall_point){0, 0.3, 0}, 0, 0);
    test_picture air = shoot(&zone);
    squall_world_move_camera(zone.world, (squall_point){0, -0.1, 0}, 0, 0);
    test_picture water = shoot(&zone);
    float last = mean_brightness(water, WHOLE_PICTURE);
    for (int centimetres = -8; centimetres <= 8; centimetres += 2) {
        squall_world_move_camera(zone.world, (squall_point){0, centimetres / 100.0, 0}, 0, 0);
        test_picture picture = shoot(&zone);
        assert_between(redness(picture, bottom), -1, 0);
        assert_near(mean_brightness(picture, WHOLE_PICTURE), last, 0.13);
        last = mean_brightness(picture, WHOLE_PICTURE);
        if (abs(centimetres) <= 2)
            assert_between(mean_difference(picture, air, top) + mean_difference(picture, water, bottom), 0,
                           0.03);
    }
    close_zone(&zone);
}

/* ---- Particles, glass and water ---- */

#define RED_PARTICLES "{rate: 20, life: 2, prewarm: true, size: 1.5, color: red}"
#define RED_GLASS "size: [2, 0.01, 2], color: red, transmission: 1, roughness: 0, casts_shadows: false"

/* What a thing adds to the redness where a place shows in a zone. */
static float redness_added(const char *text, const char *thing, squall_point place, squall_quality quality)
{
    float red[2];
    for (int with = 0; with < 2; with++) {
        char whole[1024];
        squall_format(whole, sizeof whole, "%s\n%s", text, with ? thing : "");
        test_zone zone = open_zone(whole, "12:00", "clear");
        zone.shot.quality = quality;
        set_wind(&zone, 0);
        squall_world_simulate(zone.world, 0.1);
        red[with] = redness(shoot(&zone), region_at(&zone, place.x, place.y, place.z));
        close_zone(&zone);
    }
    return red[1] - red[0];
}

static void particles_and_glass_under_water_fade_with_depth(void **state)
{
    (void)state;
    const char *pool = "terrain: {position: [0, -40, 0]}\nwater: {size: 60, opacity: 0.3}\nstart: {position: "
                       "[0, 4, 0], pitch: -89}";
    const struct {
        const char *thing;
        float least, most;
    } tries[] = {
        {"emitters: {emitter: " RED_PARTICLES ", position: [0, -0.7, 0]}", 0.4F, 2},
        {"emitters: {emitter: " RED_PARTICLES ", position: [0, -15, 0]}", -0.05F, 0.1F},
        {"scenery: {position: [0, -0.5, 0], " RED_GLASS "}", 0.05F, 2},
        {"scenery: {position: [0, -20, 0], " RED_GLASS "}", -0.02F, 0.02F},
    };
    for (size_t i = 0; i < SQUALL_COUNT(tries); i++)
        assert_between(redness_added(pool, tries[i].thing, (squall_point){0}, SQUALL_QUALITY_LOW),
                       tries[i].least, tries[i].most);
    const char *lidded = "terrain: {position: [0, -40, 0]}\nwater: {size: 60, opacity: 0.3}\nstart: "
                         "{position: [0, 4, 0], pitch: -89}\n"
                         "scenery: {position: [0, -0.3, 0], size: [9, 0.1, 9]}";
    assert_near(redness_added(lidded, tries[0].thing, (squall_point){0}, SQUALL_QUALITY_LOW), 0, 0.01);
    /* The mirror does not see what is under water, and the camera still must. */
    assert_between(redness_added(pool, tries[2].thing, (squall_point){0}, SQUALL_QUALITY_MEDIUM), 0.05, 2);
}

static void glass_tints_the_particles_behind_it_and_no_others(void **state)
{
    (void)state;
    const char *pane = "terrain: {position: [0, -9, 0], color: black}\nstart: {position: [0, 4, 0], pitch: "
                       "-89}\nscenery: {" RED_GLASS "}";
    for (int y = -1; y <= 1; y += 2) {
        char smoke[200];
        squall_format(smoke, sizeof smoke,
                      "emitters: {emitter: {rate: 20, life: 2, prewarm: true, size: 1, color: white}, "
                      "position: [0, %d, 0]}",
                      y);
        assert_between(redness_added(pane, smoke, (squall_point){0}, SQUALL_QUALITY_LOW), y < 0 ? 0.4 : -0.2,
                       y < 0 ? 1 : 0.05);
    }
}

static void water_mirrors_particles_unless_a_wall_hides_them(void **state)
{
    (void)state;
    const char *pond = "terrain: {position: [0, -3, 0]}\nwater: {size: 100}\nstart: {position: [0, 1.2, 0]}";
    const char *fire = "emitters: {emitter: " RED_PARTICLES ", position: [0, 1.5, -12]}";
    const char *walled = "terrain: {position: [0, -3, 0]}\nwater: {size: 100}\nstart: {position: [0, 1.2, "
                         "0]}\nscenery: {position: [0, 0, -9], size: [9, 9, 1]}";
    for (squall_quality quality = SQUALL_QUALITY_LOW; quality <= SQUALL_QUALITY_MEDIUM; quality++) {
        assert_between(redness_added(pond, fire, (squall_point){0, -1.5, -12}, quality), 0.15, 1);
        assert_near(redness_added(walled, fire, (squall_point){0, -1.5, -12}, quality), 0, 0.01);
    }
}

static void from_medium_up_a_pond_over_a_sea_mirrors_what_is_above_the_screen(void **state)
{
    (void)state;
    const char *pond =
        "terrain: {position: [0, -3, 0]}\nwater: [{size: 60}, {position: [0, -9, 0], size: 900, fetch: 0}]\n"
        "start: {position: [0, 1.5, 0], pitch: -35}";
    const char *ball = "scenery: {shape: sphere, position: [0, 4, -20], size: 4, color: red, glow: 1}";
    assert_between(redness_added(pond, ball, (squall_point){0, -4, -20}, SQUALL_QUALITY_MEDIUM), 0.15, 1);
}

static void rivers_and_outlines_are_drawn_in_their_own_shapes(void **state)
{
    (void)state;
    test_zone zone = open_zone(
        "terrain: {size: [100, 0, 100], color: '#c04020'}\nstart: {position: [0, 40, 0], pitch: -89}\n"
        "paths: {river: true, width: 8, depth: 6, points: [[-30, 0, -12], [30, -1, -12]]}\n"
        "water:\n- {position: [-20, 4, 0], fetch: 0, opacity: 1, outline: [[0, 0], [18, 0], [0, 18]]}\n"
        "- {position: [2, 4, 0], swell: 0.2, opacity: 1, outline: [[0, 0], [18, 0], [0, 18]]}\n",
        "12:00", "clear");
    test_picture picture = shoot(&zone);
    const double places[][4] = {{0, -0.5, -12, true}, {0, 0, -4, false}, {-15, 4, 5, true},
                                {-6, 4, 14, false},   {7, 4, 5, true},   {16, 4, 14, false}};
    for (size_t i = 0; i < SQUALL_COUNT(places); i++) {
        squall_color color = mean_color(picture, region_at(&zone, places[i][0], places[i][1], places[i][2]));
        assert_int_equal(color.b > color.r, places[i][3] > 0);
    }
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(water_mirrors_the_shore),
        cmocka_unit_test(water_darkens_with_depth_and_meets_the_bank_softly),
        cmocka_unit_test(at_night_water_mirrors_a_deep_blue_sky),
        cmocka_unit_test(water_glitters_only_under_a_sun_that_shows),
        cmocka_unit_test(rivers_and_outlines_are_drawn_in_their_own_shapes),
        cmocka_unit_test(a_picture_on_water_scrolls),
        cmocka_unit_test(under_water_its_fog_hides_the_distance_and_the_surface_is_bright),
        cmocka_unit_test(the_waves_that_are_drawn_are_those_that_a_sample_reports),
        cmocka_unit_test(foam_comes_with_a_gale_and_at_the_shore),
        cmocka_unit_test(far_water_lies_in_level_bands_and_not_in_upright_bars),
        cmocka_unit_test(the_surface_crosses_the_lens_as_a_line_between_air_and_water),
        cmocka_unit_test(particles_and_glass_under_water_fade_with_depth),
        cmocka_unit_test(glass_tints_the_particles_behind_it_and_no_others),
        cmocka_unit_test(water_mirrors_particles_unless_a_wall_hides_them),
        cmocka_unit_test(from_medium_up_a_pond_over_a_sea_mirrors_what_is_above_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
