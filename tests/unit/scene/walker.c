#include "base/text.h"
#include "support/scene_rig.h"

#define AT_ORIGIN "start: {position: [0, 1.7, 0]}\n"
#define EAST 90

/* A pool that is 5 m deep, east of x = 2, with its water 0.4 m under the bank. */
#define POOL                                                                                       \
    AT_ORIGIN "terrain: {position: [0, -5.4, 0]}\nscenery: {position: [-8, -3, 0], size: [20, 6, " \
              "40]}\nwater: {position: [52, -0.4, 0], size: 100}\n"

static void a_walker_falls_to_the_ground_and_then_stands_quite_still(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "start: {position: [0, 400, 0]}\nscenery: {shape: plane, position: [0, 3, 0], size: 9, "
                    "rotation: [20, 0, 30]}");
    assert_int_equal(walk_for(rig, NULL, 1)->gait, SQUALL_GAIT_FALLING);
    squall_stance rested = *walk_for(rig, NULL, 12);
    assert_int_equal(rested.gait, SQUALL_GAIT_WALKING);
    assert_near(rested.eye.y, 4.7, 0.05);
    const squall_stance *later = walk_for(rig, NULL, 2);
    assert_near(squall_vec3_length(squall_point_from(later->eye, rested.eye)), 0, 1e-9);
}

static void paces_follow_running_and_the_speed_factor_and_no_diagonal_is_quicker(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, AT_ORIGIN);
    squall_controls controls = going(0);
    assert_near(walk_for(rig, &controls, 1)->velocity.z, -3.2, 0.01);
    controls.right = 1;
    assert_near(walk_for(rig, &controls, 1)->velocity.x, 3.2 * M_SQRT1_2, 0.01);
    controls.run = true;
    assert_near(squall_vec3_length(walk_for(rig, &controls, 1)->velocity), 7, 0.01);
    controls.speed = 0.5F;
    assert_near(squall_vec3_length(walk_for(rig, &controls, 1)->velocity), 3.5, 0.01);
}

static void a_walker_goes_through_a_door_and_not_through_the_wall(void **state)
{
    scene_rig *rig = *state;
    const char *zone =
        "start: {position: [0, 1.7, %g]}\nscenery:\n- {position: [3, 1.5, -5.4], size: [0.02, 3, 10]}\n"
        "- {position: [3, 1.5, 5.4], size: [0.02, 3, 10]}\n- {position: [3, %g, 0], size: [0.02, 1, 1]}";
    const struct {
        double z, lintel;
        bool passes;
    } tries[] = {{0, 2, true}, {0.25, 2, true}, {2, 2, false}, {0, 1.5, false}};
    for (size_t i = 0; i < SQUALL_COUNT(tries); i++) {
        open_scene(rig, zone, tries[i].z, tries[i].lintel + 0.5);
        squall_controls controls = going(EAST);
        const squall_stance *stance = walk_for(rig, &controls, 3);
        assert_between(stance->feet.x, tries[i].passes ? 5 : 2.68, tries[i].passes ? 10 : 2.7);
        assert_near(stance->feet.y, 0, 1e-5);
    }
}

static void a_walker_slides_along_a_wall_and_comes_to_rest_in_a_corner(void **state)
{
    scene_rig *rig = *state;
    const float corner_degrees[] = {0, 40, 70, -10};
    for (size_t i = 0; i < SQUALL_COUNT(corner_degrees); i++) {
        open_scene(rig,
                   AT_ORIGIN "colliders:\n- {position: [1, 0, 0], size: [0.1, 9, 40]}\n- {position: [1, 0, "
                             "-6], size: [40, 9, 0.1], rotation: [0, %g, 10]}",
                   corner_degrees[i]);
        squall_controls controls = going(20);
        squall_point rested = walk_for(rig, &controls, 6)->eye;
        assert_near(rested.x, 0.65, 2e-3);
        assert_between(rested.z, -8, -3);
        for (int frame = 0; frame < 60; frame++)
            assert_near(
                squall_vec3_length(squall_point_from(walk_frame(rig, &controls, 1.0 / 60)->eye, rested)), 0,
                1e-4);
    }
}

