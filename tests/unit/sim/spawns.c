#include "base/text.h"
#include "support/worlds.h"

static squall_status spawn(squall_world *world, const char *text)
{
    squall_spawn_desc desc = squall_spawn_desc_default();
    desc.emitter_text = text;
    return squall_world_spawn(world, &desc, NULL);
}

static void births_past_the_limit_are_refused_unless_the_author_caps_them(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    assert_true(spawn(world, "{rate: 1000000, life: 5}"));
    assert_contains(squall_world_error(world)->message, "5000000 particles alive, over the limit of 4000000");
    assert_true(spawn(world, "{bursts: [{count: 3000000}, {count: 2000000}]}"));
    assert_ok(spawn(world, "{rate: 1000000, life: 5, max_particles: 100}"));
}

static size_t most_blocks_over(squall_world *world, int first, int count)
{
    size_t most = 0;
    for (int i = first; i < first + count; i++) {
        char text[96];
        squall_format(text, sizeof text, "{bursts: {count: 1}, life: 0.1, size: %s%d}", i % 10 ? "0." : "no",
                      i);
        assert_int_equal(spawn(world, text) == SQUALL_OK, i % 10 != 0);
        run_for(world, 1 / 60.0);
        if (i % 100 == 0)
            assert_ok(squall_world_restore(world, squall_world_save(world)));
        most = world_host.live_blocks > most ? world_host.live_blocks : most;
    }
    return most;
}

static void emitters_given_as_text_are_forgotten_once_they_end_and_not_before(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("name: Field");
    assert_ok(spawn(world, "{name: lasting, rate: 10, life: 1}"));
    size_t early = most_blocks_over(world, 0, 300);
    assert_between((double)most_blocks_over(world, 300, 3000), 0, (double)early + 10);
    assert_near((double)count_of(world, "lasting"), 10, 1);
    assert_contains(squall_world_save(world), "lasting");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(births_past_the_limit_are_refused_unless_the_author_caps_them),
        WORLD_TEST(emitters_given_as_text_are_forgotten_once_they_end_and_not_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
