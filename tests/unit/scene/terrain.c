#include "support/scene_rig.h"

#define RAMP "heightmap: ramp, size: [100, 20, 50]"

/* Highest in the north-east. */
static float ramp(float east, float south)
{
    return 0.75F * east + 0.25F * (1 - south);
}

static float bumps(float east, float south)
{
    return 0.5F + 0.25F * sinf(east * 17) + 0.25F * cosf(south * 11 + east * 5);
}

/* Level in the west, and rising in the east. */
static float bank(float east, float south)
{
    (void)south;
    return fmaxf(2 * east - 1, 0);
}

static uint32_t green_in_the_north(float east, float south)
{
    (void)east;
    return south < 0.25F ? 0x00ff00ff : 0x000000ff;
}

static void an_empty_zone_has_endless_flat_ground(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "name: Empty");
    assert_near(ground_at(rig, 0, 0), 0, 0);
    assert_near(ground_at(rig, 25000, -90000), 0, 0);
    assert_true(is_sheltered(rig, (squall_point){25000, -0.1, 300}));
    assert_false(is_sheltered(rig, (squall_point){25000, 0.1, 300}));
    assert_true(rig->contents->terrains[0]->color.g > rig->contents->terrains[0]->color.r);

    double height = 0;
    open_scene(rig, "terrain: none");
    assert_false(squall_scene_ground(rig->scene, 0, 0, &height));
    open_scene(rig, "terrain: {size: [10, 0, 10], position: [0, 2, 0]}");
    assert_near(ground_at(rig, 4.9, 0), 2, 0);
    assert_false(squall_scene_ground(rig->scene, 5.1, 0, &height));
    assert_false(squall_scene_ground(rig->scene, NAN, 0, &height));
}

static void a_heightmap_is_centred_with_north_at_the_top(void **state)
{
    scene_rig *rig = *state;
    for (int bits = 8; bits <= 16; bits += 8) {
        double level = 20.0 / (1 << bits);
        scratch_heightmap("ramp.png", 33, bits, ramp);
        open_scene(rig, "terrain: {" RAMP ", position: [1000, -3, 200]}");
        assert_near(ground_at(rig, 950, 225), -3, 1e-5);
        assert_near(ground_at(rig, 1050, 175), 17, 1e-5);
        assert_near(ground_at(rig, 950, 175), 2, level);
        assert_near(ground_at(rig, 1013, 207), -3 + 20 * ramp(0.63F, 0.64F), level);
    }
}

static void a_terrain_turns_about_its_centre_and_the_highest_counts(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("ramp.png", 33, 16, ramp);
    open_scene(rig, "terrain: [{" RAMP ", rotation: [0, 90, 0]}, {position: [0, 4, 0]}]");
    assert_near(ground_at(rig, 0, -49), 20 * ramp(0.99F, 0.5F), 1e-3);
    assert_near(ground_at(rig, 0, 49), 4, 0);
    open_scene(rig, "terrain: {size: [100, 0, 100], rotation: [0, 0, 30]}");
    assert_near(ground_at(rig, 10, 3), 10 * tan(M_PI / 6), 1e-3);
}

static void expect_agreement(scene_rig *rig, int heading)
{
    open_scene(rig,
               "terrain: {heightmap: bumps, size: [90, 12, 70], position: [30, 1, -8], rotation: [0, %d, 0], "
               "horizon: {hills: 80}}",
               heading);
    squall_random random = {3};
    for (int i = 0; i < 2000; i++) {
        float reach = i % 2 ? 24 : 2500;
        squall_point place = {30 + squall_random_between(&random, -reach, reach), 500,
                              -8 + squall_random_between(&random, -reach, reach)};
        double ground = ground_at(rig, place.x, place.z);
        squall_hit hit;
        assert_true(
            squall_scene_cast(rig->scene, place, (squall_vec3){0, -1, 0}, 1000, SQUALL_RAY_SEEN, &hit));
        assert_near(hit.position.y, ground, 2e-3);
        assert_int_equal(hit.list, SQUALL_LIST_TERRAIN);
        assert_false(is_sheltered(rig, (squall_point){place.x, ground + (i % 2 ? 0.01 : 1), place.z}));
        assert_true(is_sheltered(rig, (squall_point){place.x, ground - (i % 2 ? 0.01 : 80), place.z}));
    }
}

static void heights_rays_and_roofs_agree_everywhere(void **state)
{
    scratch_heightmap("bumps.png", 41, 16, bumps);
    expect_agreement(*state, 0);
    expect_agreement(*state, -43);
}

