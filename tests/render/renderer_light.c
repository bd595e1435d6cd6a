/* Sun, shadow, sky light and lamps on the renderer's scenery. */
#include "support/shots.h"

#include "base/maths.h"
#include "base/memory.h"

#define GREY_GROUND "terrain: {color: '#909090'}\n"
#define FROM_THE_SOUTH "start: {position: [0, 6, 12], pitch: -26}\n"

static float brightness_at(const test_zone *zone, test_picture picture, double x, double y, double z)
{
    return mean_brightness(picture, region_at(zone, x, y, z));
}

/* The ground where the sun puts the shadow of a place 3 m above the origin. */
static squall_vec3 shadow_of_top(const test_zone *zone)
{
    squall_vec3 sun = squall_world_frame(zone->world)->suns[0]->direction;
    return (squall_vec3){-3 * sun.x / sun.y, 0, -3 * sun.z / sun.y};
}

static void shadows_move_with_the_hour(void **state)
{
    (void)state;
    const char *text =
        GREY_GROUND FROM_THE_SOUTH "scenery: [{shape: sphere, position: [0, 3, 0], size: [2, 2, 2]}]";
    const char *hours[] = {"09:30", "16:00"};
    for (int i = 0; i < 2; i++) {
        test_zone zone = open_zone(text, hours[i], "clear");
        zone.shot.quality = i ? SQUALL_QUALITY_HIGH : SQUALL_QUALITY_LOW;
        squall_vec3 shadow = shadow_of_top(&zone);
        test_picture picture = shoot(&zone);
        assert_true(i ? shadow.x > 2 : shadow.x < -2);
        assert_between(brightness_at(&zone, picture, shadow.x, 0, shadow.z) /
                           brightness_at(&zone, picture, -shadow.x, 0, shadow.z),
                       0.3, 0.8);
        close_zone(&zone);
    }
}

static void scenery_can_cast_no_shadow(void **state)
{
    (void)state;
    test_zone zone =
        open_zone(GREY_GROUND FROM_THE_SOUTH
                  "scenery: [{shape: sphere, position: [0, 3, 0], size: [2, 2, 2], casts_shadows: false}]",
                  "09:30", "clear");
    squall_vec3 shadow = shadow_of_top(&zone);
    test_picture picture = shoot(&zone);
    assert_near(brightness_at(&zone, picture, shadow.x, 0, shadow.z),
                brightness_at(&zone, picture, -shadow.x, 0, shadow.z), 0.06);
    close_zone(&zone);
}

static void every_sun_adds_its_light_and_one_may_be_negative(void **state)
{
    (void)state;
    test_zone zone = open_zone(GREY_GROUND FROM_THE_SOUTH, "12:00", "clear");
    squall_frame frame = *squall_world_frame(zone.world);
    squall_sun green = {.direction = {0, 1, 0}, .light = {0, 0.1F, 0}};
    squall_sun less_blue = {.direction = {0, 1, 0}, .light = {0, 0, -0.15F}};
    squall_sun red = {.direction = {0, 1, 0}, .light = {0.6F, 0, 0}};
    frame.suns = (const squall_sun *[]){&green, &green, &green, &less_blue, &green, &green, &green, &red};
    frame.sun_count = 8;
    frame.ambient = (squall_color){0.2F, 0.2F, 0.2F};
    squall_color ground = mean_color(shoot_frame(&zone, &frame), region_at(&zone, 0, 0, 4));
    assert_near(ground.g, ground.r, 0.05);
    assert_between(ground.b, 0, 0.4 * ground.r);
    close_zone(&zone);
}

static void a_lantern_lights_the_ground_within_its_range(void **state)
{
    (void)state;
    test_zone zone =
        open_zone(GREY_GROUND FROM_THE_SOUTH "lights: [{position: [-4, 1.5, 0], color: '#ffa040', range: 5}]",
                  "00:30", "clear");
    test_picture picture = shoot(&zone);
    squall_color below = mean_color(picture, region_at(&zone, -4, 0, 0));
    squall_color beyond = mean_color(picture, region_at(&zone, 4, 0, 0));
    assert_true(below.r > 2 * beyond.r && below.r > below.b);
    assert_true(beyond.b > beyond.r);
    close_zone(&zone);
}

static void above_low_quality_a_lamp_casts_shadows_unless_what_is_in_the_way_glows(void **state)
{
    (void)state;
    test_zone zone = open_zone(GREY_GROUND FROM_THE_SOUTH
                               "lights: [{position: [0, 2, 0], range: 12, intensity: 3}]\nscenery:\n"
                               "  - {shape: box, position: [-2, 1, 0], size: [0.1, 2, 1]}\n"
                               "  - {shape: box, position: [2, 1, 0], size: [0.1, 2, 1], glow: 0.01}",
                               "00:30", "clear");
    zone.shot.quality = SQUALL_QUALITY_HIGH;
    test_picture picture = shoot(&zone);
    float open = brightness_at(&zone, picture, 0, 0, 4);
    assert_between(brightness_at(&zone, picture, -4, 0, 0), 0, 0.75 * open);
    assert_near(brightness_at(&zone, picture, 4, 0, 0), open, 0.05);
    close_zone(&zone);
}

