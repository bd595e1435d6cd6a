#include "sim/cover/cover_grid.h"
#include "support/particle_rig.h"

enum { TRIANGLES = 400, RECTANGLES = 40 };

/* Loose sloped triangles of all sizes, and rectangles, around `origin`. */
typedef struct clutter {
    squall_point origin;
    squall_vec3 corners[TRIANGLES * 3];
    squall_cover_rectangle rectangles[RECTANGLES];
} clutter;

static squall_vec3 somewhere(squall_random *random, float reach)
{
    float x = squall_random_between(random, -1, 1), y = squall_random_between(random, -1, 1);
    return squall_vec3_scale((squall_vec3){x, y * 0.3F, squall_random_between(random, -1, 1)}, reach);
}

static void scatter(particle_rig *rig, clutter *things, squall_point origin)
{
    squall_random random = {11};
    things->origin = origin;
    for (int i = 0; i < TRIANGLES; i++) {
        squall_vec3 centre = somewhere(&random, i % 4 ? 14 : 1.5F);
        for (int corner = 0; corner < 3; corner++)
            things->corners[i * 3 + corner] = squall_vec3_add(centre, somewhere(&random, i % 9 ? 0.7F : 4));
    }
    for (int i = 0; i < RECTANGLES; i++)
        things->rectangles[i] = (squall_cover_rectangle){squall_point_add(origin, somewhere(&random, 14)),
                                                         {0.02F + 0.1F * (float)i, 1.5F},
                                                         .water = i % 2};
    assert_int_equal(squall_cover_set_roofs(rig->air.cover, origin, things->corners, TRIANGLES, NULL),
                     SQUALL_OK);
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, things->rectangles, RECTANGLES, NULL),
                     SQUALL_OK);
}

static double height_by_trying_everything(const clutter *things, double x, double z)
{
    double highest = -INFINITY;
    for (int i = 0; i < RECTANGLES; i++) {
        const squall_cover_rectangle *r = &things->rectangles[i];
        if (fabs(x - r->centre.x) <= r->size[0] / 2 && fabs(z - r->centre.z) <= r->size[1] / 2)
            highest = fmax(highest, r->centre.y);
    }
    for (const squall_vec3 *c = things->corners; c < things->corners + TRIANGLES * 3; c += 3) {
        double ax = (double)c[1].x - c[0].x, az = (double)c[1].z - c[0].z;
        double bx = (double)c[2].x - c[0].x, bz = (double)c[2].z - c[0].z;
        double px = x - things->origin.x - c[0].x, pz = z - things->origin.z - c[0].z;
        double u = (px * bz - pz * bx) / (ax * bz - az * bx), v = (ax * pz - az * px) / (ax * bz - az * bx);
        if (u >= 0 && v >= 0 && u + v <= 1)
            highest = fmax(highest, things->origin.y + c[0].y * (1 - u - v) + c[1].y * u + c[2].y * v);
    }
    return highest;
}

static void assert_none_under_cover(particle_rig *rig, const char *name)
{
    assert_true(particle_rig_list(rig, name) > 100);
    for (size_t i = 0; i < rig->count; i++) {
        squall_point at = rig->list[i].position;
        assert_true(at.y >= squall_cover_height(rig->air.cover, at.x, at.z));
    }
    size_t count = 0;
    const squall_particle_batch *batch = squall_particles_batches(rig->particles, 0, RIG_TICK / 2, &count)[0];
    for (size_t i = 0; i < batch->count; i++) {
        squall_point at = squall_particle_batch_get(batch, i).position;
        assert_true(at.y >= squall_cover_height(rig->air.cover, at.x, at.z));
    }
}

static void heights_match_trying_every_piece(void **state)
{
    particle_rig *rig = *state;
    static clutter things;
    scatter(rig, &things, (squall_point){25000, 300, -25000});
    squall_random random = {5};
    for (int i = 0; i < 5000; i++) {
        squall_point at = squall_point_add(things.origin, somewhere(&random, i % 2 ? 16 : 2));
        double expected = height_by_trying_everything(&things, at.x, at.z);
        assert_near(fmax(squall_cover_height(rig->air.cover, at.x, at.z), 0), fmax(expected, 0), 1e-6);
    }
}

