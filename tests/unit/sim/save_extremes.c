/* A save's check stops accidents, but a tool that edits saves can make it good again. */
#include "base/text.h"
#include "support/worlds.h"

#include <string.h>

static squall_world *open_busy_world(void)
{
    hide_the_disk();
    squall_world *world = open_blind_world("{clock: {speed: 72}, events: {random: true}}");
    squall_spawn_desc spawn = squall_spawn_desc_default();
    spawn.emitter_text = "{life: 0.1, bursts: {count: 2, every: 0.05}}";
    squall_weather_event_desc event = squall_weather_event_desc_default();
    event.weather = "storm";
    assert_ok(squall_world_add_actor(world, (squall_point){1, 2, 3}, &spawn.attach));
    assert_ok(squall_world_spawn(world, &spawn, NULL));
    assert_ok(squall_world_add_event(world, &event));
    assert_ok(squall_world_add_lighting_effect(world, 5, &(squall_color){1, 0, 0}, 1));
    assert_ok(squall_world_set_time(world, "22:00"));
    assert_ok(squall_world_strike(world, NULL));
    run_for(world, 0.1);
    return world;
}

static void try_save(squall_world *world, const char *saved)
{
    if (squall_world_restore(world, saved))
        return;
    for (int round = 0; round < 2; round++) {
        assert_ok(squall_world_update(world, 0.04));
        if (!json_is_finite(squall_world_state(world)))
            fail_msg("%s gives %s", saved, squall_world_state(world));
        squall_world_skip_hours(world, 11);
    }
}

static void any_number_in_a_save_can_be_extreme_and_is_refused_or_harmless(void **state)
{
    (void)state;
    static const char *const extremes[] = {
        "0", "-1", "1e-40", "2147483647", "9007199254740992", "-9007199254740992"};
    squall_world *world = open_busy_world();
    char saved[8192], from[sizeof saved], to[sizeof saved];
    assert_true(squall_format(saved, sizeof saved, "%s", squall_world_save(world)) < sizeof saved);
    int tried = 0;
    for (int at = 1; saved[at]; at++) {
        int length = strchr(":[,", saved[at - 1]) ? (int)strspn(saved + at, "0123456789.+-e") : 0;
        for (size_t i = 0; length && i < SQUALL_COUNT(extremes); i++, tried++) {
            squall_format(from, sizeof from, "%.*s", at + length, saved);
            squall_format(to, sizeof to, "%.*s%s", at, saved, extremes[i]);
            try_save(world, edited_save(saved, from, to));
        }
    }
    assert_true(tried > 600);
}

static void any_key_can_be_missing_from_a_save_and_is_refused_or_harmless(void **state)
{
    (void)state;
    squall_world *world = open_busy_world();
    char saved[8192], from[sizeof saved], to[sizeof saved];
    squall_format(saved, sizeof saved, "%s", squall_world_save(world));
    int tried = 0;
    for (const char *end = strstr(saved, "\"seed\":");
         (end = strstr(end + 1, "\":")) < strstr(saved, "\"check\""); tried++) {
        squall_format(from, sizeof from, "%.*s", (int)(end - saved), saved);
        squall_format(to, sizeof to, "%s_unknown", from);
        try_save(world, edited_save(saved, from, to));
    }
    assert_true(tried > 90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(any_number_in_a_save_can_be_extreme_and_is_refused_or_harmless),
        WORLD_TEST(any_key_can_be_missing_from_a_save_and_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
