/* Meshes that move, with their shadows, and the lights that meshes bring. */
#include "base/memory.h"
#include "renderer/floating.h"
#include "support/gltf_files.h"
#include "support/shots.h"

#include <stdlib.h>
#include <string.h>

#define FROM_THE_SOUTH "terrain: {color: '#909090'}\nstart: {position: [0, 9, 14], pitch: -30}\n"

/* A red slab, 3 m square and 3 m up, around the origin. Each of its clips takes it from 4 m west to 4 m east,
 * for two seconds in each place: `slide` and `blown` by a bone, and `melt` by a morph target. */
static void write_slab(void)
{
    gltf_draft draft = {0};
    GLTF_FLOATS(&draft, 3, -1.5F, 3, 1.5F, 1.5F, 3, 1.5F, 1.5F, 3, -1.5F, -1.5F, 3, -1.5F);
    GLTF_FLOATS(&draft, 3, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0);
    GLTF_FLOATS(&draft, 4, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0);
    GLTF_FLOATS(&draft, 4, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0);
    GLTF_FLOATS(&draft, 1, 0, 2, 4);
    GLTF_FLOATS(&draft, 3, -8, 0, 0, 8, 0, 0, 8, 0, 0);
    GLTF_FLOATS(&draft, 1, -1, 1, 1);
#define CLIP(name, more, output, node, path)                                    \
    "{'name': '" name "', " more "'samplers': [{'input': 4, 'output': " #output \
    ", 'interpolation': 'STEP'}], "                                             \
    "'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': '" path "'}}]}"
    gltf_save(&draft, "slab.glb",
              "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}, "
              "'mode': 6, 'material': 0, "
              "'targets': [{'POSITION': 1}]}]}], 'skins': [{'joints': [1, 2]}], 'nodes': [{'mesh': 0, "
              "'skin': 0}, {}, {}], "
              "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1], 'metallicFactor': "
              "0}}], 'animations': [" CLIP("slide", "", 5, 2, "translation") ", " CLIP(
                  "melt", "", 6, 0, "weights") ", " CLIP("blown", "'extras': {'wind': 10}, ", 5, 2,
                                                         "translation") "]");
}

static float redness_at(const test_zone *zone, test_picture picture, double x, double y, double z)
{
    squall_color color = mean_color(picture, region_at(zone, x, y, z));
    return color.r - color.g;
}

/* Of the ground where the sun would put the slab's shadow, if the slab were at `x`. */
static float shade_at(const test_zone *zone, test_picture picture, double x)
{
    squall_vec3 sun = squall_world_frame(zone->world)->suns[0]->direction;
    return mean_brightness(picture, region_at(zone, x - 3 * sun.x / sun.y, 0, -3 * sun.z / sun.y));
}

static void assert_slab_at(const test_zone *zone, double x)
{
    test_picture picture = shoot(zone);
    assert_between(redness_at(zone, picture, x, 3, 0), 0.3, 1);
    assert_near(redness_at(zone, picture, -x, 3, 0), 0, 0.1);
}

static void a_skin_and_a_morph_move_with_the_worlds_time_and_their_shadows_follow(void **state)
{
    (void)state;
    write_slab();
    const char *zones[] = {FROM_THE_SOUTH "scenery: [slab]",
                           FROM_THE_SOUTH "scenery: {mesh: slab, animation: melt}"};
    for (size_t i = 0; i < SQUALL_COUNT(zones); i++) {
        test_zone zone = open_zone(zones[i], "10:00", "clear");
        for (int step = 0; step < 3; step++) {
            double x = step % 2 ? 4 : -4;
            squall_world_simulate(zone.world, step ? 2 : 1);
            assert_slab_at(&zone, x);
            test_picture picture = shoot(&zone);
            assert_between(shade_at(&zone, picture, x) / shade_at(&zone, picture, -x), 0.3, 0.85);
        }
        close_zone(&zone);
    }
}

/* The first picture is patched over that of an earlier frame, and the second is drawn afresh. */
static void a_moving_shadow_leaves_no_mark_and_erases_no_still_one(void **state)
{
    (void)state;
    write_slab();
    test_zone zone = open_zone(
        FROM_THE_SOUTH "scenery: [slab, {shape: sphere, position: [-4, 5, 0], size: 2}]", "12:00", "clear");
    squall_frame frame = *squall_world_frame(zone.world);
    shoot_frame(&zone, &frame);
    frame.seconds = 3;
    test_picture patched = shoot_frame(&zone, &frame);
    assert_int_equal(squall_renderer_update_scene(zone.renderer, zone.scene, NULL), SQUALL_OK);
    assert_near(mean_difference(patched, shoot_frame(&zone, &frame), WHOLE_PICTURE), 0, 0);
    close_zone(&zone);
}

static void the_wind_drives_a_clip_that_asks_and_a_save_keeps_its_place(void **state)
{
    (void)state;
    write_slab();
    test_zone zone = open_zone(FROM_THE_SOUTH "scenery: {mesh: slab, animation: blown}", "10:00", "clear");
    squall_world_set_wind(zone.world, &(squall_vec3){0}, 0);
    squall_world_simulate(zone.world, 3);
    assert_slab_at(&zone, -4);
    squall_world_set_wind(zone.world, &(squall_vec3){0, 0, 25}, 0);
    squall_world_simulate(zone.world, 1);
    assert_near(squall_world_frame(zone.world)->wind_run, 25, 0.5);
    char *saved = strdup(squall_world_save(zone.world));
    squall_world_simulate(zone.world, 1);
    assert_slab_at(&zone, -4);
    assert_int_equal(squall_world_restore(zone.world, saved), SQUALL_OK);
    free(saved);
    assert_slab_at(&zone, 4);
    close_zone(&zone);
}

