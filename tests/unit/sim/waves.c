#include "support/worlds.h"

#define SEA "water: {size: 20000}\n"
#define WIND "weather: {start: {wind: {speed: %g, heading: %g}}}\n"

static squall_sample sample_at(squall_world *world, double x, double y, double z)
{
    squall_sample sample;
    assert_ok(squall_world_sample(world, (squall_point){x, y, z}, &sample));
    return sample;
}

static double height_at(squall_world *world, double x, double z)
{
    return sample_at(world, x, 0, z).water_height;
}

/* Four standard deviations, over places within so many metres of one. */
static double significant_height(squall_world *world, double x, double reach_x, double reach_z)
{
    enum { PLACES = 600 };
    squall_random random = squall_random_stream(1, "waves", 0);
    double sum = 0;
    for (int i = 0; i < PLACES; i++) {
        double east = reach_x * squall_random_between(&random, -1, 1);
        sum += pow(height_at(world, x + east, reach_z * squall_random_between(&random, -1, 1)), 2);
    }
    return 4 * sqrt(sum / PLACES);
}

static void a_sea_follows_the_wind_and_a_pond_stays_a_pond(void **state)
{
    (void)state;
    const struct {
        const char *zone;
        double wind, least, most;
    } tries[] = {
        {SEA, 1, 0, 0},
        {SEA, 5, 0.4, 0.7},
        {SEA, 20, 3.3, 4.6},
        {SEA "outdoors: false\n", 20, 0, 0},
        {"water: {size: 20000, fetch: 1000}\n", 20, 0.25, 0.4},
        {"water: {size: 20000, swell: 1}\n", 0, 0.85, 1.15},
        {"water: {size: [38, 30]}\n", 20, 0, 0.05},
    };
    for (size_t i = 0; i < SQUALL_COUNT(tries); i++) {
        squall_world *world = open_blind_world("%s" WIND, tries[i].zone, tries[i].wind, 30.0);
        double reach = squall_world_frame(world)->waters[0]->size[1] / 2.1;
        assert_between(significant_height(world, 0, reach, reach), tries[i].least, tries[i].most);
    }
}

static void waves_run_downwind(void **state)
{
    (void)state;
    for (int heading = 0; heading < 360; heading += 50) {
        squall_world *world = open_blind_world(SEA WIND, 14.0, (double)heading);
        enum { PLACES = 300 };
        double before[PLACES], moved[2] = {0};
        for (int i = 0; i < PLACES; i++)
            before[i] = height_at(world, 29.0 * i, 17.0 * i);
        squall_vec3 way = squall_vec3_scale(squall_vec3_normalize(run_for(world, 0.5)->wind), 4);
        for (int i = 0; i < 2 * PLACES; i++) {
            int place = i / 2;
            double sign = i % 2 ? -1 : 1;
            moved[i % 2] += fabs(height_at(world, 29.0 * place + sign * way.x, 17.0 * place + sign * way.z) -
                                 before[place]);
        }
        assert_true(moved[0] < 0.6 * moved[1]);
    }
}

static void the_surface_never_jumps_as_the_wind_turns_even_far_from_the_origin(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("water: {position: [9e6, 0, 0], size: 20000}\n" WIND, 18.0, 0.0);
    assert_ok(squall_world_set_wind(world, &(squall_vec3){15, 0, 9}, 8));
    double last = height_at(world, 9e6, 0);
    for (int i = 0; i < 600; i++) {
        assert_ok(squall_world_update(world, 1.0 / 60));
        assert_near(height_at(world, 9e6, 0), last, 0.1);
        last = height_at(world, 9e6, 0);
    }
}

static void waves_wash_over_the_camera_and_over_any_sample(void **state)
{
    (void)state;
    squall_world *world = open_world(SEA WIND "start: {position: [0, 0.2, 0]}", 15.0, 0.0);
    int under = 0;
    for (int i = 0; i < 100; i++) {
        const squall_frame *frame = run_for(world, 0.107);
        double height = height_at(world, 0, 0);
        assert_int_equal(frame->camera.underwater, height > 0.2);
        assert_int_equal(frame->fog.far<frame->air_fog.far, height> 0.2);
        under += frame->camera.underwater;
        assert_true(sample_at(world, 0, height - 0.01, 0).underwater);
        assert_false(sample_at(world, 0, height + 0.01, 0).underwater);
    }
    assert_between(under, 15, 70);
    assert_true(sample_at(world, 11000, 0, 0).water_height == -INFINITY);
}

static void rain_splashes_on_the_waves_and_not_at_the_still_level(void **state)
{
    (void)state;
    squall_world *world =
        open_world("water: {size: 20000, swell: 4}\nweather: rain\nstart: {position: [0, 4, 0]}");
    const squall_frame *frame = run_for(world, 3);
    double farthest = 0;
    for (size_t i = 0; i < frame->batch_count; i++) {
        const squall_particle_batch *batch = frame->batches[i];
        for (size_t j = 0; batch->look.facing == SQUALL_FACING_LEVEL && j < batch->count; j++) {
            squall_particle ring = squall_particle_batch_get(batch, j);
            if (ring.age > 0.03F)
                continue;
            assert_near(ring.position.y, height_at(world, ring.position.x, ring.position.z), 0.2);
            farthest = fmax(farthest, fabs(ring.position.y));
        }
    }
    assert_true(farthest > 0.5);
}

static double beach(void *user, double x, double z)
{
    (void)user;
    (void)z;
    return x / 10 + 0.001;
}

static void waves_die_on_a_beach(void **state)
{
    (void)state;
    squall_world *world =
        open_blind_world(SEA WIND "terrain: {rotation: [0, 0, 6], size: [600, 0, 600]}", 20.0, 90.0);
    squall_world_set_ground(world, beach, NULL);
    assert_between(significant_height(world, -250, 50, 300), 3, 5);
    assert_between(significant_height(world, 0, 2, 300), 0.3, 1.8);
    assert_near(significant_height(world, 40, 20, 300), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_sea_follows_the_wind_and_a_pond_stays_a_pond),
        WORLD_TEST(waves_run_downwind),
        WORLD_TEST(the_surface_never_jumps_as_the_wind_turns_even_far_from_the_origin),
        WORLD_TEST(waves_wash_over_the_camera_and_over_any_sample),
        WORLD_TEST(rain_splashes_on_the_waves_and_not_at_the_still_level),
        WORLD_TEST(waves_die_on_a_beach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