/* Near an edge of one of the rectangles, or on it, and near its height. */
static squall_point by_an_edge(const squall_cover_rectangle *rectangle, squall_random *random)
{
    float off = powf(10, squall_random_between(random, -7, 0));
    squall_vec3 way = somewhere(random, off);
    float side = squall_random_unit(random) < 0.5F ? -0.5F : 0.5F,
          along = squall_random_between(random, -0.6F, 0.6F);
    bool east_or_west = squall_random_unit(random) < 0.5F;
    way.x += rectangle->size[0] * (east_or_west ? side : along);
    way.z += rectangle->size[1] * (east_or_west ? along : side);
    return squall_point_add(rectangle->centre, way);
}

static void a_grid_is_exact_at_the_edges_of_planes_and_doubts_little_beside_them(void **state)
{
    particle_rig *rig = *state;
    const squall_point origin = {25000, 300, -25000};
    squall_random random = {9};
    squall_cover_rectangle planes[RECTANGLES];
    for (int i = 0; i < RECTANGLES; i++) {
        int column = i % 7 - 3, row = i / 7 - 3;
        squall_point place = {origin.x + 6 * column, origin.y + 5 * i - 100, origin.z + 6 * row};
        planes[i] = (squall_cover_rectangle){squall_point_add(place, somewhere(&random, 0.5F)),
                                             .size = {0.02F + 0.06F * (float)i, 2}};
    }
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, planes, RECTANGLES, NULL), SQUALL_OK);
    squall_arena arena = {.host = &rig->host.host};
    squall_cover_grid grid;
    squall_cover_grid_init(&grid, &arena, 4000, 22);
    squall_cover_grid_use(&grid, rig->air.cover);
    squall_cover_grid_follow(&grid, origin);
    int covered = 0, beside = 0;
    for (int i = 0; i < 200000; i++) {
        const squall_cover_rectangle *plane = &planes[i % RECTANGLES];
        squall_vec3 place = squall_point_from(by_an_edge(plane, &random), grid.origin);
        squall_point at = squall_point_add(grid.origin, place);
        double height = squall_cover_above(rig->air.cover, NULL, at).height;
        assert_true(squall_cover_grid_above(&grid, place).height == height);
        covered += height > -INFINITY;
        double out = fmax(fabs(at.x - plane->centre.x) - plane->size[0] / 2,
                          fabs(at.z - plane->centre.z) - plane->size[1] / 2);
        if (plane->size[0] > grid.cell && out > 1.1 * grid.cell / SQUALL_STRIPS && at.y < plane->centre.y) {
            assert_false(squall_cover_grid_doubts(&grid, place));
            beside++;
        }
    }
    assert_true(covered > 10000 && beside > 10000);
    squall_arena_free(&arena);
}

enum { LINES = 12, CELLS = LINES - 1 };

/* Uneven lines, rough heights and some holes. */
typedef struct rough_field {
    float x[LINES], z[LINES], heights[LINES * LINES];
    bool holes[LINES * LINES];
} rough_field;

/* In 256ths, to which an offset adds without rounding. */
static float exact(squall_random *random, float most)
{
    return floorf(squall_random_between(random, 0, most) * 256) / 256;
}

static squall_heightfield make_field(rough_field *made, squall_random *random)
{
    for (int i = 0; i < LINES; i++) {
        made->x[i] = (float)(i - 6) + exact(random, 0.9F);
        made->z[i] = (float)(i - 6) + exact(random, 0.9F);
    }
    for (int i = 0; i < LINES * LINES; i++) {
        made->heights[i] = exact(random, 2);
        made->holes[i] = squall_random_unit(random) < 0.1F;
    }
    return (squall_heightfield){LINES, LINES, made->x, made->z, made->heights, made->holes};
}