static void scattered_copies_are_out_of_step(void **state)
{
    (void)state;
    write_slab();
    test_zone zone =
        open_zone("terrain: {color: '#909090'}\nstart: {position: [0, 50, 0], pitch: -89}\n"
                  "scatter: {mesh: slab, density: 0.004, area: {radius: 26}, scale: 1, color_variation: 0}",
                  "12:00", "clear");
    const squall_scatter *scatter = squall_scene_contents(zone.scene)->scatters[0];
    test_picture picture = shoot(&zone);
    int sides[2] = {0};
    for (const squall_scatter_cell *cell = scatter->cells; cell < scatter->cells + scatter->cell_count;
         cell++)
        for (size_t i = 0; i < 2 * cell->copy_count; i++) {
            const squall_scatter_copy *copy = &scatter->copies[cell->first_copy + i / 2];
            squall_point at =
                squall_point_add(squall_point_add(cell->origin, copy->offset),
                                 squall_basis_apply(&copy->basis, (squall_vec3){i % 2 ? 4 : -4, 3, 0}));
            sides[i % 2] += redness_at(&zone, picture, at.x, at.y, at.z) > 0.2;
        }
    assert_true(sides[0] > 1 && sides[1] > 1);
    close_zone(&zone);
}

static double water_at(const test_zone *zone, squall_point place)
{
    squall_sample sample;
    assert_int_equal(squall_world_sample(zone->world, place, &sample), SQUALL_OK);
    return sample.water_height;
}

static void a_boat_rises_and_tilts_with_the_waves_and_one_ashore_lies_still(void **state)
{
    (void)state;
    test_zone zone =
        open_zone("terrain: none\nstart: {position: [0, 2, 9]}\nwater: {size: 900, swell: 3}\nscenery:\n"
                  "- {color: red, size: [1, 0.6, 4], rotation: [0, 30, 0], floats: true}\n"
                  "- {position: [500, 0, 0], floats: true}",
                  "12:00", "clear");
    const squall_contents *contents = squall_scene_contents(zone.scene);
    squall_pose pose;
    double steepest = 0;
    for (int step = 0; step < 200 && (step < 20 || pose.position.y < 0.7); step++) {
        squall_world_simulate(zone.world, 0.5);
        pose = squall_floating_pose(contents, contents->instances[0], squall_world_frame(zone.world));
        for (int end = -1; end <= 1; end += 2) {
            squall_point place =
                squall_point_add(pose.position, squall_vec3_scale(pose.basis.z, 0.4F * (float)end));
            assert_near(place.y, water_at(&zone, place), 0.2);
        }
        steepest = fmax(steepest, fabsf(pose.basis.z.y) / 4);
    }
    assert_between(steepest, 0.05, 0.6);
    assert_between(pose.position.y, 0.7, 3);
    assert_between(redness_at(&zone, shoot(&zone), 0, pose.position.y + 0.2, 0), 0.2, 1);
    pose = squall_floating_pose(contents, contents->instances[1], squall_world_frame(zone.world));
    assert_true(pose.position.y == 0 && pose.basis.y.y == 1);
    close_zone(&zone);
}

static void a_meshs_light_shines_as_a_zones_does(void **state)
{
    (void)state;
    gltf_draft draft = {0};
    GLTF_FLOATS(&draft, 3, 0, -1, 0, 1, -1, 0, 0, -1, 1);
    gltf_save(&draft, "lamp.glb",
              "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': 0}, "
              "{'translation': [4, 2, 0], "
              "'name': 'lit', 'extensions': {'KHR_lights_punctual': {'light': 0}}}], "
              "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 25}]}}");
    test_zone zone = open_zone(FROM_THE_SOUTH "lights: {position: [4, 2, 0], color: white, range: 5}\n"
                                              "scenery: {mesh: lamp, rotation: [0, 180, 0]}",
                               "00:30", "clear");
    squall_frame frame = *squall_world_frame(zone.world);
    test_picture picture = shoot_frame(&zone, &frame);
    float by_the_zones = mean_brightness(picture, region_at(&zone, 4, 0, 0));
    assert_near(mean_brightness(picture, region_at(&zone, -4, 0, 0)), by_the_zones, 0.04);
    frame.lamps_lit = false;
    assert_between(mean_brightness(shoot_frame(&zone, &frame), region_at(&zone, -4, 0, 0)), 0,
                   by_the_zones - 0.1);
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_and_a_morph_move_with_the_worlds_time_and_their_shadows_follow),
        cmocka_unit_test(a_moving_shadow_leaves_no_mark_and_erases_no_still_one),
        cmocka_unit_test(the_wind_drives_a_clip_that_asks_and_a_save_keeps_its_place),
        cmocka_unit_test(scattered_copies_are_out_of_step),
        cmocka_unit_test(a_boat_rises_and_tilts_with_the_waves_and_one_ashore_lies_still),
        cmocka_unit_test(a_meshs_light_shines_as_a_zones_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
