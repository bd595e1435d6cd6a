#include "sim/particles/kernels.h"
#include "support/particle_rig.h"

/* The one particle of an emitter with these keys, a second after its birth at the origin. */
static squall_particle after_a_second(particle_rig *rig, const char *keys)
{
    char text[512];
    squall_format(text, sizeof text, "{bursts: 1, life: 2, %s}", keys);
    squall_emitter_id id = particle_rig_spawn(rig, text);
    particle_rig_run(rig, 1);
    assert_int_equal(particle_rig_list(rig, NULL), 1);
    squall_particles_remove(rig->particles, id);
    return rig->list[0];
}

static void every_particle_lies_on_its_parabola(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{rate: 100, life: 2, velocity: [1, 4, 0], acceleration: [0, -9.8, 0]}");
    particle_rig_run(rig, 3);
    assert_int_equal(particle_rig_list(rig, NULL), 200);
    for (size_t i = 0; i < rig->count; i++) {
        double age = rig->list[i].age;
        assert_near(rig->list[i].position.x, age, 1e-4);
        assert_near(rig->list[i].position.y, 4 * age - 4.9 * age * age, 1e-4);
        assert_near(rig->list[i].velocity.y, 4 - 9.8 * age, 1e-4);
    }
}

static void drag_brings_a_particle_to_the_wind_and_its_terminal_speed(void **state)
{
    particle_rig *rig = *state;
    rig->air.wind = (squall_vec3){8, 0, 0};
    squall_particle particle = after_a_second(rig, "drag: 2, wind: 0.5, acceleration: [0, -10, 0]");
    double gained = 1 - exp(-2);
    assert_near(particle.velocity.x, 4 * gained, 1e-4);
    assert_near(particle.velocity.y, -5 * gained, 1e-4);
    assert_near(particle.position.y, -5 * (1 - gained / 2), 1e-4);
}

static void a_force_that_comes_and_goes_takes_up_the_path_where_it_is(void **state)
{
    particle_rig *rig = *state;
    const squall_force far_east = {.type = SQUALL_FORCE_ATTRACTOR, .position = {1e6, 0, 0}, .strength = 2};
    particle_rig_spawn(rig, "{bursts: 1, life: 3, velocity: [0, 4, 0], acceleration: [0, -2, 0]}");
    rig->air.forces = &far_east;
    for (size_t part = 0; part < 3; part++) {
        rig->air.force_count = part % 2;
        particle_rig_run(rig, 0.5);
    }
    assert_int_equal(particle_rig_list(rig, NULL), 1);
    assert_near(rig->list[0].position.x, 0.75, 1e-4);
    assert_near(rig->list[0].position.y, 3.75, 1e-4);
}

static void with_no_drag_a_change_of_wind_is_taken_at_once(void **state)
{
    particle_rig *rig = *state;
    rig->air.wind = (squall_vec3){4, 0, 0};
    particle_rig_spawn(rig, "{bursts: 1, life: 3, wind: 0.5}");
    particle_rig_run(rig, 1);
    rig->air.wind = (squall_vec3){0, 0, 6};
    particle_rig_run(rig, 1);
    particle_rig_list(rig, NULL);
    assert_near(rig->list[0].position.x, 2, 1e-4);
    assert_near(rig->list[0].position.z, 3, 1e-4);
}

static void changing_and_turning_accelerations_follow_their_closed_forms(void **state)
{
    particle_rig *rig = *state;
    squall_particle particle = after_a_second(rig, "acceleration_change: [6, 0, 0]");
    assert_near(particle.velocity.x, 3, 1e-4);
    assert_near(particle.position.x, 1, 1e-4);

    particle = after_a_second(rig, "acceleration: [1, 0, 0], acceleration_turn: [0, 0, 180]");
    assert_near(particle.position.x, 2 / (SQUALL_PI * SQUALL_PI), 1e-4);
    assert_near(particle.position.y, 1 / SQUALL_PI, 1e-4);
}

