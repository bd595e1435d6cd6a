#include "scene/scene.h"
#include "support/scene_rig.h"

/* It rises by 0.2 for each metre to the south. */
#define HILLSIDE                                                                                     \
    "terrain: {heightmap: hillside, size: [100, 20, 100], materials: [{name: grass}, {name: lane}, " \
    "{name: cobbles}]}\n"
#define FIELD_OF "terrain: {size: [120, 0, 120]}\n"

static float hillside(float east, float south)
{
    (void)east;
    return south;
}

static int write_pictures(void **state)
{
    (void)state;
    scratch_heightmap("hillside.png", 101, 16, hillside);
    return 0;
}

static float weight_at(const scene_rig *rig, int material, float x, float z)
{
    squall_terrain_sample sample;
    squall_terrain_sample_row(rig->contents->terrains[0], &x, 1, z, &sample);
    return sample.weights[material];
}

static squall_sample sample_at(const scene_rig *rig, squall_point place)
{
    squall_sample sample;
    assert_int_equal(squall_world_sample(rig->world, place, &sample), SQUALL_OK);
    return sample;
}

static void a_curve_passes_its_points_without_kinks_and_is_found_from_anywhere(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "paths: {points: [[0, 0, 0], [40, 5, 10], [50, 5, 20], [20, 1, 60]]}");
    const squall_path *path = &rig->scene->zone->paths.items[0];
    const squall_station *stations = path->course.items;
    size_t passed = 0;
    for (size_t i = 0; i < path->course.count; i++) {
        if (stations[i].is_point)
            assert_near(squall_map_distance(stations[i].position, path->points.items[passed++].position), 0,
                        1e-4);
        assert_between(stations[i].position.y, -1e-4, 5.0001);
        assert_between(squall_vec3_length(squall_path_right(path, i)), 0.999, 1.01);
    }
    assert_int_equal(passed, 4);
    squall_random random = {3};
    for (int round = 0; round < 500; round++) {
        squall_point place = {squall_random_between(&random, -40, 90), 0,
                              squall_random_between(&random, -40, 90)};
        float nearest = INFINITY;
        for (size_t i = 0; i < path->course.count; i++)
            nearest = fminf(nearest, squall_map_distance(stations[i].position, place));
        assert_true(squall_path_is_near(path, place, nearest + 0.01F));
        assert_false(squall_path_is_near(path, place, nearest - path->longest_step));
    }
}

static void a_road_levels_paints_and_clears_its_width_and_no_more(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig,
               HILLSIDE "scatter: {mesh: pebble, density: 0.5}\n"
                        "paths:\n"
                        "- {points: [[-40, 11, 0], [40, 11, 0]], width: 6, flatten: true, material: lane}\n"
                        "- {points: [[-40, 0, 30], [40, 0, 30]], flatten: true, on_ground: true}\n"
                        "- {points: [[20, 0, -20], [20, 0, 10]], material: cobbles}");
    for (int z = -3; z <= 3; z++) {
        assert_near(ground_at(rig, 0.3, z * 0.99), 11, 1e-3);
        assert_near(ground_at(rig, 0.3, 30 + z * 0.66), 16, 0.01);
    }
    assert_near(ground_at(rig, 0, -15), 7, 0.01);
    assert_near(weight_at(rig, 1, 0, 1.5F), 1, 0.01);
    assert_near(weight_at(rig, 0, 0, 5), 1, 0.01);
    assert_near(weight_at(rig, 2, 20, 0), 1, 0.01);
    const squall_scatter *scatter = rig->contents->scatters[0];
    double nearest = INFINITY;
    for (const squall_scatter_cell *cell = scatter->cells; cell < scatter->cells + scatter->cell_count;
         cell++)
        for (size_t i = 0; i < cell->copy_count; i++) {
            squall_point place = squall_scatter_copy_pose(scatter, cell, i).position;
            nearest = fabs(place.x) < 40 ? fmin(nearest, fabs(place.z)) : nearest;
        }
    assert_between(nearest, 3, 3.5);
}

static void a_road_shows_anywhere_on_endless_ground(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "terrain: {materials: [{name: grass}, {name: lane}]}\n"
                    "paths: {points: [[280, 0, 0], [300, 0, 0]], material: lane}");
    assert_near(weight_at(rig, 1, 290, 0), 1, 0.01);
    assert_near(weight_at(rig, 1, 290, 4), 0, 0.01);
}

static void panels_meet_on_the_ground_and_stop_a_walker(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, HILLSIDE "start: {position: [0, 1.7, 0], on_ground: true}\n"
                             "paths: {mesh: fence, smooth: false, closed: true,\n"
                             "        points: [[-9, 0, -6], [9, 0, -6], [9, 0, 7], [-9, 0, 7]]}");
    assert_int_equal(rig->contents->instance_count, 10);
    for (size_t i = 0; i < 10; i++) {
        const squall_instance *panel = rig->contents->instances[i],
                              *next = rig->contents->instances[(i + 1) % 10];
        squall_box bounds = rig->contents->models[panel->model]->bounds;
        squall_point end =
            squall_point_add(panel->pose.position, squall_vec3_scale(panel->pose.basis.x, bounds.max.x));
        squall_point start =
            squall_point_add(next->pose.position, squall_vec3_scale(next->pose.basis.x, bounds.min.x));
        assert_near(squall_vec3_length(squall_point_from(end, start)), 0, 1e-3);
        assert_near(end.y, ground_at(rig, end.x, end.z), 1e-3);
        assert_near(panel->pose.basis.y.y, 1, 1e-6);
    }
    squall_controls east = going(90);
    assert_between(walk_for(rig, &east, 6)->feet.x, 8, 9);
}

