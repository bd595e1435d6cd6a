/* What the renderer draws of meshes and terrain, and the promises that hold for every picture. */
#include "base/gusts.h"
#include "support/shots.h"

#include "base/maths.h"
#include "base/text.h"

#include <GL/glcorearb.h>
#include <string.h>

#define FACING_THE_ORIGIN "start: {position: [0, 2, 6]}\n"

static const char *const HAMLET =
    "start: {position: [0, 2, 14]}\n"
    "clock: {speed: 72}\n"
    "terrain: {materials: [{texture: grass, normal_map: grass_normal, tile: 3}]}\n"
    "scenery: [{mesh: cottage, position: [-5, 0, 0]}, {mesh: oak, position: [6, 0, 0]}]\n"
    "scatter: [{mesh: meadow_grass, density: 0.5, area: {radius: 15}, draw_range: 30}]\n"
    "water: [{position: [3, 0.2, 8], size: [4, 4]}]\n"
    "lights: [{position: [0, 2, 4], range: 6}]\n";

static bool is_mostly(float channel, squall_color color)
{
    return channel > 0.6F * (color.r + color.g + color.b);
}

static void write_squares(const char *name, const char *first_node, const char *second_node)
{
    char text[512];
    scratch_text("squares.mtl", "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0\n");
    squall_format(text, sizeof text,
                  "mtllib squares.mtl\nv -1 1 0\nv 1 1 0\nv 1 3 0\nv -1 3 0\n"
                  "o %s\nusemtl red\nf 1 2 3 4\no %s\nusemtl green\nf 1 2 3 4\n",
                  first_node, second_node);
    scratch_text(name, text);
}

static squall_color middle_of(test_picture picture)
{
    return mean_color(picture, (test_region){0.495F, 0.49F, 0.505F, 0.51F});
}

static void lit_nodes_show_by_night_and_daylit_ones_by_day(void **state)
{
    (void)state;
    write_squares("window.obj", "lit", "daylit");
    const char *text = FACING_THE_ORIGIN "scenery: [{mesh: window.obj}]";
    squall_color night = middle_of(picture_of_zone(text, "23:00", "clear"));
    squall_color day = middle_of(picture_of_zone(text, "12:00", "clear"));
    assert_true(is_mostly(night.r, night) && is_mostly(day.g, day));
}

static void a_far_model_shows_its_coarser_level(void **state)
{
    (void)state;
    write_squares("levels.obj", "lod0", "lod1");
    squall_color near =
        middle_of(picture_of_zone("start: {position: [0, 2, 2]}\nscenery: [{mesh: levels.obj}]", NULL, NULL));
    squall_color far = middle_of(
        picture_of_zone("start: {position: [0, 2, 25]}\nscenery: [{mesh: levels.obj}]", NULL, NULL));
    assert_true(is_mostly(near.r, near) && is_mostly(far.g, far));
}

static void a_mirrored_model_keeps_its_front(void **state)
{
    (void)state;
    write_squares("mirror.obj", "lit", "daylit");
    test_picture plain = picture_of_zone(FACING_THE_ORIGIN "scenery: [{mesh: mirror.obj}]", NULL, NULL);
    test_picture mirrored =
        picture_of_zone(FACING_THE_ORIGIN "scenery: [{mesh: mirror.obj, scale: [-1, 1, 1]}]", NULL, NULL);
    assert_near(mean_difference(plain, mirrored, WHOLE_PICTURE), 0, 0.001);
}

static void scenery_is_gone_beyond_its_draw_range(void **state)
{
    (void)state;
    test_zone zone = open_zone(
        "scenery: [{shape: box, position: [0, 2, 0], size: [4, 4, 1], color: '#ff0000', draw_range: 20}]",
        NULL, NULL);
    for (int far = 0; far < 2; far++) {
        squall_world_move_camera(zone.world, (squall_point){0, 2, far ? 22 : 16}, 0, 0);
        squall_color color = middle_of(shoot(&zone));
        assert_true(is_mostly(color.r, color) == !far);
    }
    close_zone(&zone);
}