/* Returns the end of the corners. */
static squall_vec3 *list_triangles(const squall_heightfield *field, squall_vec3 offset, squall_vec3 *corner)
{
    static const int steps[6] = {0, 1, LINES, 1, LINES, LINES + 1};
    for (int i = 0; i < CELLS * CELLS; i++) {
        int cell = i / CELLS * LINES + i % CELLS;
        for (int j = 0; j < 6 && !field->holes[cell]; j++) {
            int at = cell + steps[j];
            squall_vec3 place = {field->x[at % LINES], field->heights[at], field->z[at / LINES]};
            *corner++ = squall_vec3_add(place, offset);
        }
    }
    return corner;
}

static void heightfields_cover_what_their_triangles_would(void **state)
{
    squall_cover *gridded = ((particle_rig *)*state)->air.cover;
    squall_random random = {8};
    static rough_field made[2];
    static squall_vec3 corners[2 * CELLS * CELLS * 6];
    const squall_point origin = {25000, 300, -25000};
    const squall_vec3 offsets[] = {{0}, {3, 0.5F, -2}};
    squall_roof_mesh_desc meshes[2] = {0};
    squall_roof_instance_desc instances[2];
    squall_vec3 *end = corners;
    for (size_t i = 0; i < 2; i++) {
        meshes[i].heightfield = make_field(&made[i], &random);
        instances[i] =
            (squall_roof_instance_desc){i, {squall_point_add(origin, offsets[i]), SQUALL_IDENTITY_BASIS}};
        end = list_triangles(&meshes[i].heightfield, offsets[i], end);
    }
    squall_cover_roofs roofs = {NULL, meshes, instances, 0, 2, 2};
    assert_int_equal(squall_cover_take_roofs(gridded, &roofs, NULL), SQUALL_OK);
    squall_host host = squall_host_default();
    squall_cover *listed = squall_cover_create(&host);
    size_t count = (size_t)(end - corners) / 3;
    assert_int_equal(squall_cover_set_roofs(listed, origin, corners, count, NULL), SQUALL_OK);
    assert_true(squall_cover_summit(gridded) >= squall_cover_summit(listed));

    for (int i = 0; i < 5000; i++) {
        squall_vec3 offset = somewhere(&random, 10);
        offset.x = i % 5 ? offset.x : made[0].x[i % LINES];
        squall_point at = squall_point_add(origin, offset);
        double height = squall_cover_height(listed, at.x, at.z);
        assert_near(fmax(squall_cover_height(gridded, at.x, at.z), 0), fmax(height, 0), 1e-9);

        double side = squall_random_between(&random, 0.01F, 3);
        squall_cover_patch patch;
        assert_true(squall_cover_survey(gridded, at.x - side / 2, at.z - side / 2, side, &patch) >= height);
        squall_cover_hit hit = squall_cover_above(gridded, &patch, at);
        assert_near(fmax(hit.height, 0), height > at.y ? height : 0, 1e-9);
        if (height > at.y && i % 5)
            assert_near(
                squall_vec3_dot(squall_cover_normal(gridded, hit.piece),
                                squall_cover_normal(listed, squall_cover_above(listed, NULL, at).piece)),
                1, 1e-5);
    }
    squall_cover_destroy(listed);
    assert_int_equal(squall_cover_set_roofs(gridded, origin, NULL, 0, NULL), SQUALL_OK);
    assert_true(squall_cover_summit(gridded) < 0);
}

enum { INSTANCES = 24, MESH_TRIANGLES = 60 };

static squall_basis any_basis(squall_random *random, bool tilted)
{
    squall_vec3 turn = squall_vec3_scale(somewhere(random, 1), 600), scale = somewhere(random, 2);
    if (tilted && squall_random_unit(random) < 0.3F)
        turn = (squall_vec3){90, 0, 180};
    squall_basis basis = squall_basis_from_rotation(tilted ? turn : (squall_vec3){0, turn.y, 0});
    return squall_basis_scale(&basis,
                              (squall_vec3){copysignf(0.2F, scale.x) + scale.x, 0.2F + 5 * fabsf(scale.y),
                                            copysignf(0.2F, scale.z) + scale.z});
}

