#include "scene/scene.h"
#include "support/scene_rig.h"

#define FIELD_OF "terrain: {size: [100, 0, 100]}\n"
#define BANK                                                                                            \
    "terrain: {heightmap: bank, size: [100, 50, 100], paint: paths, materials: [{name: grass}, {name: " \
    "rock, slope: [30, 90]}, {name: lane, paint: red}]}\n"

enum { MOST_PLACES = 20000 };

typedef struct places {
    size_t count;
    squall_point at[MOST_PLACES];
} places;

static places first, second;

static float bank(float east, float south)
{
    (void)south;
    return fmaxf(2 * east - 1, 0);
}

/* A lane from west to east between z = -5 and 5, and blue to the north of z = -30. */
static uint32_t paths(float east, float south)
{
    (void)east;
    return fabsf(south - 0.5F) < 0.05F ? 0xff0000ff : south < 0.2F ? 0x0000ffff : 0x000000ff;
}

static int write_pictures(void **state)
{
    (void)state;
    scratch_heightmap("bank.png", 65, 16, bank);
    scratch_paint("paths.png", 200, paths);
    return 0;
}

static void list_places(const scene_rig *rig, size_t rule, places *list)
{
    const squall_scatter *scatter = rig->contents->scatters[rule];
    assert_in_range(scatter->copy_count, 1, MOST_PLACES);
    list->count = 0;
    for (size_t i = 0; i < scatter->cell_count; i++)
        for (size_t copy = 0; copy < scatter->cells[i].copy_count; copy++)
            list->at[list->count++] = squall_scatter_copy_pose(scatter, &scatter->cells[i], copy).position;
    assert_int_equal(list->count, scatter->copy_count);
}

static size_t count_within(const places *list, double west, double east, double north, double south)
{
    size_t count = 0;
    for (const squall_point *at = list->at; at < list->at + list->count; at++)
        count += at->x > west && at->x < east && at->z > north && at->z < south;
    return count;
}

static size_t count_shared(void)
{
    size_t count = 0;
    for (const squall_point *at = second.at; at < second.at + second.count; at++)
        count += count_within(&first, at->x - 1e-4, at->x + 1e-4, at->z - 1e-4, at->z + 1e-4);
    return count;
}

static void density_is_copies_to_the_square_metre(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, FIELD_OF "scatter: [{mesh: rocks, density: 0.5}, {mesh: rocks, density: 2, area: "
                             "{position: [20, 0, 0], radius: 10}}, {mesh: rocks, density: 0}]");
    list_places(rig, 0, &first);
    assert_near((double)first.count, 5000, 100);
    assert_near((double)count_within(&first, -50, -30, 30, 50), 200, 20);
    list_places(rig, 1, &first);
    assert_near((double)first.count, 2 * M_PI * 100, 20);
    assert_int_equal(count_within(&first, 10, 30, -10, 10), first.count);
    assert_int_equal(rig->contents->scatters[2]->copy_count, 0);
}

static void other_changes_to_a_zone_move_no_copy(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, FIELD_OF "scatter: {mesh: rocks, density: 0.1, clumping: 0.5, area: {size: 60}}");
    list_places(rig, 0, &first);
    open_scene(rig, FIELD_OF "scenery: {position: [45, 0, 45]}\nscatter: [reeds, {mesh: rocks, density: 0.1, "
                             "clumping: 0.5, scale: 2}]");
    list_places(rig, 1, &second);
    assert_int_equal(count_shared(), first.count);

    const char *reseeded[] = {"seed: 2\nscatter: [reeds, {", "scatter: [reeds, {seed: 2, ",
                              "scatter: [rocks, {"};
    for (size_t i = 0; i < SQUALL_COUNT(reseeded); i++) {
        open_scene(rig, FIELD_OF "%smesh: rocks, density: 0.1, clumping: 0.5}]", reseeded[i]);
        list_places(rig, 1, &second);
        assert_int_equal(count_shared(), 0);
    }
}

