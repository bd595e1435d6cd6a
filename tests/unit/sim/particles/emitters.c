#include "support/particle_rig.h"

#include <string.h>

static squall_vec3 offset_of(const squall_particle *particle)
{
    squall_vec3 now = squall_point_from(particle->position, (squall_point){0});
    return squall_vec3_subtract(now, squall_vec3_scale(particle->velocity, particle->age));
}

/* Lists a thousand particles of an emitter with these keys, just after their birth. */
static void bear(particle_rig *rig, const char *keys)
{
    char text[256];
    squall_format(text, sizeof text, "{bursts: 1000, %s}", keys);
    squall_emitter_id id = particle_rig_spawn(rig, text);
    particle_rig_run(rig, RIG_TICK);
    assert_int_equal(particle_rig_list(rig, NULL), 1000);
    squall_particles_remove(rig->particles, id);
}

static size_t light_count(particle_rig *rig)
{
    size_t count = 0;
    squall_particles_lights(rig->particles, 0, 0, &count);
    return count;
}

static void an_emitter_with_no_keys_shows_something(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{}");
    particle_rig_run(rig, 2);
    assert_int_equal(particle_rig_list(rig, NULL), 20);
    assert_true(rig->list[0].size > 0 && rig->list[0].alpha == 1 && rig->list[0].color.g == 1);
}

static void births_follow_the_rate_up_to_max_particles(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{name: slow, rate: 0.7, life: 99}");
    particle_rig_spawn(rig, "{name: fast, rate: 1234, life: 99}");
    particle_rig_spawn(rig, "{name: capped, rate: 10000000, life: 99, max_particles: 50}");
    particle_rig_run(rig, 10);
    assert_int_equal(particle_rig_count(rig, "slow"), 7);
    assert_int_equal(particle_rig_count(rig, "fast"), 12340);
    assert_int_equal(particle_rig_count(rig, "capped"), 50);
}

static void bursts_come_at_their_times_and_bring_no_stream(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{life: 99, bursts: [{count: 5}, {count: 100, at: 0.5, every: 1}]}");
    const size_t expected[] = {5, 105, 105, 205, 205, 205, 305};
    for (size_t i = 0; i < SQUALL_COUNT(expected); i++) {
        particle_rig_run(rig, 0.4);
        assert_int_equal(particle_rig_count(rig, NULL), expected[i]);
    }
}

static void shapes_are_filled_evenly_within_their_bounds(void **state)
{
    particle_rig *rig = *state;
    bear(rig, "shape: {type: sphere, radius: [1, 2]}");
    int inner = 0;
    for (size_t i = 0; i < rig->count; i++) {
        float radius = squall_vec3_length(offset_of(&rig->list[i]));
        assert_between(radius, 0.999, 2.001);
        inner += radius < cbrtf(4.5F);
    }
    assert_near(inner, 500, 50);

    bear(rig, "shape: {type: cylinder, axis: x, radius: 2, length: 6, position: [10, 0, 0]}");
    for (size_t i = 0; i < rig->count; i++) {
        squall_vec3 at = offset_of(&rig->list[i]);
        assert_near(hypotf(at.y, at.z), 2, 1e-4);
        assert_between(at.x, 7, 13);
    }
}

static void velocity_modes_point_away_from_the_centre(void **state)
{
    particle_rig *rig = *state;
    bear(rig, "shape: box, velocity: [-1, 2, 0], velocity_mode: outward");
    for (size_t i = 0; i < rig->count; i++) {
        assert_near(rig->list[i].velocity.x, copysign(1, rig->list[i].position.x), 0);
        assert_near(rig->list[i].velocity.y, copysign(2, rig->list[i].position.y), 0);
    }
    bear(rig, "shape: {type: sphere, radius: [0, 2]}, velocity: [4, 4, 4], velocity_mode: proportional");
    for (size_t i = 0; i < rig->count; i++)
        assert_near(rig->list[i].velocity.z, 2 * offset_of(&rig->list[i]).z, 1e-4);
    bear(rig, "speed: 3");
    for (size_t i = 0; i < rig->count; i++)
        assert_near(squall_vec3_length(rig->list[i].velocity), 3, 1e-4);
}

static void births_spread_along_the_path_of_a_fast_emitter_far_from_the_origin(void **state)
{
    particle_rig *rig = *state;
    squall_source_desc desc = particle_rig_describe(rig, "{rate: 600, life: 2}");
    desc.pose.position.x = 25000;
    squall_emitter_id id = particle_rig_add(rig, &desc);
    for (int tick = 0; tick < 60; tick++) {
        desc.pose.position.x += 5;
        squall_particles_move(rig->particles, id, &desc.pose, false);
        particle_rig_run(rig, RIG_TICK);
    }
    assert_int_equal(particle_rig_list(rig, NULL), 600);
    for (size_t i = 0; i < rig->count; i++)
        assert_near(rig->list[i].position.x, 25300 - 300 * rig->list[i].age, 2e-3);

    desc.pose.position.x = 0;
    squall_particles_move(rig->particles, id, &desc.pose, true);
    particle_rig_run(rig, RIG_TICK);
    for (size_t i = 0, count = particle_rig_list(rig, NULL); i < count; i++)
        assert_true(fabs(rig->list[i].position.x) < 1e-3 || rig->list[i].position.x > 25000);
}

