/* When the viewer takes a save to have ended, on a clock that the test moves. */
#include "tools/common/watch.h"
#include "platform/clock.h"
#include "support/check.h"

#include <stdio.h>
#include <unistd.h>

static double clock_seconds;

double squall_wall_seconds(void)
{
    return clock_seconds;
}

/* The files' own times are real. */
void squall_sleep(double seconds)
{
    usleep((unsigned)(seconds * 1e6));
}

typedef struct rig {
    test_host host;
    squall_watch watch;
    const char *path;
} rig;

static int watch_a_zone(void **state)
{
    static rig made;
    test_host_init(&made.host);
    squall_watch_start(&made.watch, &made.host.host);
    made.path = scratch_text("zone.yaml", "name: First\n");
    assert_true(made.watch.host.file_size(&made.watch, made.path) > 0);
    *state = &made;
    return 0;
}

static int stop_watching(void **state)
{
    rig *made = *state;
    squall_watch_free(&made->watch);
    assert_int_equal(made->host.live_blocks, 0);
    return 0;
}

static int reloads_within(rig *made, int centiseconds)
{
    int reloads = 0;
    for (int i = 0; i < centiseconds; i++) {
        clock_seconds += 0.01;
        reloads += squall_watch_poll(&made->watch) != 0;
    }
    return reloads;
}

static void a_save_reloads_once_and_soon(void **state)
{
    assert_int_equal(reloads_within(*state, 100), 0);
    scratch_text("zone.yaml", "name: Second\n");
    assert_int_equal(reloads_within(*state, 6), 1);
    assert_int_equal(reloads_within(*state, 100), 0);
}

static void a_save_that_stalls_while_the_file_is_empty_is_waited_for(void **state)
{
    scratch_text("zone.yaml", "");
    assert_int_equal(reloads_within(*state, 30), 0);
    scratch_text("zone.yaml", "name: Second\n");
    assert_int_equal(reloads_within(*state, 6), 1);
    assert_int_equal(reloads_within(*state, 100), 0);
}

static void so_is_one_that_removes_the_file_first(void **state)
{
    const rig *made = *state;
    assert_int_equal(remove(made->path), 0);
    assert_int_equal(reloads_within(*state, 30), 0);
    scratch_text("zone.yaml", "name: Second\n");
    assert_int_equal(reloads_within(*state, 6), 1);
}

static void a_file_that_stays_empty_reloads_within_half_a_second(void **state)
{
    scratch_text("zone.yaml", "");
    assert_int_equal(reloads_within(*state, 50), 1);
    assert_int_equal(reloads_within(*state, 100), 0);
}

#define WATCHING(test) cmocka_unit_test_setup_teardown(test, watch_a_zone, stop_watching)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WATCHING(a_save_reloads_once_and_soon),
        WATCHING(a_save_that_stalls_while_the_file_is_empty_is_waited_for),
        WATCHING(so_is_one_that_removes_the_file_first),
        WATCHING(a_file_that_stays_empty_reloads_within_half_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
