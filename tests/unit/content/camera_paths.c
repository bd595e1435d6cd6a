/* How the camera goes along a path. */
#include "content/camera_path.h"
#include "support/check.h"

enum { KEYS = 6, STEPS = 2000 };

static double distance(squall_camera_key a, squall_camera_key b)
{
    return squall_vec3_length(squall_point_from(a.position, b.position));
}

static void any_path_meets_its_keys_on_time_smoothly_and_without_overshoot(void **state)
{
    (void)state;
    squall_random random = {5};
    for (int round = 0; round < 20; round++) {
        squall_camera_key keys[KEYS];
        for (size_t i = 0; i < KEYS; i++)
            keys[i] = (squall_camera_key){
                {squall_random_between(&random, -20, 20), squall_random_between(&random, 2, 9), (double)i},
                .seconds = squall_random_between(&random, 1, 4),
                .has_seconds = true};
        squall_camera_path path = {"a", 5, {keys, KEYS}};
        double seconds = 0;
        for (size_t i = 0; i < KEYS; i++) {
            seconds += keys[i].seconds;
            assert_near(distance(squall_camera_path_at(&path, seconds), keys[i]), 0, 1e-4);
        }
        assert_near(squall_camera_path_seconds(&path), seconds, 1e-5);
        double speed = 0;
        for (int step = 0; step <= STEPS; step++) {
            squall_camera_key view = squall_camera_path_at(&path, seconds * step / STEPS);
            double next =
                distance(view, squall_camera_path_at(&path, seconds * (step + 1) / STEPS)) * STEPS / seconds;
            assert_near(next, speed, 2.5);
            assert_between(view.position.y, 2, 9);
            speed = next;
        }
        assert_near(speed, 0, 1e-3);
    }
}

static void untimed_keys_go_at_the_speed_and_turn_the_short_way(void **state)
{
    (void)state;
    squall_camera_key keys[] = {
        {.heading = 350}, {.position.x = 10, .heading = 10}, {.position.x = 10, .heading = 100}};
    squall_camera_path path = {"a", 5, {keys, 3}};
    assert_near(squall_camera_path_seconds(&path), 2 + 3, 1e-5);
    assert_between(squall_camera_path_at(&path, 1).heading, 351, 365);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_path_meets_its_keys_on_time_smoothly_and_without_overshoot),
        cmocka_unit_test(untimed_keys_go_at_the_speed_and_turn_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