static void a_low_step_is_climbed_and_a_high_one_needs_a_jump(void **state)
{
    scene_rig *rig = *state;
    const struct {
        double height;
        float up;
        bool climbs;
    } steps[] = {{0.1, 0, true}, {0.44, 0, true}, {0.55, 0, false}, {1.1, 1, true}, {1.6, 1, false}};
    for (size_t i = 0; i < SQUALL_COUNT(steps); i++) {
        open_scene(rig, AT_ORIGIN "colliders: {position: [52, 0, 0], size: [100, %g, 9]}",
                   2 * steps[i].height);
        squall_controls controls = going(EAST);
        controls.up = steps[i].up;
        walk_for(rig, &controls, 4);
        assert_near(walk_for(rig, NULL, 1)->feet.y, steps[i].climbs ? steps[i].height : 0, 1e-4);
    }
}

static void the_eye_glides_up_and_down_stairs_and_the_feet_never_leave_them(void **state)
{
    scene_rig *rig = *state;
    squall_buffer stairs = {.host = &rig->host.host};
    for (int i = 1; i <= 10; i++)
        squall_buffer_format(&stairs, "- {position: [6, 0, 0], size: [%g, %g, 4]}\n", 8 - 0.6 * i, 0.5 * i);
    open_scene(rig, AT_ORIGIN "scenery:\n%s", stairs.text);
    squall_buffer_free(&stairs);
    squall_controls controls = going(EAST);
    double eye = SQUALL_EYE_HEIGHT;
    double highest = 0;
    for (int frame = 0; frame < 4 * 120; frame++) {
        const squall_stance *stance = walk_frame(rig, &controls, 1.0 / 120);
        assert_int_equal(stance->gait, SQUALL_GAIT_WALKING);
        assert_near(stance->eye.y, eye, 0.05);
        eye = stance->eye.y;
        highest = fmax(highest, stance->feet.y);
    }
    assert_near(highest, 2.5, 1e-4);
    assert_near(eye, SQUALL_EYE_HEIGHT, 1e-3);
}

static void a_slope_is_climbed_unless_it_is_too_steep(void **state)
{
    scene_rig *rig = *state;
    const char *zone = "start: {position: [%g, %g, 0]}\nscenery: {shape: plane, position: [2, 0, 0], size: "
                       "100, rotation: [0, 0, %d]}";
    squall_controls controls = going(EAST);
    open_scene(rig, zone, 0.0, 1.7, 45);
    assert_between(walk_for(rig, &controls, 3)->feet.y, 5, 9);
    for (int degrees = 55; degrees < 90; degrees += 10) {
        open_scene(rig, zone, 0.0, 1.7, degrees);
        controls.up = 0;
        squall_point rested = walk_for(rig, &controls, 3)->eye;
        assert_between(rested.y - SQUALL_EYE_HEIGHT, -1e-4, 0.46);
        for (int frame = 0; frame < 30; frame++)
            assert_near(
                squall_vec3_length(squall_point_from(walk_frame(rig, &controls, 1.0 / 60)->eye, rested)), 0,
                1e-4);
        controls.up = 1;
        assert_between(walk_for(rig, &controls, 8)->feet.y, -1e-4, 1.5);

        open_scene(rig, zone, 2 + 10 / tan(degrees * M_PI / 180), 16.0, degrees);
        assert_between(walk_for(rig, NULL, 6)->feet.y, -1e-4, 0.1);
    }
}

static void a_walker_can_jump_out_of_a_steep_gully(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "terrain: none\nstart: {position: [0.5, 4, 0]}\nscenery:\n- {shape: plane, size: 9, "
                    "rotation: [0, 0, 60]}\n- {shape: plane, size: 9, rotation: [0, 0, -60]}");
    double bottom = walk_for(rig, NULL, 3)->feet.y;
    assert_near(bottom, 0.15, 0.05);
    squall_controls controls = squall_controls_default();
    controls.up = 1;
    assert_near(walk_for(rig, &controls, 0.3)->feet.y, bottom + 0.85, 0.1);
}

static void a_jump_ends_at_the_ceiling_and_a_flyer_stops_at_it_too(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, AT_ORIGIN "scenery: {shape: plane, position: [0, 2.2, 0], size: 9}");
    squall_controls controls = squall_controls_default();
    controls.up = 1;
    double highest = 0;
    for (int frame = 0; frame < 60; frame++)
        highest = fmax(highest, walk_frame(rig, &controls, 1.0 / 60)->feet.y);
    assert_near(highest, 0.4, 0.02);
    controls.fly = controls.run = true;
    controls.speed = 100;
    assert_near(walk_for(rig, &controls, 0.5)->feet.y, 0.4, 0.01);
    controls.up = -1;
    assert_near(walk_for(rig, &controls, 0.5)->feet.y, 0, 1e-4);
}

