#include "support/particle_rig.h"

#define DROPS "{rate: 10000, life: 2, shape: {type: box, size: 20}, raindrop: 3, wind: 1, stop_at_cover: true"

/* Each of 64 cubes around the camera holds its share of the 20,000 drops. */
static void assert_evenly_full(const particle_rig *rig)
{
    for (int cube = 0; cube < 64; cube++) {
        squall_particle_filter filter = {.boxed = true};
        squall_vec3 step = {(float)(cube & 3) - 2, (float)(cube >> 2 & 3) - 2, (float)(cube >> 4) - 2};
        filter.min = squall_point_add(rig->air.camera, squall_vec3_scale(step, 5));
        filter.max = squall_point_add(filter.min, (squall_vec3){5, 5, 5});
        assert_near((double)squall_particles_list(rig->particles, &filter, NULL, 0), 20000 / 64.0, 80);
    }
}

/* In a view that is 60 degrees high, and 16 to 9. */
static int count_in_view(particle_rig *rig, float farthest)
{
    int seen = 0;
    for (size_t i = 0, count = particle_rig_list(rig, NULL); i < count; i++) {
        squall_vec3 at = squall_point_from(rig->list[i].position, rig->air.camera);
        seen += fabsf(at.x) < -at.z * 1.03F && fabsf(at.y) < -at.z * 0.577F && -at.z < farthest &&
                rig->list[i].alpha > 0.1F;
    }
    return seen;
}

static void a_layer_is_evenly_full_when_settled_in_a_gale_and_in_fast_flight(void **state)
{
    particle_rig *rig = *state;
    rig->air.camera = (squall_point){25000, 900, 25000};
    particle_rig_layer(rig, DROPS "}", 1);
    assert_evenly_full(rig);
    rig->air.wind = (squall_vec3){30, 0, -10};
    for (int tick = 0; tick < 200; tick++) {
        rig->air.camera = squall_point_add(rig->air.camera, (squall_vec3){-3, 1.5F, 0.7F});
        particle_rig_run(rig, RIG_TICK);
    }
    assert_evenly_full(rig);
    rig->air.camera.x = -4000;
    squall_particles_settle(rig->particles, &rig->air);
    assert_evenly_full(rig);
}

enum { SQUARES_ACROSS = 12, SQUARES = SQUARES_ACROSS * SQUARES_ACROSS };

/* Counts what is in a cube of side 3 at the camera, by the square that it shows in along an axis. */
static void look_along(const particle_rig *rig, int axis, double counts[SQUARES])
{
    for (size_t i = 0; i < rig->count; i++) {
        squall_vec3 at = squall_point_from(rig->list[i].position, rig->air.camera);
        float shares[] = {at.x / 3 + 0.5F, at.y / 3 + 0.5F, at.z / 3 + 0.5F};
        if (fmaxf(fabsf(at.x), fmaxf(fabsf(at.y), fabsf(at.z))) < 1.499F)
            counts[(int)(shares[(axis + 1) % 3] * SQUARES_ACROSS) * SQUARES_ACROSS +
                   (int)(shares[(axis + 2) % 3] * SQUARES_ACROSS)]++;
    }
}

/* Counts that are left to chance have a variance equal to their mean. Rows or tunnels raise it, a
 * lattice lowers it, and a pattern that comes round again doubles it when two moments are added. */
static void rain_and_snow_show_no_pattern_along_any_axis(void **state)
{
    particle_rig *rig = *state;
    const char *const layers[] = {"extends: rain", "extends: snow"};
    for (size_t layer = 0; layer < SQUALL_COUNT(layers); layer++) {
        squall_emitter_id id = particle_rig_layer(rig, layers[layer], 1);
        double counts[3][SQUARES] = {0};
        for (int moment = 0; moment < 2; moment++) {
            particle_rig_run(rig, 6);
            particle_rig_list(rig, NULL);
            for (int axis = 0; axis < 3; axis++)
                look_along(rig, axis, counts[axis]);
        }
        for (int axis = 0; axis < 3; axis++) {
            double mean = 0, variance = 0;
            for (int i = 0; i < SQUARES; i++)
                mean += counts[axis][i] / SQUARES;
            for (int i = 0; i < SQUARES; i++)
                variance += pow(counts[axis][i] - mean, 2) / SQUARES;
            assert_true(mean > 2);
            assert_between(variance / mean, 0.6, 1.5);
        }
        squall_particles_remove(rig->particles, id);
    }
}