static void a_horizon_carries_the_ground_on_without_a_step(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("ramp.png", 33, 16, ramp);
    open_scene(rig, "terrain: {" RAMP ", horizon: {distance: 2000, hills: 300}}");
    assert_near(ground_at(rig, 13, 7), 20 * ramp(0.63F, 0.64F), 1e-3);
    assert_near(ground_at(rig, 50.5, 10), ground_at(rig, 50, 10), 0.2);
    for (int heading = 0; heading < 360; heading += 5)
        assert_true(squall_scene_cast(rig->scene, (squall_point){0, 25, 0},
                                      squall_direction((float)heading, 0), 3000, SQUALL_RAY_SEEN, NULL));
    open_scene(rig, "terrain: {" RAMP ", horizon: 2000}");
    assert_near(ground_at(rig, -2000, 2000), 10, 0.1);
}

static void a_hole_lets_rain_rays_and_walkers_through(void **state)
{
    scene_rig *rig = *state;
    open_scene(
        rig, "terrain: {holes: [{position: [0.3, 0, 0], size: [2, 3]}, {position: [40, 0, 0], radius: 3}]}\n"
             "start: {position: [0, 1.7, 0]}\ncolliders: {position: [0, -5.5, 0], size: [9, 1, 9]}");
    double height = 0;
    assert_false(squall_scene_ground(rig->scene, 1.29, 1.49, &height));
    assert_near(ground_at(rig, 1.31, 0), 0, 0);
    assert_false(squall_scene_ground(rig->scene, 42.7, 0, &height));
    assert_near(ground_at(rig, 42.6, 2.6), 0, 0);
    assert_false(is_sheltered(rig, (squall_point){0, -1, 0}));
    assert_true(is_sheltered(rig, (squall_point){1.5, -1, 0}));
    assert_false(squall_scene_cast(rig->scene, (squall_point){0, 1, 0}, (squall_vec3){0, -1, 0}, 9,
                                   SQUALL_RAY_SEEN, NULL));
    assert_near(walk_for(rig, NULL, 2)->feet.y, -5, 1e-3);
}

static void materials_lie_over_each_other_by_slope_height_and_paint(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("bank.png", 65, 16, bank);
    scratch_paint("paths.png", 32, green_in_the_north);
    open_scene(
        rig,
        "terrain: {heightmap: bank, size: [100, 50, 100], position: [0, 10, 0], paint: paths, materials: "
        "[{name: grass}, {slope: [30, 90]}, {height: [50, 999]}, {paint: green}, {paint: red}]}");
    const struct {
        float x, z;
        size_t material;
    } places[] = {{-20, 0, 0}, {20, 0, 1}, {48, 0, 2}, {-20, -40, 3}, {48, -40, 3}};
    const squall_terrain *terrain = rig->contents->terrains[0];
    squall_terrain_sample sample;
    const float *weights = sample.weights;
    for (size_t i = 0; i < SQUALL_COUNT(places); i++) {
        squall_terrain_sample_row(terrain, &places[i].x, 1, places[i].z, &sample);
        for (size_t each = 0; each < SQUALL_MAX_TERRAIN_MATERIALS; each++)
            assert_near(weights[each], each == places[i].material, 1e-5);
    }
    squall_terrain_sample_row(terrain, (float[]){-20}, 1, -25, &sample);
    assert_near(weights[0], 0.5, 0.01);
    assert_near(weights[3], 0.5, 0.01);
}

static float tile_east, tile_south; /* Of the quarter that bumps_tile() gives: 0 or 1 each. */

static float bumps_tile(float east, float south)
{
    return bumps((tile_east + east) / 2, (tile_south + south) / 2);
}

/* The last quarter, for a terrain that is turned half round. */
static float bumps_tile_turned(float east, float south)
{
    return bumps(1 - east / 2, 1 - south / 2);
}

static squall_terrain_sample sample_in_world(const squall_terrain *terrain, double x, double z)
{
    squall_vec3 own = squall_basis_apply_transposed(
        &terrain->pose.basis, squall_point_from((squall_point){x, 0, z}, terrain->pose.position));
    squall_terrain_sample sample;
    squall_terrain_sample_row(terrain, &own.x, 1, own.z, &sample);
    sample.normal = squall_basis_apply(&terrain->pose.basis, sample.normal);
    return sample;
}