static void copies_keep_off_paths_water_buildings_and_clearings(void **state)
{
    scene_rig *rig = *state;
    const char *zone = BANK
        "water: {position: [-30, 1, 30], size: 10}\nscenery: {position: [-10, 4, 30], size: [10, 0.1, 10]}\n"
        "scatter: {mesh: rocks, density: 1, clearance: 1, clearings: {position: [-30, 0, -20]}, %s}";
    open_scene(rig, zone, "");
    list_places(rig, 0, &first);
    open_scene(rig, zone, "avoid_paint: false, avoid_water: false, avoid_scenery: false");
    list_places(rig, 0, &second);
    const double bare[][4] = {{-50, 50, -5.9, 5.9}, {-36, -24, 24, 36}, {-16, -4, 25, 35}};
    for (size_t i = 0; i < SQUALL_COUNT(bare); i++) {
        assert_int_equal(count_within(&first, bare[i][0], bare[i][1], bare[i][2], bare[i][3]), 0);
        assert_true(count_within(&second, bare[i][0], bare[i][1], bare[i][2], bare[i][3]) > 100);
    }
    assert_int_equal(count_within(&first, -35, -25, -25, -15), 0);
    assert_int_equal(count_within(&first, -50, 50, -50, -26), count_within(&second, -50, 50, -50, -26));
}

static void copies_grow_only_on_the_ground_that_they_ask_for(void **state)
{
    scene_rig *rig = *state;
    const struct {
        const char *rule;
        double west, east, north, south;
    } rules[] = {{"slope: [0, 10]", -50, 0, -50, 50},
                 {"height: [10, 20]", 9.99, 20.01, -50, 50},
                 {"paint: blue", -50, 50, -50, -29.7},
                 {"material: Rock", -0.5, 50, -50, 50},
                 {"material: lane", -50, 50, -5.3, 5.3}};
    for (size_t i = 0; i < SQUALL_COUNT(rules); i++) {
        open_scene(rig, BANK "scatter: {mesh: rocks, density: 0.3, %s}", rules[i].rule);
        list_places(rig, 0, &first);
        assert_true(first.count > 200);
        assert_int_equal(count_within(&first, rules[i].west, rules[i].east, rules[i].north, rules[i].south),
                         first.count);
    }
    open_scene(rig, BANK "scatter: {mesh: rocks, material: moss}");
    assert_contains(rig->host.log, "no terrain has a material named \"moss\"");
}

static void copies_sit_on_the_ground_within_their_cells_bounds(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, BANK "scatter: {mesh: rocks, density: 0.2, height: [5, 45], scale: [2, 3], sink: 0.1, "
                         "follow_slope: 1, color_variation: 0.2}");
    const squall_scatter *scatter = rig->contents->scatters[0];
    const squall_model *model = rig->contents->models[scatter->model];
    assert_true(scatter->cell_count > 1);
    for (const squall_scatter_cell *cell = scatter->cells; cell < scatter->cells + scatter->cell_count;
         cell++)
        for (size_t i = 0; i < cell->copy_count; i++) {
            const squall_scatter_copy *copy = &scatter->copies[cell->first_copy + i];
            squall_point place = squall_scatter_copy_pose(scatter, cell, i).position;
            float scale = squall_vec3_length(copy->basis.x);
            assert_between(scale, 2, 3);
            assert_false(squall_basis_mirrors(&copy->basis));
            assert_near(place.y, ground_at(rig, place.x, place.z) - 0.1 * scale, 1e-3);
            assert_near(copy->basis.y.x / scale, -M_SQRT1_2, 1e-2);
            assert_between(copy->color.g, 0.8, 1.2);
            squall_vec3 corner =
                squall_vec3_add(squall_basis_apply(&copy->basis, model->bounds.max), copy->offset);
            assert_between(corner.x, cell->bounds.min.x - 1e-3, cell->bounds.max.x + 1e-3);
            assert_between(corner.y, cell->bounds.min.y - 1e-3, cell->bounds.max.y + 1e-3);
        }
}

static void clumping_leaves_bare_ground_between_full_clumps(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, FIELD_OF "scatter: {mesh: rocks, density: 1, clumping: 1, clump_size: 15}");
    list_places(rig, 0, &first);
    int bare = 0;
    int full = 0;
    for (int x = -50; x < 50; x += 5)
        for (int z = -50; z < 50; z += 5) {
            size_t count = count_within(&first, x, x + 5, z, z + 5);
            bare += count == 0;
            full += count >= 23;
        }
    assert_true(bare > 40 && full > 40);
}

