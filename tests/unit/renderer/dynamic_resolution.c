#include "renderer/dynamic_resolution.h"
#include "base/random.h"
#include "support/check.h"

static const float SMALL = 640 * 360, LARGE = 2560 * 1440;

/* Of a frame that takes `whole` at full size. Most of its work goes with the pixels. */
static double seconds_at(float share, double whole)
{
    return whole * (0.3 + 0.7 * share * share);
}

/* Returns how often the size changed. */
static int run(squall_dynamic_resolution *resolution, float pixels, double whole, int frames)
{
    int changes = 0;
    for (int i = 0; i < frames; i++) {
        float share = squall_dynamic_resolution_share(resolution, pixels);
        changes += squall_dynamic_resolution_report(resolution, seconds_at(share, whole)) != share;
    }
    return changes;
}

static void a_slow_walk_is_soon_drawn_smaller_and_recovers(void **state)
{
    (void)state;
    squall_dynamic_resolution resolution = {0};
    run(&resolution, SMALL, 1 / 11.0, 11);
    assert_true(seconds_at(squall_dynamic_resolution_share(&resolution, SMALL), 1 / 11.0) < 1 / 15.0);
    run(&resolution, SMALL, 1 / 30.0, 100);
    assert_near(squall_dynamic_resolution_share(&resolution, SMALL), 1, 0);
}

static void any_size_comes_down_as_far_as_it_must_but_stays_a_picture(void **state)
{
    (void)state;
    const float sizes[] = {SMALL, 1280 * 720, LARGE, 3840 * 2160};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        squall_dynamic_resolution resolution = {0};
        run(&resolution, sizes[i], 5, 200);
        float share = squall_dynamic_resolution_share(&resolution, sizes[i]);
        assert_between(sizes[i] * share * share, 320 * 180, 1.3 * 320 * 180);
    }
    squall_dynamic_resolution tiny = {0};
    assert_int_equal(run(&tiny, 300 * 150, 5, 200), 0);
}

static void a_pause_now_and_then_changes_nothing(void **state)
{
    (void)state;
    squall_dynamic_resolution resolution = {0};
    for (int i = 0; i < 100; i++)
        assert_int_equal(run(&resolution, SMALL, 2, 2) + run(&resolution, SMALL, 1 / 19.0, 9), 0);
}

static void no_steady_load_makes_the_size_waver(void **state)
{
    (void)state;
    squall_random random = {4};
    squall_dynamic_resolution resolution = {0};
    for (int i = 0; i < 500; i++) {
        double whole = squall_random_between(&random, 0.02F, 0.2F);
        run(&resolution, LARGE, whole, 800);
        assert_int_equal(run(&resolution, LARGE, whole, 300), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_walk_is_soon_drawn_smaller_and_recovers),
        cmocka_unit_test(any_size_comes_down_as_far_as_it_must_but_stays_a_picture),
        cmocka_unit_test(a_pause_now_and_then_changes_nothing),
        cmocka_unit_test(no_steady_load_makes_the_size_waver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