/* A third of each mesh is walls. The second mesh tilts. Fills `placed` with every instance's triangles. */
static void share_meshes(particle_rig *rig, squall_point origin, squall_triangle *placed)
{
    squall_random random = {21};
    squall_roof_mesh_desc meshes[] = {{.triangle_count = MESH_TRIANGLES},
                                      {.first_triangle = MESH_TRIANGLES, MESH_TRIANGLES}};
    squall_roof_instance_desc instances[INSTANCES];
    squall_cover_roofs roofs = {squall_alloc(&rig->host.host, 2, MESH_TRIANGLES * sizeof *placed),
                                meshes,
                                instances,
                                (size_t)2 * MESH_TRIANGLES,
                                2,
                                INSTANCES};
    for (size_t i = 0; i < roofs.triangle_count; i++) {
        squall_vec3 a = somewhere(&random, 3), b = squall_vec3_add(a, somewhere(&random, 1.5F));
        roofs.triangles[i] = (squall_triangle){
            a, b, squall_vec3_add(a, i % 3 ? somewhere(&random, 1.5F) : (squall_vec3){0, 1, 0})};
    }
    for (size_t i = 0; i < INSTANCES; i++) {
        squall_vec3 offset = somewhere(&random, 10);
        instances[i] =
            (squall_roof_instance_desc){i % 2, {squall_point_add(origin, offset), any_basis(&random, i % 2)}};
        for (size_t j = 0; j < MESH_TRIANGLES; j++)
            *placed++ = squall_triangle_transform(&roofs.triangles[i % 2 * MESH_TRIANGLES + j],
                                                  &instances[i].pose.basis, offset);
    }
    assert_int_equal(squall_cover_take_roofs(rig->air.cover, &roofs, NULL), SQUALL_OK);
}

static void instances_at_any_pose_cover_what_their_triangles_would(void **state)
{
    particle_rig *rig = *state;
    const squall_point origin = {25000, 300, -25000};
    static squall_triangle placed[INSTANCES * MESH_TRIANGLES];
    share_meshes(rig, origin, placed);
    squall_cover *shared = rig->air.cover, *listed = squall_cover_create(&rig->host.host);
    assert_int_equal(squall_cover_set_roofs(listed, origin, &placed->a, SQUALL_COUNT(placed), NULL),
                     SQUALL_OK);

    squall_random random = {3};
    int covered = 0;
    for (int i = 0; i < 10000; i++) {
        squall_point at = squall_point_add(origin, somewhere(&random, 13));
        squall_cover_hit expected = squall_cover_above(listed, NULL, at);
        double side = squall_random_between(&random, 0.01F, i % 2 ? 0.3F : 3);
        squall_cover_patch patch;
        double top = squall_cover_survey(shared, at.x - side * squall_random_unit(&random), at.z - side / 2,
                                         side, &patch);
        squall_cover_hit hit = squall_cover_above(shared, i % 3 ? &patch : NULL, at);
        assert_near(fmax(hit.height, 0), fmax(expected.height, 0), 2e-3);
        assert_true(hit.height <= top + 1e-9 && hit.height <= squall_cover_summit(shared));
        assert_near(fmax(squall_cover_beneath(shared, at).height, 0),
                    fmax(squall_cover_beneath(listed, at).height, 0), 2e-3);
        covered += hit.height > 0;
        if (hit.height > 0)
            assert_near(squall_vec3_dot(squall_cover_normal(shared, hit.piece),
                                        squall_cover_normal(listed, expected.piece)),
                        1, 1e-4);
    }
    assert_between(covered, 1000, 9000);
    squall_cover_destroy(listed);
}