static void a_flyer_goes_where_it_looks_and_hovers(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, AT_ORIGIN);
    squall_controls controls = going(EAST);
    controls.fly = true;
    controls.pitch = 45;
    squall_point reached = walk_for(rig, &controls, 2)->feet;
    assert_between(reached.y, 10, 15);
    assert_near(reached.x, reached.y, 1e-3);
    controls.forward = 0;
    double hovering = walk_for(rig, &controls, 2)->feet.y;
    assert_near(walk_for(rig, &controls, 2)->feet.y, hovering, 0);
}

static void a_swimmer_floats_dives_surfaces_and_climbs_out(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, POOL);
    squall_controls controls = going(EAST);
    controls.pitch = -10;
    const squall_stance *stance = walk_for(rig, &controls, 8);
    assert_int_equal(stance->gait, SQUALL_GAIT_SWIMMING);
    assert_between(stance->eye.y + 0.4, 0.15, 0.3);
    assert_near(stance->velocity.x, 1.8, 0.01);

    controls.pitch = -60;
    assert_near(walk_for(rig, &controls, 4)->feet.y, -5.4, 1e-3);
    assert_int_equal(stance->gait, SQUALL_GAIT_SWIMMING);
    assert_between(walk_for(rig, NULL, 12)->eye.y + 0.4, 0.2, 0.3);

    controls = going(-EAST);
    assert_near(walk_for(rig, &controls, 12)->feet.x, 2.3, 0.01);
    controls.up = 1;
    walk_for(rig, &controls, 1);
    assert_near(walk_for(rig, NULL, 1)->feet.y, 0, 1e-4);
}

static void a_swimmer_rides_the_waves_with_the_eye_above_them(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "start: {position: [0, 0.2, 0]}\nterrain: {position: [0, -40, 0]}\nwater: {size: 9000}\n"
                    "weather: {start: {wind: 18}}");
    walk_for(rig, NULL, 3);
    double lowest = 0, highest = 0;
    for (int i = 0; i < 1200; i++) {
        squall_world_update(rig->world, 1.0 / 60);
        const squall_stance *stance = walk_for(rig, NULL, 1.0 / 60);
        squall_sample there;
        squall_world_sample(rig->world, stance->eye, &there);
        if (i < 180)
            continue;
        assert_int_equal(stance->gait, SQUALL_GAIT_SWIMMING);
        assert_between(stance->eye.y - there.water_height, 0.05, 0.5);
        lowest = fmin(lowest, stance->eye.y);
        highest = fmax(highest, stance->eye.y);
    }
    assert_between(highest - lowest, 1.2, 5);
}

static void a_swimmer_walks_in_and_out_by_a_beach(void **state)
{
    scene_rig *rig = *state;
    open_scene(
        rig, AT_ORIGIN
        "terrain: {rotation: [0, 0, -15], size: [90, 0, 90]}\nwater: {position: [0, -0.5, 0], size: 90}");
    for (int heading = EAST; heading >= -EAST; heading -= 2 * EAST) {
        squall_controls controls = going((float)heading);
        squall_gait gait = squall_walker_stance(rig->walker)->gait;
        int changes = 0;
        for (int frame = 0; frame < 6 * 60; frame++) {
            squall_gait now = walk_frame(rig, &controls, 1.0 / 60)->gait;
            changes += now != gait;
            gait = now;
        }
        assert_int_equal(changes, 1);
        assert_int_equal(gait, heading > 0 ? SQUALL_GAIT_SWIMMING : SQUALL_GAIT_WALKING);
    }
}

static void a_walker_that_starts_somewhere_impossible_gets_free(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "start: {position: [0, -9, 0]}");
    assert_near(squall_walker_stance(rig->walker)->feet.y, 0, 1e-5);
    open_scene(rig, "start: {position: [0, 0.5, 0]}");
    assert_near(squall_walker_stance(rig->walker)->feet.y, 0, 1e-5);
    open_scene(rig, "start: {position: [0, -9, 0]}\ncolliders: {position: [0, -12.5, 0]}");
    assert_near(walk_for(rig, NULL, 1)->feet.y, -12, 1e-5);

    const char *traps[] = {"colliders: {size: 6}", "scenery: {shape: plane, size: 6, position: [0, 1.2, 0]}",
                           "colliders: {size: [0.1, 9, 9]}"};
    for (size_t i = 0; i < SQUALL_COUNT(traps); i++) {
        open_scene(rig, AT_ORIGIN "%s", traps[i]);
        squall_controls controls = going(10);
        for (int frame = 0; frame < 20; frame++)
            assert_int_equal(squall_walker_update(rig->walker, &controls, NULL, 0.2, NULL), SQUALL_OK);
        assert_between(squall_walker_stance(rig->walker)->feet.z, -14, -8);
        assert_near(squall_walker_stance(rig->walker)->feet.y, 0, 1e-5);
    }
}