static void a_turned_emitter_turns_velocity_and_only_if_asked_acceleration(void **state)
{
    particle_rig *rig = *state;
    const char *texts[] = {"{bursts: 1, life: 2, velocity: [0, 1, 0], acceleration: [0, 2, 0]}",
                           "{bursts: 1, life: 2, acceleration: [0, 2, 0], acceleration_space: emitter}"};
    for (size_t i = 0; i < SQUALL_COUNT(texts); i++) {
        squall_source_desc desc = particle_rig_describe(rig, texts[i]);
        desc.pose.basis = squall_basis_from_rotation((squall_vec3){90, 0, 0});
        particle_rig_add(rig, &desc);
    }
    particle_rig_run(rig, 1);
    particle_rig_list(rig, NULL);
    assert_near(rig->list[0].position.z, 1, 1e-4);
    assert_near(rig->list[0].position.y, 1, 1e-4);
    assert_near(rig->list[1].position.z, 1, 1e-4);
    assert_near(rig->list[1].position.y, 0, 1e-4);
}

static void raindrops_fall_at_gunn_and_kinzers_speeds(void **state)
{
    const double measured[][2] = {{0.5, 2.06}, {1, 4.03}, {2, 6.49}, {3, 8.06}, {4, 8.83}, {5, 9.09}};
    for (size_t i = 0; i < SQUALL_COUNT(measured); i++) {
        char keys[32];
        squall_format(keys, sizeof keys, "raindrop: %g", measured[i][0]);
        assert_near(after_a_second(*state, keys).position.y, -measured[i][1], 1e-3);
    }
}

static void looks_follow_their_curves_over_life(void **state)
{
    squall_particle particle = after_a_second(
        *state, "size: {0: 1, 1: 3}, alpha: {0: 1, 0.25: 0.6, 0.75: 0.2}, color: ['#ff0000', '#0000ff'], "
                "angle: 10, spin: 90, atlas: {columns: 2, rows: 2, frame_rate: 5.5}");
    assert_near(particle.size, 2, 1e-4);
    assert_near(particle.alpha, 0.4, 1e-4);
    assert_near(squall_srgb_from_linear(particle.color.r), 0.5, 1e-3);
    assert_near(particle.angle, 100, 1e-2);
    assert_int_equal(particle.frame, 1);
}

static void turbulence_and_sway_move_particles_no_faster_than_stated(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(
        rig, "{bursts: 300, life: 9, shape: {type: box, size: 20}, turbulence: 1, sway: [2, 0, 0]}");
    particle_rig_run(rig, 1);
    squall_vec3 fastest = {0};
    for (size_t i = 0, count = particle_rig_list(rig, NULL); i < count; i++) {
        fastest.x = fmaxf(fastest.x, fabsf(rig->list[i].velocity.x));
        fastest.y = fmaxf(fastest.y, fabsf(rig->list[i].velocity.y));
    }
    assert_between(fastest.x, 2.3, 3);
    assert_between(fastest.y, 0.8, 1);
}

static void drawing_is_on_the_true_path_between_ticks(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{rate: 300, velocity: [0, 30, 0], acceleration: [0, -50, 0]}");
    particle_rig_run(rig, 0.5);
    size_t count = 0;
    const squall_particle_batch *batch =
        squall_particles_batches(rig->particles, 0, RIG_TICK * 0.7F, &count)[0];
    double oldest = 0;
    for (size_t i = 0; i < batch->count; i++) {
        squall_particle drawn = squall_particle_batch_get(batch, i);
        assert_near(batch->origin.y + batch->y[i], (30 - 25 * drawn.age) * drawn.age, 1e-4);
        oldest = fmax(oldest, drawn.age);
    }
    assert_near(oldest, 0.5 - 0.5 / 300 - RIG_TICK * 0.7, 1e-5);
}