static void lamps_stand_apart_beside_their_road_from_end_to_end(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, HILLSIDE
               "paths: {mesh: lantern_post, spacing: 10, offset: 3, points: [[0, 0, 0], [40, 0, 0]]}");
    assert_int_equal(rig->contents->instance_count, 5);
    for (size_t i = 0; i < 5; i++) {
        squall_point wanted = {10.0 * (double)i, 10.6, 3};
        assert_near(squall_vec3_length(squall_point_from(rig->contents->instances[i]->pose.position, wanted)),
                    0, 0.01);
    }
    assert_false(try_scene(rig, "paths: {mesh: fence, spacing: 0.01, points: [[0, 0, 0], [9000, 0, 0]]}"));
    assert_int_equal(rig->error.status, SQUALL_TOO_BIG);
}

static void a_river_runs_downhill_between_banks_and_is_water(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, FIELD_OF "start: {position: [0, 0.2, 0]}\n"
                             "paths: {river: true, width: 8, depth: 3,\n"
                             "        points: [[45, -2, 0], [20, 1, 0], [0, 0, 0], [-45, 2, 0]]}");
    double before = INFINITY;
    for (int x = -45; x <= 45; x++) {
        double level = sample_at(rig, (squall_point){x, 0, 0.5}).water_height;
        assert_between(level, -2.001, fmin(before, 2) + 1e-3);
        assert_near(ground_at(rig, x, 0), level - 3, 0.25);
        assert_between(ground_at(rig, x, 5.2) - level, 0.1, 0.5);
        assert_near(squall_world_cover_height(rig->world, x, 0.5), level, 1e-3);
        assert_true(sample_at(rig, (squall_point){x, level - 0.3, 0}).underwater);
        assert_false(sample_at(rig, (squall_point){x, level + 0.1, 0}).underwater);
        assert_false(sample_at(rig, (squall_point){x, level - 0.3, 7}).underwater);
        before = level;
    }
    assert_near(before, -2, 0.01);
    squall_controls rest = squall_controls_default();
    for (int i = 0; i < 120; i++)
        squall_walker_update(rig->walker, &rest, squall_world_frame(rig->world), 1 / 60.0, NULL);
    assert_int_equal(squall_walker_stance(rig->walker)->gait, SQUALL_GAIT_SWIMMING);
}

static void water_keeps_within_its_outline(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, FIELD_OF "water: {position: [10, 2, 10], fetch: 0,\n"
                             "        outline: [[0, 0], [30, 0], [30, 10], [10, 10], [10, 30], [0, 30]]}");
    squall_random random = {7};
    for (int round = 0; round < 300; round++) {
        double x = squall_random_between(&random, -20, 40), z = squall_random_between(&random, -20, 40);
        bool inside = fmin(x, z) > 0 && fmin(x, z) < 10 && fmax(x, z) < 30;
        assert_int_equal(sample_at(rig, (squall_point){10 + x, 1, 10 + z}).underwater, inside);
        assert_near(squall_world_cover_height(rig->world, 10 + x, 10 + z), inside ? 2 : 0, 1e-4);
    }
}

static void points_that_coincide_or_turn_back_do_no_harm(void **state)
{
    scene_rig *rig = *state;
    static const char *const lists[] = {"[0, 0, 0]", "[1, 0, 1], [1, 0, 1]",
                                        "[0, 0, 0], [0, 5, 0], [0.02, 9, 0]",
                                        "[0, 0, 0], [9, 0, 0], [0, 0, 0], [9, 0, 0]"};
    for (size_t i = 0; i < SQUALL_COUNT(lists); i++) {
        open_scene(rig,
                   HILLSIDE
                   "paths:\n- {points: [%s], river: true, material: lane, mesh: fence}\n"
                   "- {points: [%s], closed: true, flatten: true, on_ground: true, mesh: crate, offset: 2}",
                   lists[i], lists[i]);
        const squall_terrain *terrain = rig->contents->terrains[0];
        for (size_t at = 0; at < terrain->columns * terrain->rows; at++)
            assert_between(terrain->heights[at], -3, 21);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_curve_passes_its_points_without_kinks_and_is_found_from_anywhere),
        scene_test(a_road_levels_paints_and_clears_its_width_and_no_more),
        scene_test(a_road_shows_anywhere_on_endless_ground),
        scene_test(panels_meet_on_the_ground_and_stop_a_walker),
        scene_test(lamps_stand_apart_beside_their_road_from_end_to_end),
        scene_test(a_river_runs_downhill_between_banks_and_is_water),
        scene_test(water_keeps_within_its_outline),
        scene_test(points_that_coincide_or_turn_back_do_no_harm),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