static void a_walker_that_falls_off_the_world_is_put_back(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, AT_ORIGIN "terrain: {size: [4, 0, 4]}");
    squall_controls controls = going(EAST);
    assert_true(walk_for(rig, &controls, 2)->feet.y < -5);
    for (int frame = 0; frame < 20; frame++)
        assert_int_equal(squall_walker_update(rig->walker, NULL, NULL, 0.2, NULL), SQUALL_OK);
    assert_int_equal(squall_walker_stance(rig->walker)->gait, SQUALL_GAIT_WALKING);

    open_scene(rig, AT_ORIGIN "terrain: none");
    assert_near(walk_for(rig, NULL, 5)->eye.y, 1.7, 1e-6);
}

static void bad_numbers_are_refused_and_change_nothing(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, AT_ORIGIN);
    squall_controls bad[] = {going(NAN), going(0), going(0), going(0)};
    bad[1].right = 2;
    bad[2].speed = -1;
    bad[3].pitch = INFINITY;
    for (size_t i = 0; i < SQUALL_COUNT(bad); i++)
        assert_int_equal(squall_walker_update(rig->walker, &bad[i], NULL, 0.1, NULL), SQUALL_BAD_VALUE);
    squall_controls good = going(0);
    assert_int_equal(squall_walker_update(rig->walker, &good, NULL, NAN, NULL), SQUALL_BAD_VALUE);
    assert_int_equal(squall_walker_update(rig->walker, &good, NULL, -1, NULL), SQUALL_BAD_VALUE);
    assert_int_equal(squall_walker_place(rig->walker, (squall_point){0, NAN, 0}, NULL), SQUALL_BAD_VALUE);
    assert_null(squall_walker_create(rig->scene, (squall_point){1e30, 0, 0}, &rig->error));
    assert_near(squall_walker_stance(rig->walker)->feet.z, 0, 0);
    assert_between(walk_frame(rig, &good, 60)->feet.z, -0.8, -0.4);
}

/* ---- Random walks ---- */

/* A closed room of single planes, 16 m across and 6 m high, full of tumbled shapes. */
static void open_cluttered_room(scene_rig *rig, uint64_t seed, double x)
{
    static const char *const shapes[] = {"box", "box", "plane", "sphere", "cylinder", "cone"};
    squall_random random = {seed};
    squall_buffer items = {.host = &rig->host.host};
    for (int side = -8; side <= 8; side += 16)
        squall_buffer_format(&items,
                             "- {shape: plane, size: 20, position: [%.1f, 0, 0], rotation: [0, 0, 90]}\n"
                             "- {shape: plane, size: 20, position: [%.1f, 0, %d], rotation: [90, 0, 0]}\n"
                             "- {shape: plane, size: 20, position: [%.1f, %d, 0]}\n",
                             x + side, x, side, x, side > 0 ? 6 : 0);
    for (int i = 0; i < 40; i++) {
        squall_vec3 place = squall_vec3_scale(squall_direction(squall_random_between(&random, 0, 360), 0),
                                              squall_random_between(&random, 3, 9));
        float steepest = i % 2 ? 90 : 0;
        float draws[7];
        for (size_t each = 0; each < SQUALL_COUNT(draws); each++)
            draws[each] = squall_random_unit(&random);
        squall_buffer_format(
            &items, "- {shape: %s, position: [%.3f, %g, %g], size: [%g, %g, %g], rotation: [%g, %g, %g]}\n",
            shapes[i % 6], x + place.x, 4 * draws[0] * draws[0], place.z, 0.02 + 3 * draws[1],
            0.02 + 3 * draws[2], 0.02 + 3 * draws[3], steepest * draws[4], 360 * draws[5],
            steepest * draws[6]);
    }
    open_scene(rig,
               "terrain: none\nstart: {position: [%.1f, 1.7, 0]}\nwater: {position: [%.1f, 2, 0], size: [5, "
               "20]}\nscenery:\n%s",
               x, x + 6, items.text);
    squall_buffer_free(&items);
}