static void glass_shows_what_is_behind_it_in_either_order(void **state)
{
    (void)state;
    scratch_text("glass.mtl", "newmtl glass\nKd 1 1 1\nd 0.6\n");
    scratch_text("glass.obj",
                 "mtllib glass.mtl\nv -1 1 0\nv 1 1 0\nv 1 3 0\nv -1 3 0\nusemtl glass\nf 1 2 3 4\n");
#define RED_PANE "  - {mesh: glass.obj, position: [0, 0, 1], color: '#ff0000'}\n"
#define GREEN_PANE "  - {mesh: glass.obj, color: '#00ff00'}\n"
#define BLACK_WALL FACING_THE_ORIGIN "scenery:\n  - {shape: box, position: [0, 2, -1], color: '#000000'}\n"
    squall_color one = middle_of(picture_of_zone(BLACK_WALL RED_PANE GREEN_PANE, NULL, NULL));
    squall_color other = middle_of(picture_of_zone(BLACK_WALL GREEN_PANE RED_PANE, NULL, NULL));
    assert_true(one.r > one.g && one.g > one.b + 0.15F);
    assert_near(other.r, one.r, 0.005);
    assert_near(other.g, one.g, 0.005);
}

static void scenery_beyond_the_fog_leaves_no_hole_in_the_clouds(void **state)
{
    (void)state;
#define CLOUDS "fog: {near: 10, far: 100}\nstart: {position: [0, 2, 0], pitch: 20}\n"
    test_picture open = picture_of_zone(CLOUDS, NULL, "wind");
    test_picture walled = picture_of_zone(
        CLOUDS "scenery: [{shape: box, position: [0, 0, -99], size: [900, 900, 1], casts_shadows: false}]",
        NULL, "wind");
    assert_near(mean_difference(open, walled, (test_region){0, 0, 1, 0.7F}), 0, 0.002);
}

static void scenery_out_of_view_is_not_drawn(void **state)
{
    (void)state;
    test_zone zone = open_zone(
        "scatter: [{mesh: rocks, density: 1, area: {position: [0, 0, -30], radius: 20}}]", NULL, NULL);
    size_t triangles[2];
    shoot(&zone);
    for (int away = 0; away < 2; away++) {
        squall_world_move_camera(zone.world, squall_world_frame(zone.world)->camera.position, away ? 180 : 0,
                                 0);
        shoot(&zone);
        triangles[away] = squall_renderer_stats(zone.renderer)->triangles;
    }
    assert_true(triangles[0] > triangles[1] + 2000);
    close_zone(&zone);

    zone = open_zone("name: Bare", NULL, NULL);
    squall_world_move_camera(zone.world, squall_world_frame(zone.world)->camera.position, 180, 0);
    shoot(&zone);
    shoot(&zone);
    assert_int_equal(triangles[1], squall_renderer_stats(zone.renderer)->triangles);
    close_zone(&zone);
}

static void terrain_shows_the_material_that_its_paint_picks(void **state)
{
    (void)state;
    test_picture paint = new_picture(8, 8);
    for (int i = 0; i < 8 * 8; i++)
        paint.pixels[3 * i + (i % 8 < 4 ? 0 : 1)] = i < 8 * 4 ? 255 : 0;
    save_picture(paint, "paint.png");
    test_zone zone = open_zone("start: {position: [0, 30, 0], pitch: -89}\n"
                               "terrain:\n  size: [32, 1, 32]\n  paint: paint.png\n  materials:\n"
                               "    [{color: '#0000c0'}, {slope: [80, 90]}, {slope: [80, 90]}, {color: "
                               "'#c00000', paint: red}, {color: '#00c000', paint: green}]",
                               NULL, NULL);
    test_picture picture = shoot(&zone);
    squall_color north_west = mean_color(picture, region_at(&zone, -8, 0, -8));
    squall_color north_east = mean_color(picture, region_at(&zone, 8, 0, -8));
    squall_color south = mean_color(picture, region_at(&zone, 0, 0, 8));
    assert_true(is_mostly(north_west.r, north_west) && is_mostly(north_east.g, north_east) &&
                is_mostly(south.b, south));
    close_zone(&zone);
}

static void trees_sway_in_the_wind_and_houses_do_not(void **state)
{
    (void)state;
    test_zone zone = open_zone(HAMLET, NULL, "clear");
    squall_frame frame = *squall_world_frame(zone.world);
    test_picture calm = shoot_frame(&zone, &frame);
    frame.wind = (squall_vec3){18, 0, 0};
    test_picture windy = shoot_frame(&zone, &frame);
    assert_true(mean_difference(calm, windy, (test_region){0.6F, 0.05F, 0.9F, 0.35F}) > 0.015F);
    assert_true(mean_difference(calm, windy, region_at(&zone, -5, 2, 3)) < 0.002F);
    close_zone(&zone);
}