static void particles_stay_put_in_the_world_as_the_camera_moves(void **state)
{
    particle_rig *rig = *state;
    rig->air.camera = (squall_point){25000, 0, -25000};
    particle_rig_layer(rig, "{rate: 2, life: 1000, shape: {type: box, size: 20}, stop_at_cover: true}", 1);
    squall_particle_filter middle = {.boxed = true, .min = {24998, -5, -25005}, .max = {25008, 5, -24995}};
    squall_particle before[400], after[400];
    size_t count = squall_particles_list(rig->particles, &middle, before, SQUALL_COUNT(before));
    assert_between((double)count, 200, 300);
    for (int tick = 0; tick < 12; tick++) {
        rig->air.camera.x += 0.5;
        particle_rig_run(rig, RIG_TICK);
    }
    assert_int_equal(squall_particles_list(rig->particles, &middle, after, SQUALL_COUNT(after)), count);
    for (size_t i = 0; i < count; i++)
        assert_near(squall_vec3_length(squall_point_from(after[i].position, before[i].position)), 0, 1e-5);
}

static void counts_follow_amount_density_and_quality(void **state)
{
    particle_rig *rig = *state;
    squall_emitter_id id = particle_rig_layer(rig, DROPS ", layer: {low_quality: 0.2}}", 0.5F);
    assert_near((double)particle_rig_count(rig, NULL), 10000, 5);
    rig->air.density = 0.5F;
    particle_rig_run(rig, 2);
    assert_near((double)particle_rig_count(rig, NULL), 5000, 5);
    rig->air.quality = SQUALL_QUALITY_LOW;
    squall_particles_settle(rig->particles, &rig->air);
    assert_near((double)particle_rig_count(rig, NULL), 1000, 5);
    squall_particles_set_amount(rig->particles, id, 0);
    particle_rig_run(rig, 2.1);
    assert_int_equal(particle_rig_count(rig, NULL), 0);
    assert_true(squall_particles_alive(rig->particles, id));
}

static void a_layer_that_is_left_alone_follows_the_budget_when_settled(void **state)
{
    particle_rig *rig = *state;
    particle_rig_layer(rig, "{rate: 100, life: 2}", 1);
    particle_rig_list(rig, NULL);
    squall_point first = rig->list[0].position;
    squall_particles_settle(rig->particles, &rig->air);
    particle_rig_list(rig, NULL);
    assert_near(rig->list[0].position.x, first.x, 0);
    rig->air.density = 0.5F;
    squall_particles_settle(rig->particles, &rig->air);
    assert_near((double)particle_rig_count(rig, NULL), 100, 1);
}

static void indoors_only_layers_that_stop_at_cover_go_and_with_no_camera_all_do(void **state)
{
    particle_rig *rig = *state;
    particle_rig_layer(rig, DROPS ", name: rain}", 1);
    particle_rig_layer(rig, "extends: embers", 1);
    rig->areas.indoors = (squall_indoors){.by_default = true, .everywhere = true};
    particle_rig_run(rig, RIG_TICK);
    assert_int_equal(particle_rig_count(rig, "rain"), 0);
    assert_true(particle_rig_count(rig, NULL) > 100);
    rig->air.has_camera = false;
    particle_rig_run(rig, RIG_TICK);
    assert_int_equal(particle_rig_count(rig, NULL), 0);
}

static void settled_rain_already_splashes_on_ground_and_roofs(void **state)
{
    particle_rig *rig = *state;
    const squall_cover_rectangle cover[] = {{{0, 0, 0}, {999, 999}, .water = false},
                                            {{0, 3, 0}, {6, 6}, .water = false}};
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, cover, 2, NULL), SQUALL_OK);
    particle_rig_layer(rig, "extends: rain", 1);
    int on_roof = 0;
    for (size_t i = 0, count = particle_rig_list(rig, "splash"); i < count; i++) {
        squall_point at = rig->list[i].position;
        assert_near(at.y, squall_cover_height(rig->air.cover, at.x, at.z), 0.01);
        on_roof += at.y > 1;
    }
    assert_between(on_roof, 50, (double)rig->count / 2);
}