static void copies_are_solid_and_catch_rain_only_when_asked(void **state)
{
    scene_rig *rig = *state;
    for (int asked = 0; asked < 2; asked++) {
        open_scene(rig, FIELD_OF "scatter: [reeds, {mesh: crate, %s}]",
                   asked ? "collision: mesh, catch_rain: true" : "");
        list_places(rig, 1, &first);
        squall_point place = {first.at[0].x, 0.1, first.at[0].z};
        assert_int_equal(is_sheltered(rig, place), asked);
        squall_hit hit;
        assert_true(squall_scene_cast(rig->scene, (squall_point){place.x, 9, place.z},
                                      (squall_vec3){0, -1, 0}, 10, SQUALL_RAY_SOLID, &hit));
        assert_int_equal(hit.list, asked ? SQUALL_LIST_SCATTER : SQUALL_LIST_TERRAIN);
        assert_int_equal(hit.item, asked);
    }
}

static void too_much_scatter_is_refused_at_its_rule(void **state)
{
    scene_rig *rig = *state;
    assert_false(try_scene(rig, "scatter:\n  - {mesh: rocks, density: 100, area: {size: 1000000}}"));
    assert_int_equal(rig->error.status, SQUALL_TOO_BIG);
    assert_contains(rig->error.message,
                    "zone.yaml:2:5: error: density times area is over the limit of 4000000");
}

#define CHANCY \
    "terrain: {size: [100, 0, 100], horizon: {hills: 90}}\nscatter: {mesh: rocks, density: 0.1}\nseed: "

static void a_worlds_seed_takes_the_place_of_the_zones(void **state)
{
    scene_rig *rig = *state;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &rig->host.host;
    desc.zone_text = CHANCY "3";
    desc.seed = 7;
    squall_world *world = squall_world_create(&desc, NULL);
    scene_rig seeded = {.scene = squall_scene_create(world, NULL)};
    seeded.contents = squall_scene_contents(seeded.scene);
    list_places(&seeded, 0, &first);
    for (int seed = 3; seed <= 7; seed += 4) {
        open_scene(rig, CHANCY "%d", seed);
        list_places(rig, 0, &second);
        assert_int_equal(count_shared(), seed == 7 ? first.count : 0);
        assert_int_equal(ground_at(rig, 900, 900) == ground_at(&seeded, 900, 900), seed == 7);
    }
    squall_scene_destroy(seeded.scene);
    squall_world_destroy(world);
}

static void last_first(void *user, squall_job_function *job, void *data, size_t count)
{
    squall_log(&((test_host *)user)->host, SQUALL_LOG_NOTE, "%zu jobs", count);
    while (count--)
        job(data, count, count + 1);
}

static void a_hosts_job_pool_may_place_the_rules_in_any_order(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig,
               BANK "scatter: [{mesh: boulder, density: 0.1, collision: mesh}, {mesh: rocks, density: 0.3}]");
    squall_host host = rig->host.host;
    host.job_pool = last_first;
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host;
    desc.zone = scratch_path("zone.yaml");
    squall_world *world = squall_world_create(&desc, NULL);
    squall_scene *scene = squall_scene_create(world, NULL);
    assert_contains(rig->host.log, "2 jobs");
    for (size_t rule = 0; rule < 2; rule++) {
        const squall_scatter *alone = rig->contents->scatters[rule];
        const squall_scatter *pooled = squall_scene_contents(scene)->scatters[rule];
        assert_true(alone->copy_count > 100);
        assert_int_equal(pooled->copy_count, alone->copy_count);
        assert_memory_equal(pooled->copies, alone->copies, alone->copy_count * sizeof *alone->copies);
    }
    squall_scene_destroy(scene);
    squall_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(density_is_copies_to_the_square_metre),
        scene_test(other_changes_to_a_zone_move_no_copy),
        scene_test(copies_keep_off_paths_water_buildings_and_clearings),
        scene_test(copies_grow_only_on_the_ground_that_they_ask_for),
        scene_test(copies_sit_on_the_ground_within_their_cells_bounds),
        scene_test(clumping_leaves_bare_ground_between_full_clumps),
        scene_test(copies_are_solid_and_catch_rain_only_when_asked),
        scene_test(a_worlds_seed_takes_the_place_of_the_zones),
        scene_test(a_hosts_job_pool_may_place_the_rules_in_any_order),
        scene_test(too_much_scatter_is_refused_at_its_rule),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