static void a_timed_emitter_waits_runs_and_is_freed_after_its_last_particle(void **state)
{
    particle_rig *rig = *state;
    squall_source_desc desc = particle_rig_describe(rig, "{rate: 10, life: 3}");
    desc.delay = 1;
    desc.seconds = 2;
    squall_emitter_id id = particle_rig_add(rig, &desc);
    particle_rig_run(rig, 1);
    assert_int_equal(particle_rig_count(rig, NULL), 0);
    particle_rig_run(rig, 2.5);
    assert_int_equal(particle_rig_count(rig, NULL), 20);
    particle_rig_run(rig, 2.4);
    assert_true(squall_particles_alive(rig->particles, id));
    particle_rig_run(rig, 0.1);
    assert_false(squall_particles_alive(rig->particles, id));

    squall_emitter_id heir = particle_rig_spawn(rig, "{}");
    squall_particles_remove(rig->particles, id);
    assert_true(squall_particles_alive(rig->particles, heir));
    particle_rig_run(rig, 1);
    assert_int_equal(squall_particles_list(rig->particles, &(squall_particle_filter){.emitter = id}, NULL, 0),
                     0);
}

static void a_prewarmed_or_restored_emitter_starts_full(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{name: warm, rate: 100, life: 2, prewarm: true}");
    squall_source_desc desc =
        particle_rig_describe(rig, "{name: old, rate: 100, life: 2, bursts: {count: 1000, at: 1}}");
    desc.age = 1e6;
    particle_rig_add(rig, &desc);
    squall_particles_settle(rig->particles, &rig->air);
    assert_int_equal(particle_rig_count(rig, "warm"), 200);
    assert_int_equal(particle_rig_count(rig, "old"), 200);
}

static void parts_count_as_their_carrier_unless_named(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{name: fire, rate: 10, parts: [{emitter: {rate: 20}}, "
                            "{emitter: {name: soot, rate: 40}, position: [0, 2, 0]}]}");
    particle_rig_run(rig, 1);
    assert_int_equal(particle_rig_count(rig, "fire"), 30);
    assert_int_equal(particle_rig_list(rig, "soot"), 40);
    assert_near(rig->list[0].position.y, 2, 1e-6);
}

static void a_landing_starts_the_emitter_for_its_surface(void **state)
{
    particle_rig *rig = *state;
    const char *keys = "{name: drop, bursts: 10, shape: {position: [3, 1, 0]}, velocity: [0, -5, 0], "
                       "landing: {emitter: {name: dust, bursts: 3}, on_water: {name: ring}}}";
    particle_rig_floor(rig, false);
    particle_rig_spawn(rig, keys);
    particle_rig_run(rig, 0.3);
    assert_int_equal(particle_rig_count(rig, "drop"), 0);
    assert_int_equal(particle_rig_list(rig, "dust"), 30);
    assert_near(rig->list[0].position.x, 3, 1e-5);
    assert_near(rig->list[0].position.y, 0, 0.01);
    particle_rig_floor(rig, true);
    particle_rig_spawn(rig, keys);
    particle_rig_run(rig, 0.3);
    assert_int_equal(particle_rig_count(rig, "ring"), 10);
}

static void rain_puts_out_a_flame_and_its_light_only_in_the_open(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "extends: campfire");
    particle_rig_run(rig, 1);
    assert_int_equal(light_count(rig), 1);
    rig->air.flames_doused = true;
    particle_rig_run(rig, 6);
    assert_int_equal(particle_rig_count(rig, NULL) + light_count(rig), 0);

    squall_cover_rectangle roof = {{0, 3, 0}, {4, 4}, .water = false};
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, &roof, 1, NULL), SQUALL_OK);
    particle_rig_run(rig, 1);
    assert_true(particle_rig_count(rig, NULL) > 10);
    assert_int_equal(light_count(rig), 1);
}

static void too_great_an_effect_is_refused_before_any_pool_is_made(void **state)
{
    particle_rig *rig = *state;
    squall_source_desc desc =
        particle_rig_describe(rig, "{max_particles: 3000000, parts: {emitter: {max_particles: 3000000}}}");
    size_t allocations = rig->host.allocations;
    squall_error error = {0};
    assert_int_equal(squall_particles_add(rig->particles, &desc, NULL, &error), SQUALL_TOO_BIG);
    assert_contains(error.message, "max_particles");
    assert_int_equal(rig->host.allocations, allocations);
}