static void a_ground_layer_keeps_to_the_floor_of_a_cave_and_a_water_layer_to_water(void **state)
{
    particle_rig *rig = *state;
    const squall_cover_rectangle cave[] = {{{0, -9, 0}, {999, 999}, .water = false},
                                           {{0, 20, 0}, {999, 999}, .water = false},
                                           {{5, -8, 0}, {4, 4}, .water = true}};
    assert_int_equal(squall_cover_set_rectangles(rig->air.cover, cave, 3, NULL), SQUALL_OK);
    particle_rig_layer(rig, "{name: mist, rate: 500, layer: ground, shape: {position: [0, 0.5, 0]}}", 1);
    particle_rig_layer(rig, "{name: glint, rate: 5000, layer: water}", 1);
    assert_near((double)particle_rig_list(rig, "mist"), 500, 1);
    for (size_t i = 0; i < rig->count; i++)
        assert_between(rig->list[i].position.y, -8.51, -7.49);
    assert_near((double)particle_rig_list(rig, "glint"), 50, 25);
    for (size_t i = 0; i < rig->count; i++)
        assert_near(rig->list[i].position.x, 5, 2);
}

static void a_ground_layer_moves_to_ground_that_comes_after_it(void **state)
{
    particle_rig *rig = *state;
    rig->air.camera.y = 30;
    particle_rig_layer(rig, "{rate: 50, layer: ground}", 1);
    particle_rig_floor(rig, false);
    squall_particles_settle(rig->particles, &rig->air);
    assert_int_equal(particle_rig_list(rig, NULL), 50);
    assert_near(rig->list[0].position.y, 0, 1e-5);
}

static void shipped_layers_have_enough_in_view_at_the_lowest_and_highest_intensity(void **state)
{
    static const struct {
        const char *text;
        int lowest, highest;
    } layers[] = {
        {"extends: rain", 600, 4000},   {"extends: snow", 400, 2600}, {"extends: sparkles", 20, 60},
        {"extends: fireflies", 12, 40}, {"extends: leaves", 15, 40},
    };
    particle_rig *rig = *state;
    particle_rig_floor(rig, false);
    for (size_t i = 0; i < SQUALL_COUNT(layers); i++) {
        squall_emitter_id id = particle_rig_layer(rig, layers[i].text, 0.15F);
        assert_between(count_in_view(rig, 30), layers[i].lowest, INFINITY);
        squall_particles_set_amount(rig->particles, id, 1);
        squall_particles_settle(rig->particles, &rig->air);
        assert_between(count_in_view(rig, 30), layers[i].highest, INFINITY);
        squall_particles_remove(rig->particles, id);
    }
}

static void two_to_five_birds_cross_the_view_every_8_to_15_seconds(void **state)
{
    particle_rig *rig = *state;
    particle_rig_layer(rig, "extends: birds", 1);
    assert_between(count_in_view(rig, 99), 2, 5);
    double last = NAN;
    int flocks = 0;
    for (int tick = 0; tick < 120 * SQUALL_TICKS_PER_SECOND; tick++) {
        particle_rig_run(rig, RIG_TICK);
        if (!particle_rig_list(rig, NULL) || fabsf(rig->list[0].age - 4) >= RIG_TICK / 2)
            continue;
        assert_between(count_in_view(rig, 99), 2, 5);
        if (flocks++)
            assert_between(rig->air.seconds - last, 7.98, 15.02);
        last = rig->air.seconds;
    }
    assert_between(flocks, 8, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        particle_test(a_layer_is_evenly_full_when_settled_in_a_gale_and_in_fast_flight),
        particle_test(rain_and_snow_show_no_pattern_along_any_axis),
        particle_test(particles_stay_put_in_the_world_as_the_camera_moves),
        particle_test(counts_follow_amount_density_and_quality),
        particle_test(a_layer_that_is_left_alone_follows_the_budget_when_settled),
        particle_test(indoors_only_layers_that_stop_at_cover_go_and_with_no_camera_all_do),
        particle_test(settled_rain_already_splashes_on_ground_and_roofs),
        particle_test(a_ground_layer_keeps_to_the_floor_of_a_cave_and_a_water_layer_to_water),
        particle_test(a_ground_layer_moves_to_ground_that_comes_after_it),
        particle_test(shipped_layers_have_enough_in_view_at_the_lowest_and_highest_intensity),
        particle_test(two_to_five_birds_cross_the_view_every_8_to_15_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