static void a_bounce_keeps_its_share_of_the_speed_and_water_swallows(void **state)
{
    particle_rig *rig = *state;
    particle_rig_floor(rig, false);
    const char *keys =
        "{bursts: 1, life: 9, shape: {position: [0, 5, 0]}, acceleration: [0, -10, 0], bounce: 0.5}";
    particle_rig_spawn(rig, keys);
    particle_rig_run(rig, 1.5);
    particle_rig_list(rig, NULL);
    assert_near(rig->list[0].position.y, 1.25, 0.06);
    particle_rig_floor(rig, true);
    particle_rig_run(rig, 1);
    assert_int_equal(particle_rig_count(rig, NULL), 0);
}

static void under_a_roof_sparks_bounce_off_the_floor(void **state)
{
    particle_rig *rig = *state;
    const squall_cover_rectangle room[] = {{{0, -1, 0}, {99, 99}, .water = false},
                                           {{0, 6, 0}, {99, 99}, .water = false}};
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, room, 2, NULL), SQUALL_OK);
    particle_rig_spawn(rig, "extends: sparks");
    particle_rig_run(rig, 2);
    assert_between((double)particle_rig_list(rig, NULL), 150, 220);
    for (size_t i = 0; i < rig->count; i++)
        assert_between(rig->list[i].position.y, -1, 3);
}

/* Its particles go round a circle of radius 2, and die in no order. */
static void ribbons_lie_on_their_particles_paths_at_any_instant(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{rate: 43, life: [0.2, 3], shape: {position: [2, 0, 0]}, velocity: [0, 0, 4], "
                            "forces: {type: attractor, strength: 8}, ribbon: 0.8}");
    squall_random random = {5};
    for (int round = 0; round < 200; round++) {
        particle_rig_run(rig, 2 * RIG_TICK);
        size_t count = 0;
        const squall_particle_batch *batch =
            *squall_particles_batches(rig->particles, 0, squall_random_unit(&random) * RIG_TICK, &count);
        assert_int_equal(batch->ribbon_count, batch->count);
        for (size_t i = 0; i < batch->count; i++) {
            squall_ribbon_point points[SQUALL_MAX_RIBBON_POINTS];
            size_t last = squall_particle_batch_ribbon(batch, i, points) - 1;
            float age = squall_particle_batch_get(batch, i).age;
            assert_true(age < RIG_TICK || points[last].along > 0.99F);
            for (const squall_ribbon_point *point = points; point <= points + last; point++) {
                float angle = 2 * (age - point->along * fminf(age, 0.8F));
                assert_near(point->position.x, 2 * cosf(angle), 0.01);
                assert_near(point->position.z, 2 * sinf(angle), 0.01);
            }
        }
    }
}

static void a_joined_ribbon_keeps_the_order_of_birth_whatever_the_order_of_death(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{rate: 100, life: [0.1, 2], velocity: [1, 0, 0], ribbon: {join: true}}");
    particle_rig_run(rig, 3);
    size_t count = 0, steps = 0;
    const squall_particle_batch *batch = *squall_particles_batches(rig->particles, 0, 0, &count);
    float reached = 0;
    for (size_t piece = 0; piece < batch->ribbon_count; piece++) {
        squall_ribbon_point points[SQUALL_MAX_RIBBON_POINTS];
        count = squall_particle_batch_ribbon(batch, piece, points);
        assert_near(points[0].position.x, reached, piece ? 0 : 0.02);
        for (size_t i = 1; i < count; i++, steps++)
            assert_true(points[i].position.x > points[i - 1].position.x);
        reached = points[count - 1].position.x;
    }
    assert_int_equal(steps, batch->count - 1);
}