static squall_controls whim(squall_random *random)
{
    squall_controls controls = going(squall_random_between(random, 0, 360));
    controls.pitch = squall_random_between(random, -80, 80);
    controls.up = squall_random_unit(random) < 0.3F;
    controls.run = squall_random_unit(random) < 0.5F;
    controls.fly = squall_random_unit(random) < 0.15F;
    return controls;
}

static void no_random_walk_leaves_a_closed_room_or_allocates(void **state)
{
    scene_rig *rig = *state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        double x = seed % 2 ? 0 : 25000;
        open_cluttered_room(rig, seed, x);
        squall_world_frame(rig->world);
        size_t allocations = rig->host.allocations;
        squall_random random = {seed};
        double travelled = 0;
        for (int turn = 0; turn < 100; turn++) {
            squall_controls controls = whim(&random);
            squall_point before = squall_walker_stance(rig->walker)->feet;
            for (int frame = 0; frame < 100; frame++) {
                squall_point feet = walk_frame(rig, &controls, 1.0 / 120)->feet;
                assert_between(feet.x - x, -7.71, 7.71);
                assert_between(feet.z, -7.71, 7.71);
                assert_between(feet.y, -1e-3, 4.21);
            }
            travelled +=
                squall_vec3_length(squall_point_from(squall_walker_stance(rig->walker)->feet, before));
        }
        assert_between(travelled, 100, 1000);
        assert_int_equal(rig->host.allocations, allocations);
    }
}

static void the_path_is_the_same_at_any_frame_rate(void **state)
{
    scene_rig *rig = *state;
    const int rates[] = {20, 60, 144, 240};
    squall_point ends[SQUALL_COUNT(rates)];
    for (size_t i = 0; i < SQUALL_COUNT(rates); i++) {
        open_cluttered_room(rig, 9, 0);
        squall_random random = {9};
        for (int turn = 0; turn < 20; turn++) {
            squall_controls controls = whim(&random);
            for (int frame = 0; frame < rates[i]; frame++)
                squall_walker_update(rig->walker, &controls, squall_world_frame(rig->world), 1.0 / rates[i],
                                     NULL);
        }
        ends[i] = squall_walker_stance(rig->walker)->eye;
        assert_near(squall_vec3_length(squall_point_from(ends[i], ends[0])), 0, 1e-6);
    }
}

static void motion_is_even_at_a_frame_rate_that_fits_no_step(void **state)
{
    scene_rig *rig = *state;
    open_scene(rig, "start: {position: [25000, 1.7, 25000]}");
    squall_controls controls = going(EAST);
    double x = walk_for(rig, &controls, 2)->eye.x;
    for (int frame = 0; frame < 200; frame++) {
        const squall_stance *stance = walk_frame(rig, &controls, 1.0 / 165);
        assert_near(stance->eye.x - x, 3.2 / 165, 1e-5);
        assert_near(stance->eye.y, 1.7, 1e-5);
        x = stance->eye.x;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_walker_falls_to_the_ground_and_then_stands_quite_still),
        scene_test(paces_follow_running_and_the_speed_factor_and_no_diagonal_is_quicker),
        scene_test(a_walker_goes_through_a_door_and_not_through_the_wall),
        scene_test(a_walker_slides_along_a_wall_and_comes_to_rest_in_a_corner),
        scene_test(a_low_step_is_climbed_and_a_high_one_needs_a_jump),
        scene_test(the_eye_glides_up_and_down_stairs_and_the_feet_never_leave_them),
        scene_test(a_slope_is_climbed_unless_it_is_too_steep),
        scene_test(a_walker_can_jump_out_of_a_steep_gully),
        scene_test(a_jump_ends_at_the_ceiling_and_a_flyer_stops_at_it_too),
        scene_test(a_flyer_goes_where_it_looks_and_hovers),
        scene_test(a_swimmer_floats_dives_surfaces_and_climbs_out),
        scene_test(a_swimmer_rides_the_waves_with_the_eye_above_them),
        scene_test(a_swimmer_walks_in_and_out_by_a_beach),
        scene_test(a_walker_that_starts_somewhere_impossible_gets_free),
        scene_test(a_walker_that_falls_off_the_world_is_put_back),
        scene_test(bad_numbers_are_refused_and_change_nothing),
        scene_test(no_random_walk_leaves_a_closed_room_or_allocates),
        scene_test(the_path_is_the_same_at_any_frame_rate),
        scene_test(motion_is_even_at_a_frame_rate_that_fits_no_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