static void water_is_cover_but_no_roof(void **state)
{
    particle_rig *rig = *state;
    assert_true(squall_cover_height(rig->air.cover, 0, 0) == -INFINITY);
    const squall_cover_rectangle pond[] = {{{0, 2, 0}, {4, 6}, .water = true},
                                           {{0, 1, 0}, {9, 9}, .water = false}};
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, pond, 2, NULL), SQUALL_OK);
    assert_near(squall_cover_height(rig->air.cover, 2, 3), 2, 0);
    assert_near(squall_cover_height(rig->air.cover, 2 + 1e-9, 3), 1, 0);
    assert_true(squall_cover_is_roofed(rig->air.cover, (squall_point){0, 0.999, 0}));
    assert_false(squall_cover_is_roofed(rig->air.cover, (squall_point){0, 1, 0}));
}

static void nothing_slips_through_a_shared_edge(void **state)
{
    particle_rig *rig = *state;
    const squall_vec3 a = {0.1F, 3, 0.7F}, b = {9.3F, 5, 4.1F};
    const squall_vec3 corners[] = {a, b, {0, 3, 9}, a, b, {9, 4, -5}};
    assert_int_equal(squall_cover_set_roofs(rig->air.cover, (squall_point){0}, corners, 2, NULL), SQUALL_OK);
    for (int i = 1; i < 9973; i++) {
        squall_point on =
            squall_point_mix((squall_point){a.x, a.y, a.z}, (squall_point){b.x, b.y, b.z}, i / 9973.0);
        assert_near(squall_cover_height(rig->air.cover, on.x, on.z), on.y, 1e-9);
    }
}

static void refused_cover_changes_nothing(void **state)
{
    particle_rig *rig = *state;
    squall_vec3 corners[] = {{-1, 3, -1}, {1, 3, -1}, {0, 3, 1}};
    squall_cover *cover = rig->air.cover;
    size_t before = rig->host.allocations;
    assert_int_equal(squall_cover_set_roofs(cover, (squall_point){0}, corners, 1, NULL), SQUALL_OK);
    for (size_t nth = rig->host.allocations - before; nth > 0; nth--) {
        rig->host.refuse_at = rig->host.allocations + nth;
        assert_int_equal(squall_cover_set_roofs(cover, (squall_point){0, 1, 0}, corners, 1, NULL),
                         SQUALL_NO_MEMORY);
    }
    corners[1].x = NAN;
    assert_int_equal(squall_cover_set_roofs(cover, (squall_point){0}, corners, 1, NULL), SQUALL_BAD_VALUE);
    assert_near(squall_cover_height(cover, 0, 0), 3, 0);
}

static void no_drop_or_flake_is_under_cover_in_any_wind(void **state)
{
    particle_rig *rig = *state;
    static clutter things;
    scatter(rig, &things, (squall_point){25000, 300, -25000});
    const char *names[] = {"rain", "snow"},
               *texts[] = {"{extends: rain, name: rain}", "{extends: snow, name: snow}"};
    squall_random random = {9};
    for (size_t kind = 0; kind < 2; kind++) {
        rig->air.camera = things.origin;
        squall_emitter_id id = particle_rig_layer(rig, texts[kind], 0.2F);
        for (int round = 0; round < 30; round++) {
            assert_none_under_cover(rig, names[kind]);
            rig->air.wind = somewhere(&random, 40);
            rig->air.camera = squall_point_add(rig->air.camera, somewhere(&random, 2));
            if (round == 24)
                squall_particles_set_amount(rig->particles, id, 0);
            particle_rig_run(rig, 0.1);
        }
        squall_particles_remove(rig->particles, id);
    }
}

static void exactly_the_covered_particles_are_removed(void **state)
{
    particle_rig *rig = *state;
    particle_rig_spawn(rig, "{bursts: 30000, shape: {type: box, size: [24, 8, 24]}, stop_at_cover: true}");
    particle_rig_run(rig, RIG_TICK);
    particle_rig_list(rig, NULL);
    static clutter things;
    scatter(rig, &things, (squall_point){0});
    size_t open = 0;
    for (size_t i = 0; i < rig->count; i++) {
        squall_point at = rig->list[i].position;
        open += at.y >= squall_cover_height(rig->air.cover, at.x, at.z);
    }
    squall_particles_settle(rig->particles, &rig->air);
    assert_between((double)open, 10000, 25000);
    assert_int_equal(particle_rig_count(rig, NULL), open);
}