/* So a tree in a gust stands as it would in a steady wind of the same drag. */
static void a_tree_bends_by_the_gust_that_the_simulation_has_there(void **state)
{
    (void)state;
    const test_region crown = {0.6F, 0.05F, 0.9F, 0.35F};
    const squall_point tree = {6, 0, 0};
    test_zone zone = open_zone(HAMLET, NULL, "clear");
    squall_frame frame = *squall_world_frame(zone.world);
    const squall_vec3 steady = {11.4F, 0, -0.3F}, stir = {0.6F, 0, 0.3F};
    for (int turn = 0; turn < 3; turn++) {
        frame.gusts = squall_gusts_after(0.9F, 40 + 70 * turn, 0, 0);
        frame.wind = squall_gust_apply(squall_gust_at(&frame.gusts, frame.camera.position), steady);
        test_picture gusty = shoot_frame(&zone, &frame);
        squall_gust gust = squall_gust_at(&frame.gusts, tree);
        frame.gusts.strength = 0;
        frame.wind = steady;
        float from_steady = mean_difference(gusty, shoot_frame(&zone, &frame), crown);
        frame.wind = squall_vec3_subtract(
            squall_vec3_scale(squall_gust_apply(gust, squall_vec3_add(steady, stir)), gust.along), stir);
        assert_true(mean_difference(gusty, shoot_frame(&zone, &frame), crown) < 0.2F * from_steady);
    }
    close_zone(&zone);
}

static void a_damaged_texture_is_one_warning_and_a_plain_surface(void **state)
{
    (void)state;
    scratch_text("broken.png", "not a picture");
    test_zone zone =
        open_zone(FACING_THE_ORIGIN
                  "terrain: {detail: broken.png}\n"
                  "scenery: [{shape: box, position: [0, 2, 0], color: '#ff0000', texture: broken.png}]",
                  NULL, NULL);
    shoot(&zone);
    zone.shot.quality = SQUALL_QUALITY_MEDIUM;
    squall_color color = middle_of(shoot(&zone));
    assert_true(is_mostly(color.r, color));
    assert_contains(zone.host->log, "broken.png");
    assert_ptr_equal(strchr(zone.host->log, '\n'), strrchr(zone.host->log, '\n'));
    close_zone(&zone);
}

static test_picture picture_around(double x)
{
    char text[512];
    squall_format(text, sizeof text,
                  "sky: {clouds: none}\nstart: {position: [%d.3, 2, 8], heading: 10}\n"
                  "scenery: [{mesh: well, position: [%d, 0, 2]}]\n"
                  "water: [{position: [%d, 0.2, 3], size: [3, 3]}]\nlights: [{position: [%d, 2, 4]}]",
                  (int)x, (int)x, (int)x + 3, (int)x);
    return picture_of_zone(text, NULL, "clear");
}

static void the_picture_is_the_same_25_km_out(void **state)
{
    (void)state;
    assert_near(mean_difference(picture_around(0), picture_around(25600), WHOLE_PICTURE), 0, 0.002);
}

static void a_picture_does_not_depend_on_those_before_it(void **state)
{
    (void)state;
    test_zone zone = open_zone(HAMLET, "16:00", "rain");
    test_picture last = {0};
    for (int step = 0; step < 6; step++) {
        squall_world_move_camera(zone.world, (squall_point){1.3 * step, 2, 14}, -4.0F * (float)step, 0);
        squall_world_simulate(zone.world, 0.4);
        last = shoot(&zone);
    }
    assert_int_equal(squall_renderer_set_scene(zone.renderer, zone.scene, NULL), SQUALL_OK);
    assert_memory_equal(shoot(&zone).pixels, last.pixels, 3 * (size_t)(last.width * last.height));
    close_zone(&zone);
}

static void a_steady_frame_allocates_nothing_and_raises_no_error(void **state)
{
    (void)state;
    PFNGLGETERRORPROC get_error = (PFNGLGETERRORPROC)squall_headless_load("glGetError");
    test_zone zone = open_zone(HAMLET, "16:00", "rain");
    shoot(&zone);
    size_t allocations = zone.host->allocations;
    for (int step = 0; step < 6; step++) {
        squall_world_move_camera(zone.world, (squall_point){0, 2, 14 - 3.0 * step}, 70.0F * (float)step, 0);
        squall_world_update(zone.world, 0.2);
        shoot(&zone);
    }
    assert_int_equal(zone.host->allocations, allocations);
    assert_int_equal(get_error(), GL_NO_ERROR);
    assert_string_equal(zone.host->log, "");
    close_zone(&zone);
}

static void scenery_hides_a_line_unless_it_is_on_top(void **state)
{
    (void)state;
    test_zone zone = open_zone(
        FACING_THE_ORIGIN "scenery: [{shape: box, position: [0, 2, 0], size: [2, 2, 1]}]", NULL, NULL);
    test_picture bare = shoot(&zone);
    squall_line line = {{-4, 2.02, -2}, {4, 2.02, -2}, {1, 0, 1}, false};
    zone.shot.lines = &line;
    zone.shot.line_count = 1;
    test_picture behind = shoot(&zone);
    assert_true(mean_difference(bare, behind, region_at(&zone, 3, 2, -2)) > 0.03F);
    assert_near(mean_difference(bare, behind, region_at(&zone, 0, 2, -2)), 0, 0);
    line.on_top = true;
    assert_true(mean_difference(bare, shoot(&zone), region_at(&zone, 0, 2, -2)) > 0.03F);
    close_zone(&zone);
}