static void any_refused_allocation_is_reported_and_leaks_nothing(void **state)
{
    particle_rig *rig = *state;
    squall_source_desc desc = particle_rig_describe(rig, "extends: rain");
    desc.layer = true;
    squall_status status = SQUALL_NO_MEMORY;
    for (size_t nth = 1; status == SQUALL_NO_MEMORY; nth++) {
        rig->host.refuse_at = rig->host.allocations + nth;
        status = squall_particles_add(rig->particles, &desc, NULL, NULL);
        assert_int_equal(status, rig->host.allocations < rig->host.refuse_at ? SQUALL_OK : SQUALL_NO_MEMORY);
    }
}

static void every_shipped_emitter_finds_its_pictures_and_runs_without_allocating(void **state)
{
    particle_rig *rig = *state;
    for (const squall_shipped_file *file = squall_shipped_files; file->path; file++) {
        if (strncmp(file->path, "emitters/", strlen("emitters/")) != 0)
            continue;
        squall_emitter_id id = particle_rig_spawn(rig, file->text);
        size_t allocations = rig->host.allocations, most = 0;
        for (int tenth = 0; tenth < 35; tenth++) {
            size_t count = 0;
            particle_rig_run(rig, 0.1);
            const squall_particle_batch *const *batches =
                squall_particles_batches(rig->particles, 0, 0, &count);
            for (size_t i = 0; i < count; i++)
                assert_true(batches[i]->look.texture.path || !batches[i]->look.texture.name);
            most = count > most ? count : most;
        }
        assert_true(most > 0);
        assert_int_equal(rig->host.allocations, allocations);
        squall_particles_remove(rig->particles, id);
    }
}

static void extreme_numbers_never_give_a_particle_that_is_not_finite(void **state)
{
    static const char *const extremes[] = {
        "rate: 1e7",
        "life: [0.001, 1e5]",
        "prewarm: true",
        "drag: 1e-30",
        "velocity: [1e5, -1e5, 1e5]",
        "acceleration_change: [1e7, 1e7, -1e7]",
        "wind: 10",
        "acceleration: [1e6, 0, 1e6]",
        "acceleration_turn: [1e5, 1e5, 0]",
        "bounce: 1",
        "stop_at_cover: true",
        "turbulence: {speed: 1000, size: 0.01}",
        "speed: [-1e5, 1e5]",
        "layer: {anchor: ground, depths: 100}",
        "shape: {type: sphere, radius: [0, 1e5]}",
        "landing: splash",
        "bursts: {count: 99, every: 50}",
        "atlas: {columns: 256, frame_rate: 1000}",
    };
    particle_rig *rig = *state;
    particle_rig_floor(rig, false);
    rig->air.wind.x = 50;
    squall_random random = {1};
    for (int round = 0; round < 60; round++) {
        char text[1024] = "max_particles: 40\n";
        for (size_t i = 0; i < SQUALL_COUNT(extremes); i++)
            if (squall_random_int(&random, 0, 1))
                squall_format(text + strlen(text), sizeof text - strlen(text), "%s\n", extremes[i]);
        squall_source_desc desc = particle_rig_describe(rig, text);
        desc.layer = round % 2;
        squall_emitter_id id = {0};
        squall_status status = squall_particles_add(rig->particles, &desc, &id, NULL);
        assert_true(status == SQUALL_OK || status == SQUALL_TOO_BIG);
        squall_particles_settle(rig->particles, &rig->air);
        particle_rig_run(rig, 0.2);
        for (size_t i = 0, count = particle_rig_list(rig, NULL); i < count; i++)
            assert_true(
                isfinite(rig->list[i].position.x + rig->list[i].position.y + rig->list[i].velocity.z));
        squall_particles_remove(rig->particles, id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        particle_test(an_emitter_with_no_keys_shows_something),
        particle_test(births_follow_the_rate_up_to_max_particles),
        particle_test(bursts_come_at_their_times_and_bring_no_stream),
        particle_test(shapes_are_filled_evenly_within_their_bounds),
        particle_test(velocity_modes_point_away_from_the_centre),
        particle_test(births_spread_along_the_path_of_a_fast_emitter_far_from_the_origin),
        particle_test(a_timed_emitter_waits_runs_and_is_freed_after_its_last_particle),
        particle_test(a_prewarmed_or_restored_emitter_starts_full),
        particle_test(parts_count_as_their_carrier_unless_named),
        particle_test(a_landing_starts_the_emitter_for_its_surface),
        particle_test(rain_puts_out_a_flame_and_its_light_only_in_the_open),
        particle_test(too_great_an_effect_is_refused_before_any_pool_is_made),
        particle_test(any_refused_allocation_is_reported_and_leaks_nothing),
        particle_test(every_shipped_emitter_finds_its_pictures_and_runs_without_allocating),
        particle_test(extreme_numbers_never_give_a_particle_that_is_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