static void rain_keeps_out_from_under_a_moving_umbrella_and_closes_behind_it(void **state)
{
    particle_rig *rig = *state;
    particle_rig_layer(rig, "{extends: rain, name: rain}", 0.3F);
    squall_cover_rectangle umbrellas[] = {{{-3, 2.5, 0}, {1.5F, 1.5F}, .water = false},
                                          {{2, 2, 2}, {1, 1}, .water = false}};
    for (int tick = 0; tick < 60; tick++) {
        umbrellas[0].centre.x += 0.1;
        assert_int_equal(squall_cover_set_rectangles(rig->air.cover, umbrellas, tick % 7 ? 2 : 1, NULL),
                         SQUALL_OK);
        squall_particles_settle(rig->particles, &rig->air);
        assert_none_under_cover(rig, "rain");
        particle_rig_run(rig, RIG_TICK);
    }
    squall_particle_filter left = {.boxed = true, .min = {-3.7, 0, -0.7}, .max = {-2.3, 2.4, 0.7}};
    assert_between((double)squall_particles_list(rig->particles, &left, NULL, 0), 20, 80);
}

static void one_by_one_backward(void *user, squall_job_function *job, void *data, size_t count)
{
    squall_log(&((test_host *)user)->host, SQUALL_LOG_NOTE, "lent");
    while (count--)
        job(data, count, count + 1);
}

/* Returns a hash of every particle. */
static uint64_t run_a_large_shower(particle_rig *rig, const char *keys)
{
    char text[512];
    squall_format(text, sizeof text,
                  "{rate: 400000, life: [0.3, 0.5], shape: {type: box, size: [30, 9, 30]}, "
                  "velocity: [1, -9, 0], velocity_spread: 1, stop_at_cover: true, %s}",
                  keys);
    squall_emitter_id id = particle_rig_spawn(rig, text);
    particle_rig_run(rig, 0.7);
    assert_true(particle_rig_list(rig, NULL) > 132000);
    squall_particles_remove(rig->particles, id);
    return squall_hash_bytes(0, rig->list, rig->count * sizeof *rig->list);
}

static void lent_threads_change_no_bit(void **state)
{
    particle_rig *rig = *state;
    const squall_cover_rectangle shelf = {{0, 0, 0}, .size = {9, 9}};
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, &shelf, 1, NULL), SQUALL_OK);
    const char *const kinds[] = {"drag: 0.5",
                                 "forces: [{type: vortex, strength: 4}], turbulence: {speed: 1}"};
    for (size_t i = 0; i < SQUALL_COUNT(kinds); i++) {
        rig->host.host.job_pool = NULL;
        uint64_t alone = run_a_large_shower(rig, kinds[i]);
        rig->host.log[0] = '\0';
        rig->host.host.job_pool = one_by_one_backward;
        assert_int_equal(run_a_large_shower(rig, kinds[i]), alone);
        assert_contains(rig->host.log, "lent");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        particle_test(heights_match_trying_every_piece),
        particle_test(a_grid_is_exact_at_the_edges_of_planes_and_doubts_little_beside_them),
        particle_test(heightfields_cover_what_their_triangles_would),
        particle_test(instances_at_any_pose_cover_what_their_triangles_would),
        particle_test(water_is_cover_but_no_roof),
        particle_test(nothing_slips_through_a_shared_edge),
        particle_test(refused_cover_changes_nothing),
        particle_test(no_drop_or_flake_is_under_cover_in_any_wind),
        particle_test(exactly_the_covered_particles_are_removed),
        particle_test(rain_keeps_out_from_under_a_moving_umbrella_and_closes_behind_it),
        particle_test(lent_threads_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