static void the_portable_step_gives_the_same_bits_as_the_fastest(void **state)
{
    enum { COUNT = 1019 };
    particle_rig *rig = *state;
    squall_arena arena = {.host = &rig->host.host};
    squall_particle_arrays arrays[2] = {
        squall_particle_arrays_make(&arena, COUNT, (squall_particle_extras){0}),
        squall_particle_arrays_make(&arena, COUNT, (squall_particle_extras){0})};
    squall_cover_grid grid;
    squall_cover_grid_init(&grid, &arena, COUNT, 6);
    squall_random random = {3};
    for (int i = 0; i < grid.side * grid.side; i++)
        grid.tops[i].height = squall_random_between(&random, -12, 0); /* With whatever strips that gives. */
    for (size_t i = 0; i < COUNT; i++) {
        float r[7];
        for (size_t n = 0; n < SQUALL_COUNT(r); n++)
            r[n] = squall_random_between(&random, -10, 10);
        squall_particle_state particle = {{r[0], r[1], r[2]}, {r[3], r[4], r[5]}, .life = r[6] + 9};
        squall_particle_arrays_put(&arrays[0], arrays[0].count++, particle);
        squall_particle_arrays_put(&arrays[1], arrays[1].count++, particle);
    }
    const squall_motion motion = {0.02F, 0.019F, 0.97F, {0.1F, -0.2F, 0.3F}, {0.4F, 0.5F, -0.6F}};
    squall_watch watch = {{1, 0, -1}, .reach = {9, 9, 9}};
    const squall_force_term forces[] = {
        {{1, 2, 3}, .pull = 4},
        {{0, 1, 0}, 2, 0.01F, true, {0, -1, 0}, {0, -3, 0}, {0, 5, 0}},
        {{2, 0, 1}, -2, 0, true, {0.6F, 0, 0.8F}, {1.2F, 0, 1.6F}, {0.3F, 0, 0.4F}},
    };
    const squall_steering plain = {2e-4F, forces, 3, 1, NULL},
                          paced = {2e-4F, forces, 3, 1, &(squall_curve){3, {0, 0.01F, 1}, {1, 3, 0}}};
    /* With none of them under the summit, then few, then most, and with no grid. */
    for (int round = 0; round < 15; round++) {
        grid.summit = (float)(round % 5 * 12 - 20);
        watch.grid = round % 5 < 4 ? &grid : NULL;
        for (int portably = 0; portably < 2; portably++) {
            squall_particle_arrays *each = &arrays[portably];
            const squall_steering *steering = round < 10 ? &plain : &paced;
            if (round < 5) {
                each->coasted = squall_motion_then(&each->coasted, &motion);
            } else {
                squall_kernel_catch_up(each);
                portably ? squall_kernel_steer_portably(each, &motion, steering, 0)
                         : squall_kernel_steer(each, &motion, steering);
            }
            (portably ? squall_kernel_flag_portably : squall_kernel_flag)(each, &watch);
        }
        const size_t bytes = (COUNT / SQUALL_FLAGS_PER_WORD + 1) * sizeof(uint64_t);
        assert_memory_equal(arrays[0].flags, arrays[1].flags, bytes);
        assert_memory_equal(arrays[0].leaving, arrays[1].leaving, bytes);
    }
    for (size_t i = 0; i < COUNT; i++) {
        squall_particle_state fast = squall_particle_arrays_get(&arrays[0], i),
                              portable = squall_particle_arrays_get(&arrays[1], i);
        assert_memory_equal(&fast, &portable, sizeof fast);
    }
    squall_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        particle_test(every_particle_lies_on_its_parabola),
        particle_test(drag_brings_a_particle_to_the_wind_and_its_terminal_speed),
        particle_test(a_force_that_comes_and_goes_takes_up_the_path_where_it_is),
        particle_test(with_no_drag_a_change_of_wind_is_taken_at_once),
        particle_test(changing_and_turning_accelerations_follow_their_closed_forms),
        particle_test(a_turned_emitter_turns_velocity_and_only_if_asked_acceleration),
        particle_test(raindrops_fall_at_gunn_and_kinzers_speeds),
        particle_test(looks_follow_their_curves_over_life),
        particle_test(turbulence_and_sway_move_particles_no_faster_than_stated),
        particle_test(drawing_is_on_the_true_path_between_ticks),
        particle_test(a_bounce_keeps_its_share_of_the_speed_and_water_swallows),
        particle_test(under_a_roof_sparks_bounce_off_the_floor),
        particle_test(ribbons_lie_on_their_particles_paths_at_any_instant),
        particle_test(a_joined_ribbon_keeps_the_order_of_birth_whatever_the_order_of_death),
        particle_test(the_portable_step_gives_the_same_bits_as_the_fastest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
