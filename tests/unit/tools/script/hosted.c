/* A script that drives a world which its host runs. */
#include "support/check.h"
#include "tools/script/script.h"

#include <math.h>
#include <string.h>

static struct {
    test_host host;
    squall_world *world;
    squall_script *script;
    squall_error error;
} rig;

static int set_up(void **state)
{
    (void)state;
    test_host_init(&rig.host);
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &rig.host.host;
    rig.world = squall_world_create(&desc, NULL);
    rig.script = NULL;
    return !rig.world;
}

static int tear_down(void **state)
{
    (void)state;
    squall_script_destroy(rig.script);
    squall_world_destroy(rig.world);
    return rig.host.live_blocks != 0;
}

static bool start(const char *code)
{
    squall_script_destroy(rig.script);
    rig.script = squall_script_start(&(squall_script_services){.host = &rig.host.host}, rig.world, NULL,
                                     scratch_text("story.lua", code), -1, &rig.error);
    return rig.script;
}

/* Returns how many times the script failed. */
static int play(double seconds, int fps)
{
    int failures = 0;
    for (long frame = 0; frame < lround(seconds * fps); frame++) {
        squall_world_update(rig.world, 1.0 / fps);
        failures += squall_script_resume(rig.script, &rig.error) != SQUALL_OK;
    }
    return failures;
}

static void a_wait_lets_the_host_go_on_until_its_time(void **state)
{
    (void)state;
    assert_true(start("world:wait(2) world:set_weather('fog', {seconds = 0})"));
    assert_near(squall_script_seconds_left(rig.script), 2, 1e-9);
    assert_int_equal(play(1.9, 20), 0);
    assert_string_equal(squall_world_frame(rig.world)->weather, "clear");
    assert_int_equal(play(0.15, 20), 0);
    assert_string_equal(squall_world_frame(rig.world)->weather, "fog");
    assert_true(isinf(squall_script_seconds_left(rig.script)));
}

static void late_frames_do_not_add_up(void **state)
{
    (void)state;
    assert_true(start("for _ = 1, 100 do world:wait(0.07) end print(('%.2f'):format(world:frame().t))"));
    play(8, 20);
    assert_string_equal(rig.host.log, "7.00\n");
}

static void a_wait_of_nothing_still_lets_time_pass(void **state)
{
    (void)state;
    assert_true(start("while true do world:wait(0) coroutine.yield() end"));
    for (int i = 0; i < 4; i++) {
        assert_near(squall_script_seconds_left(rig.script), 1.0 / 60, 1e-9);
        assert_int_equal(play(1.0 / 60, 60), 0);
    }
}

static void listeners_outlive_the_script_and_hear_each_event_once(void **state)
{
    (void)state;
    assert_true(start("world:on('lightning', function(event) print(event.type) end) world:strike()"));
    for (int i = 0; i < 10; i++) {
        play(1.0 / 60, 60);
        squall_script_resume(rig.script, NULL);
    }
    assert_string_equal(rig.host.log, "lightning\n");
}

static void reading_the_state_leaves_the_host_its_events(void **state)
{
    (void)state;
    assert_true(start("world:strike() world:wait(0.5) print(world:state().events[1] ~= nil)"));
    play(1, 20);
    assert_string_equal(rig.host.log, "true\n");
    assert_contains(squall_world_state(rig.world), "\"lightning\"");
}

static void an_error_gives_file_line_and_traceback_once(void **state)
{
    (void)state;
    assert_true(
        start("local function drizzle()\n  world:set_weather('drizle')\nend\nworld:wait(1)\ndrizzle()"));
    assert_int_equal(play(2, 20), 1);
    assert_contains(rig.error.message, "story.lua:2: ");
    assert_contains(rig.error.message, "drizle");
    assert_contains(rig.error.message, "story.lua:5: at the top level");
}

static void only_the_script_itself_may_wait_and_only_the_host_may_step(void **state)
{
    (void)state;
    assert_false(start("world:update(1)"));
    assert_contains(rig.error.message, "update is only for a world from squall.load");
    assert_true(start("world:on('lightning', function() world:wait(1) end) world:strike()"));
    assert_int_equal(play(1, 20), 1);
    assert_contains(rig.error.message, "not a listener");
}

static void files_are_found_beside_the_script(void **state)
{
    (void)state;
    scratch_text("puff.yaml", "bursts: [7]");
    assert_true(start("world:spawn('puff') world:spawn('./puff.yaml')"));
    play(0.1, 20);
    assert_int_equal(squall_world_particles(rig.world, &(squall_particle_filter){.name = "puff"}, NULL, 0),
                     14);
}

static void a_script_that_is_waiting_allocates_nothing(void **state)
{
    (void)state;
    assert_true(start("world:wait(100)"));
    play(1, 20);
    size_t before = rig.host.allocations;
    play(5, 20);
    assert_int_equal(rig.host.allocations, before);
}

static void a_refused_allocation_is_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    for (size_t nth = 1; nth < 1500; nth += 7) {
        rig.host.refuse_at = rig.host.allocations + nth;
        if (!start("expect(world:state()):to_equal(world:state())"))
            assert_contains(rig.error.message, "memory");
    }
}

#define RIGGED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_wait_lets_the_host_go_on_until_its_time),
        RIGGED(late_frames_do_not_add_up),
        RIGGED(a_wait_of_nothing_still_lets_time_pass),
        RIGGED(listeners_outlive_the_script_and_hear_each_event_once),
        RIGGED(reading_the_state_leaves_the_host_its_events),
        RIGGED(an_error_gives_file_line_and_traceback_once),
        RIGGED(only_the_script_itself_may_wait_and_only_the_host_may_step),
        RIGGED(files_are_found_beside_the_script),
        RIGGED(a_script_that_is_waiting_allocates_nothing),
        RIGGED(a_refused_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
