#include "support/scene_rig.h"

static const squall_vec3 east = {1, 0, 0};

static void a_ray_names_the_item_that_it_meets_first(void **state)
{
    scene_rig *rig = *state;
    open_scene(
        rig, "colliders: [{position: [9, 9, 9]}, {position: [3, 1, 0]}]\nscenery:\n- {position: [20, 1, 0]}\n"
             "- {shape: sphere, position: [10, 1, 0], size: 2, scale: [-2, 1, 1], collision: none}");
    squall_point from = {0, 1, 0};
    squall_hit hit;
    assert_true(squall_scene_cast(rig->scene, from, (squall_vec3){7, 0, 0}, 100, SQUALL_RAY_SEEN, &hit));
    assert_true(hit.list == SQUALL_LIST_SCENERY && hit.item == 1);
    assert_near(hit.distance, 8, 1e-4);
    assert_near(hit.position.x, 8, 1e-4);
    assert_between(hit.normal.x, -1, -0.9);
    assert_true(squall_scene_cast(rig->scene, from, east, 100, SQUALL_RAY_SOLID, &hit));
    assert_true(hit.list == SQUALL_LIST_COLLIDERS && hit.item == 1);
    assert_true(
        squall_scene_cast(rig->scene, (squall_point){5, 1, 0}, east, INFINITY, SQUALL_RAY_SOLID, &hit));
    assert_true(hit.list == SQUALL_LIST_SCENERY && hit.item == 0);

    assert_false(squall_scene_cast(rig->scene, from, east, 7.9, SQUALL_RAY_SEEN, &hit));
    assert_false(squall_scene_cast(rig->scene, from, (squall_vec3){0}, 100, SQUALL_RAY_SEEN, &hit));
    assert_false(squall_scene_cast(rig->scene, from, (squall_vec3){NAN, 0, 0}, 100, SQUALL_RAY_SEEN, &hit));
    assert_false(squall_scene_cast(rig->scene, from, east, NAN, SQUALL_RAY_SEEN, &hit));
}

static void rays_are_exact_far_from_the_origin(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "scenery: {position: [9000000.3, 1, -9000000.3], size: 0.01}");
    squall_hit hit;
    assert_true(squall_scene_cast(rig->scene, (squall_point){8999990, 1, -9000000.3}, east, 20,
                                  SQUALL_RAY_SEEN, &hit));
    assert_near(hit.distance, 10.295, 1e-4);
    assert_false(squall_scene_cast(rig->scene, (squall_point){8999990, 1, -9000000.31}, east, 20,
                                   SQUALL_RAY_SEEN, &hit));
}

static void a_box_or_an_ellipsoid_can_stand_for_a_mesh(void **state)
{
    scene_rig *rig = *state;
    const struct {
        const char *collision;
        double distance;
    } kinds[] = {{"mesh", 9.75}, {"box", 9}, {"ellipsoid", 10 - sqrt(0.75)}};
    for (size_t i = 0; i < SQUALL_COUNT(kinds); i++) {
        open_scene(rig, "scenery: {shape: cone, position: [10, 5, 0], size: [2, 4, 2], collision: %s}",
                   kinds[i].collision);
        squall_hit hit;
        assert_true(squall_scene_cast(rig->scene, (squall_point){0, 6, 0}, east, 20, SQUALL_RAY_SOLID, &hit));
        assert_near(hit.distance, kinds[i].distance, 0.01);
    }
}

static void any_roof_shelters_unless_it_is_told_not_to(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "colliders: {position: [50, 3, 0]}\nscenery:\n"
                    "- {position: [0, 3, 0], size: [4, 0.001, 4], rotation: [0, 0, 40]}\n"
                    "- {position: [10, 3, 0], shape: plane, rotation: [180, 0, 0]}\n"
                    "- {position: [20, 3, 0], shape: sphere, scale: [1, -1, 1], collision: none}\n"
                    "- {position: [40, 3, 0], catch_rain: false}");
    assert_true(is_sheltered(rig, (squall_point){1, 3.8, 0}));
    assert_false(is_sheltered(rig, (squall_point){1, 3.9, 0}));
    assert_true(is_sheltered(rig, (squall_point){10, 1, 0}));
    assert_true(is_sheltered(rig, (squall_point){20, 3.4, 0}));
    assert_false(is_sheltered(rig, (squall_point){40, 1, 0}));
    assert_false(is_sheltered(rig, (squall_point){50, 1, 0}));
    open_scene(rig, "terrain: {catch_rain: false}");
    assert_false(is_sheltered(rig, (squall_point){0, -1, 0}));
}

static void a_scene_can_lend_its_roofs_and_ground_to_another_world(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "terrain: {position: [0, 7, 0]}\nscenery: {position: [0, 12, 0]}");
    squall_world_desc desc = squall_world_desc_default();
    desc.zone_text = "start: {position: [5, 2, 0], on_ground: true}";
    squall_world *other = squall_world_create(&desc, NULL);
    assert_int_equal(squall_scene_attach(rig->scene, other, NULL), SQUALL_OK);
    squall_sample sample;
    assert_int_equal(squall_world_sample(other, (squall_point){0, 9, 0}, &sample), SQUALL_OK);
    assert_true(sample.sheltered);
    assert_near(squall_world_frame(other)->camera.position.y, 9, 1e-6);
    squall_world_destroy(other);
}

static void things_of_no_thickness_or_huge_size_do_no_harm(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "start: {position: [0, 1.7, 0]}\ncolliders: [{position: [3, 0, 0], size: [0, 9, 9]}, "
                    "{size: 0, position: [9, 0, 0]}]\n"
                    "scenery: [{scale: 0}, {mesh: barrel, scale: [1, 0, 1]}, {position: [0, -9000000, 0], "
                    "size: 1000000, scale: 10}]");
    assert_contains(rig->host.log, "a scale of 0");
    squall_controls controls = going(90);
    assert_near(walk_for(rig, &controls, 2)->feet.x, 2.7, 0.01);
}

static void a_refused_allocation_is_an_error_and_leaks_nothing(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "terrain: {size: [20, 1, 20], holes: {radius: 2}}\ncolliders: {size: 2}\n"
                    "scenery: [{mesh: bench, glow: 1, collision: ellipsoid}, {mesh: nowhere}]\nscatter: "
                    "{mesh: reeds, density: 0.05, collision: box}");
    size_t failures = 0;
    for (size_t refused = 1;; refused++) {
        rig->host.refuse_at = rig->host.allocations + refused;
        squall_scene *scene = squall_scene_create(rig->world, &rig->error);
        if (!scene) {
            assert_int_equal(rig->error.status, SQUALL_NO_MEMORY);
            failures++;
        }
        squall_scene_destroy(scene);
        if (rig->host.allocations < rig->host.refuse_at)
            break;
    }
    assert_true(failures > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_ray_names_the_item_that_it_meets_first),
        scene_test(rays_are_exact_far_from_the_origin),
        scene_test(a_box_or_an_ellipsoid_can_stand_for_a_mesh),
        scene_test(any_roof_shelters_unless_it_is_told_not_to),
        scene_test(a_scene_can_lend_its_roofs_and_ground_to_another_world),
        scene_test(things_of_no_thickness_or_huge_size_do_no_harm),
        scene_test(a_refused_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