static void a_spot_light_keeps_to_its_cone(void **state)
{
    (void)state;
    test_zone zone = open_zone(GREY_GROUND FROM_THE_SOUTH
                               "lights: [{type: spot, position: [0, 4, 0], pitch: -90, cone: 25, range: 14}]",
                               "00:30", "clear");
    test_picture picture = shoot(&zone);
    float unlit = brightness_at(&zone, picture, 8, 0, 0);
    assert_true(brightness_at(&zone, picture, 0, 0, 0) > 1.7F * unlit);
    assert_near(brightness_at(&zone, picture, 3.5, 0, 0), unlit, 0.05);
    close_zone(&zone);
}

static void at_night_the_light_under_a_roof_is_warm(void **state)
{
    (void)state;
    test_zone zone =
        open_zone(GREY_GROUND "start: {position: [0, 1.7, 9], pitch: -10}\n"
                              "scenery: [{shape: box, position: [-4, 3, 0], size: [8, 0.1, 10]}]",
                  "00:30", "clear");
    test_picture picture = shoot(&zone);
    squall_color inside = mean_color(picture, region_at(&zone, -4, 0, 1));
    squall_color outside = mean_color(picture, region_at(&zone, 5, 0, 1));
    assert_true(inside.r > inside.b && outside.b > outside.r);
    close_zone(&zone);
}

static void lightning_lights_the_scenery(void **state)
{
    (void)state;
    test_zone zone = open_zone(GREY_GROUND FROM_THE_SOUTH, "00:30", "clear");
    squall_frame frame = *squall_world_frame(zone.world);
    float dark = brightness_at(&zone, shoot_frame(&zone, &frame), 0, 0, 4);
    frame.flash = 1;
    assert_true(brightness_at(&zone, shoot_frame(&zone, &frame), 0, 0, 4) > dark + 0.2F);
    close_zone(&zone);
}

static void what_glows_is_bright_in_the_dark_and_blooms(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("start: {position: [0, 2, 6]}\nscenery:\n"
                  "  - {shape: box, position: [0, 2, -1], size: [20, 10, 0.1], color: '#202020'}\n"
                  "  - {shape: box, position: [0, 2, 0], size: [1, 1, 0.1], color: '#ffa040', glow: 4}",
                  "00:30", "clear");
    test_picture picture = shoot(&zone);
    assert_between(mean_color(picture, region_at(&zone, 0, 2, 0)).r, 0.95, 1);
    assert_true(brightness_at(&zone, picture, 0.9, 2, 0) > brightness_at(&zone, picture, 5, 2, 0) + 0.05F);
    close_zone(&zone);
}

static void a_look_grades_the_picture(void **state)
{
    (void)state;
    scratch_text("invert.cube", "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n");
    test_zone zone = open_zone("terrain: {color: '#a06040'}\n" FROM_THE_SOUTH "look: {lut: invert.cube}",
                               "12:00", "clear");
    squall_frame frame = *squall_world_frame(zone.world);
    const squall_look *looks[] = {NULL,
                                  frame.look,
                                  &(squall_look){-1, 6500, 1, .contrast = 1},
                                  &(squall_look){0, 4000, 1, .contrast = 1},
                                  &(squall_look){0, 6500, 0, .contrast = 1},
                                  &(squall_look){0, 6500, 1, .contrast = 1.5F}};
    squall_color seen[SQUALL_COUNT(looks)];
    for (size_t i = 0; i < SQUALL_COUNT(looks); i++) {
        frame.look = looks[i];
        seen[i] = mean_color(shoot_frame(&zone, &frame), region_at(&zone, 0, 0, 0));
    }
    assert_near(seen[1].r, 1 - seen[0].r, 0.01);
    assert_between(seen[2].r / seen[0].r, 0.6, 0.85);
    assert_true(seen[3].b > seen[0].b + 0.04F && seen[3].r < seen[0].r - 0.02F);
    assert_near(seen[4].r, seen[4].b, 0.01);
    assert_true(seen[5].r - seen[5].b > 1.25F * (seen[0].r - seen[0].b));
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_move_with_the_hour),
        cmocka_unit_test(scenery_can_cast_no_shadow),
        cmocka_unit_test(every_sun_adds_its_light_and_one_may_be_negative),
        cmocka_unit_test(a_lantern_lights_the_ground_within_its_range),
        cmocka_unit_test(above_low_quality_a_lamp_casts_shadows_unless_what_is_in_the_way_glows),
        cmocka_unit_test(a_spot_light_keeps_to_its_cone),

        cmocka_unit_test(at_night_the_light_under_a_roof_is_warm),
        cmocka_unit_test(a_look_grades_the_picture),
        cmocka_unit_test(lightning_lights_the_scenery),
        cmocka_unit_test(what_glows_is_bright_in_the_dark_and_blooms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