static void an_impossible_shot_is_refused_and_an_odd_one_drawn(void **state)
{
    (void)state;
    test_zone zone = open_zone("name: Bare", NULL, NULL);
    const struct {
        squall_shot shot;
        const char *cause;
    } cases[] = {
        {{.width = 0, .height = 10}, "0x10"},
        {{.width = 100000, .height = 10}, "100000x10"},
        {{.width = 10, .height = 10, .render_scale = NAN}, "render scale"},
        {{.width = 10, .height = 10, .field_of_view = 180}, "field of view"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        squall_error error;
        assert_int_not_equal(
            squall_shot_draw(&cases[i].shot, zone.renderer, squall_world_frame(zone.world), NULL, &error),
            SQUALL_OK);
        assert_contains(error.message, cases[i].cause);
    }
    zone.shot = (squall_shot){.width = 1, .height = 7, .render_scale = 0.3F};
    assert_between(mean_brightness(shoot(&zone), WHOLE_PICTURE), 0.2, 0.9);
    close_zone(&zone);
}

static void running_out_of_memory_is_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    test_zone zone = open_zone(HAMLET, NULL, NULL);
    squall_renderer_set_scene(zone.renderer, NULL, NULL);
    size_t live_blocks = zone.host->live_blocks;
    squall_status status = SQUALL_NO_MEMORY;
    for (size_t refused = 1; status == SQUALL_NO_MEMORY; refused++) {
        zone.host->refuse_at = zone.host->allocations + refused;
        status = squall_renderer_set_scene(zone.renderer, zone.scene, NULL);
        if (status)
            assert_int_equal(zone.host->live_blocks, live_blocks);
    }
    zone.host->refuse_at = 0;
    assert_int_equal(status, SQUALL_OK);
    close_zone(&zone);
}

static void no_crack_shows_between_fine_terrain_and_coarse(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("{outdoors: false, fog: {near: 5000, far: 9000}, terrain: [{heightmap: "
                  "mountains_heights, size: [600, 160, 600], color: \"#00ff00\"}], scenery: [{shape: "
                  "plane, size: [590, 1, 590], position: [0, -1, 0], color: \"#ff0000\", glow: 1}]}",
                  NULL, NULL);
    zone.shot.width = zone.shot.height = 160;
    for (int heading = 0; heading < 360; heading += 45) {
        squall_world_move_camera(zone.world, (squall_point){20, 120, -10}, (float)heading, -50);
        test_picture picture = shoot(&zone);
        for (size_t i = 0; i < (size_t)picture.width * (size_t)picture.height; i++)
            if (picture.pixels[3 * i] >= picture.pixels[3 * i + 1])
                fail_msg("the floor shows at pixel %zu, looking along %d", i, heading);
    }
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lit_nodes_show_by_night_and_daylit_ones_by_day),
        cmocka_unit_test(a_far_model_shows_its_coarser_level),
        cmocka_unit_test(a_mirrored_model_keeps_its_front),
        cmocka_unit_test(scenery_is_gone_beyond_its_draw_range),
        cmocka_unit_test(glass_shows_what_is_behind_it_in_either_order),
        cmocka_unit_test(scenery_beyond_the_fog_leaves_no_hole_in_the_clouds),
        cmocka_unit_test(scenery_out_of_view_is_not_drawn),
        cmocka_unit_test(terrain_shows_the_material_that_its_paint_picks),
        cmocka_unit_test(no_crack_shows_between_fine_terrain_and_coarse),
        cmocka_unit_test(trees_sway_in_the_wind_and_houses_do_not),
        cmocka_unit_test(a_tree_bends_by_the_gust_that_the_simulation_has_there),
        cmocka_unit_test(a_damaged_texture_is_one_warning_and_a_plain_surface),
        cmocka_unit_test(the_picture_is_the_same_25_km_out),
        cmocka_unit_test(a_picture_does_not_depend_on_those_before_it),
        cmocka_unit_test(a_steady_frame_allocates_nothing_and_raises_no_error),
        cmocka_unit_test(scenery_hides_a_line_unless_it_is_on_top),
        cmocka_unit_test(an_impossible_shot_is_refused_and_an_odd_one_drawn),
        cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
