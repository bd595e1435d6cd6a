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

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(births_past_the_limit_are_refused_unless_the_author_caps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