static void four_terrains_that_meet_have_the_normals_and_materials_of_one(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("whole.png", 33, 16, bumps);
    const char *names[] = {"a.png", "b.png", "c.png", "d.png"};
    for (int i = 0; i < 4; i++) {
        tile_east = (float)(i & 1);
        tile_south = (float)(i >> 1);
        scratch_heightmap(names[i], 17, 16, i < 3 ? bumps_tile : bumps_tile_turned);
    }
    open_scene(
        rig,
        "terrain:\n"
        "- {heightmap: a, position: [-16, 0, -16], size: &size [32, 20, 32],\n"
        "   materials: &rules [{name: grass}, {slope: [40, 90]}, {height: [12, 99]}]}\n"
        "- {heightmap: b, position: [16, 0, -16], size: *size, materials: *rules}\n"
        "- {heightmap: c, position: [-16, 0, 16], size: *size, materials: *rules}\n"
        "- {heightmap: d, position: [16, 0, 16], size: *size, materials: *rules, rotation: [0, 180, 0]}");
    squall_world_desc desc = squall_world_desc_default();
    desc.zone = scratch_text("whole.yaml", "terrain: {heightmap: whole, size: [64, 20, 64], materials: "
                                           "[{name: grass}, {slope: [40, 90]}, {height: [12, 99]}]}");
    squall_world *world = squall_world_create(&desc, NULL);
    squall_scene *scene = squall_scene_create(world, NULL);
    for (int i = 0; i < 4 * 2 * 64; i++) {
        int tile = i % 4;
        double along = (i >> 3) * 0.5, x = i & 4 ? along * (tile & 1 ? 1 : -1) : 0,
               z = i & 4 ? 0 : along * (tile & 2 ? 1 : -1);
        squall_terrain_sample part = sample_in_world(rig->contents->terrains[tile], x, z);
        squall_terrain_sample expected = sample_in_world(squall_scene_contents(scene)->terrains[0], x, z);
        assert_near(squall_vec3_length(squall_vec3_subtract(part.normal, expected.normal)), 0, 1e-4);
        for (int material = 0; material < 3; material++)
            assert_near(part.weights[material], expected.weights[material], 0.01);
    }
    squall_scene_destroy(scene);
    squall_world_destroy(world);
}

static void a_cliff_between_terrains_is_no_join(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("bank.png", 33, 16, bank);
    for (int height = 0; height <= 16; height += 16) {
        open_scene(
            rig,
            "terrain: [{heightmap: bank, size: [32, 16, 32]}, {position: [32, %d, 0], size: [32, 0, 32]}]",
            height);
        for (int i = 0; i < 2; i++)
            assert_near(sample_in_world(rig->contents->terrains[i], 16, 3).normal.x,
                        height ? -sqrt(0.2)
                        : i    ? 0
                               : -sqrt(0.5),
                        1e-3);
    }
}

static void things_on_the_ground_need_not_know_its_height(void **state)
{
    scene_rig *rig = *state;
    scratch_heightmap("ramp.png", 33, 16, ramp);
    open_scene(
        rig, "terrain: {" RAMP
             ", holes: {position: [20, 0, 0], radius: 5}}\nstart: {position: [0, 1.7, 0], on_ground: true}\n"
             "scenery:\n- {mesh: barrel, position: [20, 0.5, 0], on_ground: true}\n- {size: 3, position: "
             "[-20, 0, 0], on_ground: true}");
    assert_near(rig->contents->instances[0]->pose.position.y, 13.5, 1e-3);
    assert_near(rig->contents->instances[1]->pose.position.y, 7 + 1.5, 1e-3);
    assert_near(squall_world_frame(rig->world)->camera.position.y, 11.7, 1e-3);
}

static void a_missing_heightmap_is_a_warning_and_a_bad_one_an_error(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "terrain: {heightmap: nowhere}");
    assert_contains(rig->host.log, "zone.yaml:1:22: warning: cannot find the heightmap \"nowhere\"");
    assert_near(ground_at(rig, 0, 0), 0, 0);
    scratch_text("words.png", "not a picture");
    assert_false(try_scene(rig, "terrain: words"));
    assert_contains(rig->error.message, "words.png: not a whole");
    scratch_paint("dot.png", 1, green_in_the_north);
    assert_false(try_scene(rig, "terrain: dot"));
    assert_contains(rig->error.message, "at least 2 by 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(an_empty_zone_has_endless_flat_ground),
        scene_test(a_heightmap_is_centred_with_north_at_the_top),
        scene_test(a_terrain_turns_about_its_centre_and_the_highest_counts),
        scene_test(heights_rays_and_roofs_agree_everywhere),
        scene_test(a_horizon_carries_the_ground_on_without_a_step),
        scene_test(a_hole_lets_rain_rays_and_walkers_through),
        scene_test(materials_lie_over_each_other_by_slope_height_and_paint),
        scene_test(four_terrains_that_meet_have_the_normals_and_materials_of_one),
        scene_test(a_cliff_between_terrains_is_no_join),
        scene_test(things_on_the_ground_need_not_know_its_height),
        scene_test(a_missing_heightmap_is_a_warning_and_a_bad_one_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
