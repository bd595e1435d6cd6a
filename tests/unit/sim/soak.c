/* A world keeps its invariants, and its size, through long runs. */
#include "support/soak.h"

#include <locale.h>
#include <stdlib.h>

static void random_calls_keep_the_state_sound_and_a_refused_one_changes_nothing(void **state)
{
    (void)state;
    hide_the_disk();
    squall_buffer history = soak_for(1, 1500, NULL);
    assert_contains(history.text, "thunder");
    assert_contains(history.text, "\"underwater\": true");
    squall_buffer_free(&history);
}

static void a_world_that_does_the_same_things_again_and_again_stops_growing(void **state)
{
    (void)state;
    hide_the_disk();
    squall_world *world = open_blind_world(
        "{weather: {chances: {fog: 30, wind: 30}}, clock: {speed: 7200}, emitters: {emitter: torch}, "
        "regions: {position: [0, 0, 0], size: [20, 20, 20], ambience: cave, outdoors: false}}");
    squall_spawn_desc spawn = squall_spawn_desc_default();
    spawn.emitter_text = "{rate: 5, life: 0.05}";
    spawn.seconds = 0.05;
    size_t blocks = 0;
    for (int round = 0; round < 600; round++) {
        assert_ok(squall_world_set_weather(world, round % 2 ? "fog" : "wind", 1));
        assert_int_equal(squall_world_set_weather(world, "absent", 1), SQUALL_NOT_FOUND);
        assert_ok(squall_world_spawn(world, &spawn, NULL));
        run_for(world, 0.2);
        assert_ok(squall_world_restore(world, squall_world_save(world)));
        blocks = round == 10 ? world_host.live_blocks : blocks;
    }
    assert_int_equal(world_host.live_blocks, blocks);
}

static void a_host_in_a_german_locale_gets_the_same_states_and_saves(void **state)
{
    (void)state;
    const char *name = make_german_locale();
    hide_the_disk();
    squall_buffer usual = soak_for(2, 120, NULL);
    assert_non_null(setlocale(LC_ALL, name));
    assert_string_equal(localeconv()->decimal_point, ",");
    squall_buffer german = soak_for(2, 120, NULL);
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_string_equal(german.text, usual.text);
    squall_buffer_free(&usual);
    squall_buffer_free(&german);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(random_calls_keep_the_state_sound_and_a_refused_one_changes_nothing),
        WORLD_TEST(a_world_that_does_the_same_things_again_and_again_stops_growing),
        WORLD_TEST(a_host_in_a_german_locale_gets_the_same_states_and_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
