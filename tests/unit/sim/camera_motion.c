/* The camera's velocity, which rain and snow streak by. */
#include "support/worlds.h"

static const squall_vec3 DRIVING = {30, 2, -12};

typedef struct journey {
    squall_world *world;
    squall_point at;
    bool moves_first;
} journey;

static squall_vec3 travel(journey *trip, squall_vec3 velocity, double seconds)
{
    trip->at = squall_point_add(trip->at, squall_vec3_scale(velocity, (float)seconds));
    if (!trip->moves_first)
        assert_ok(squall_world_update(trip->world, seconds));
    assert_ok(squall_world_move_camera(trip->world, trip->at, 0, 0));
    if (trip->moves_first)
        assert_ok(squall_world_update(trip->world, seconds));
    return squall_world_frame(trip->world)->camera_velocity;
}

static float gap(squall_vec3 a, squall_vec3 b)
{
    return squall_vec3_length(squall_vec3_subtract(a, b));
}

static void it_is_the_same_at_any_frame_rate_and_in_either_order(void **state)
{
    (void)state;
    static const int rates[] = {5, 20, 60, 144, 240};
    for (size_t i = 0; i < 2 * SQUALL_COUNT(rates); i++) {
        journey trip = {open_world("{}"), {25000, 50, 0}, i % 2 == 1};
        squall_vec3 velocity = squall_vec3_scale(DRIVING, i % 4 < 2 ? 1 : 10);
        int rate = rates[i / 2];
        for (int frame = 0; frame < 2 * rate; frame++) {
            squall_vec3 seen = travel(&trip, velocity, 1.0 / rate);
            assert_true(frame < rate || gap(seen, velocity) < 0.01F);
        }
        assert_near(squall_vec3_length(run_for(trip.world, 0.6)->camera_velocity), 0, 0);
    }
}

static void uneven_frames_hardly_disturb_it(void **state)
{
    (void)state;
    squall_random random = {7};
    for (int order = 0; order < 2; order++) {
        journey trip = {open_world("{}"), {0, 50, 0}, order};
        for (int frame = 0; frame < 300; frame++) {
            squall_vec3 seen = travel(&trip, DRIVING, squall_random_between(&random, 0.008F, 0.022F));
            assert_true(frame < 60 || gap(seen, DRIVING) < 5);
        }
    }
}

static void a_teleport_of_any_length_adds_nothing(void **state)
{
    (void)state;
    static const double jumps[] = {0.5, 4, 30, 5000};
    for (size_t i = 0; i < 2 * SQUALL_COUNT(jumps); i++) {
        journey trip = {open_world("{}"), {0, 50, 0}, true};
        squall_vec3 velocity = i % 2 ? DRIVING : (squall_vec3){0};
        for (int frame = 0; frame < 120; frame++) {
            trip.at.x += frame == 60 ? jumps[i / 2] : 0;
            squall_vec3 seen = travel(&trip, velocity, 1.0 / 60);
            assert_true(frame < 40 || gap(seen, velocity) < 0.01F);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(it_is_the_same_at_any_frame_rate_and_in_either_order),
        WORLD_TEST(uneven_frames_hardly_disturb_it),
        WORLD_TEST(a_teleport_of_any_length_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
