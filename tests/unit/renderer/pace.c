#include "renderer/pace.h"

#include "base/random.h"
#include "support/check.h"

/* Of a frame that takes `whole` at full size. Most of its work goes with the pixels. */
static double seconds_at(const squall_pace *pace, double whole)
{
    return whole * (0.3 + 0.7 * (1 - pace->thrift) * (1 - pace->thrift));
}

/* Returns how often the size changed. */
static int run(squall_pace *pace, double whole, int frames)
{
    int changes = 0;
    for (int i = 0; i < frames; i++) {
        float before = pace->thrift;
        squall_pace_report(pace, seconds_at(pace, whole));
        changes += pace->thrift != before;
    }
    return changes;
}

static void a_slow_walk_is_soon_drawn_smaller_and_recovers(void **state)
{
    (void)state;
    squall_pace pace = {0};
    run(&pace, 1 / 11.0, 11);
    assert_true(seconds_at(&pace, 1 / 11.0) < 1 / 15.0);
    run(&pace, 5, 1000);
    assert_near(pace.thrift, 0.25, 0);
    run(&pace, 1 / 30.0, 100);
    assert_near(pace.thrift, 0, 0);
}

static void a_pause_now_and_then_changes_nothing(void **state)
{
    (void)state;
    squall_pace pace = {0};
    for (int i = 0; i < 100; i++)
        assert_int_equal(run(&pace, 2, 2) + run(&pace, 1 / 19.0, 9), 0);
}

static void no_steady_load_makes_the_size_waver(void **state)
{
    (void)state;
    squall_random random = {4};
    squall_pace pace = {0};
    for (int i = 0; i < 500; i++) {
        double whole = squall_random_between(&random, 0.02F, 0.12F);
        run(&pace, whole, 100);
        assert_int_equal(run(&pace, whole, 300), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_walk_is_soon_drawn_smaller_and_recovers),
        cmocka_unit_test(a_pause_now_and_then_changes_nothing),
        cmocka_unit_test(no_steady_load_makes_the_size_waver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
