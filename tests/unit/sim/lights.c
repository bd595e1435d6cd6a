#include "support/worlds.h"

static squall_emitter_id spawn_at(squall_world *world, double y, const char *text)
{
    squall_spawn_desc desc = squall_spawn_desc_default();
    desc.emitter_text = text;
    desc.position.y = y;
    squall_emitter_id id;
    assert_ok(squall_world_spawn(world, &desc, &id));
    return id;
}

static float light_after(squall_world *world, double seconds)
{
    const squall_frame *frame = run_for(world, seconds);
    float sum = 0;
    for (size_t i = 0; i < frame->light_count; i++)
        sum += frame->lights[i]->color.r;
    return sum;
}

#define LIGHT "light: {color: white, intensity: 1}"

static void a_bursts_light_comes_with_it_and_dies_away_with_its_particles(void **state)
{
    (void)state;
    const char *const blasts[] = {"{bursts: {at: 1}, life: 2, " LIGHT "}",
                                  "{rate: 0, parts: {emitter: {bursts: {at: 1}, life: 2}}, " LIGHT "}"};
    for (size_t i = 0; i < SQUALL_COUNT(blasts); i++) {
        squall_world *world = open_blind_world("name: Field");
        squall_emitter_id blast = spawn_at(world, 1, blasts[i]);
        assert_near(light_after(world, 0.9), 0, 0);
        assert_near(light_after(world, 0.2), 0.95, 0.01);
        assert_ok(squall_world_restore(world, squall_world_save(world)));
        assert_near(light_after(world, 0.9), 0.5, 0.01);
        assert_near(light_after(world, 1.1), 0, 0);
        assert_false(squall_emitter_alive(world, blast));
    }
}

static void a_stream_a_bare_lamp_and_rapid_bursts_burn_steadily(void **state)
{
    (void)state;
    const char *const lamps[] = {"{rate: 1, life: 0.1, " LIGHT "}", "{rate: 0, " LIGHT "}",
                                 "{bursts: {every: 0.2}, life: 0.1, " LIGHT "}"};
    for (size_t i = 0; i < SQUALL_COUNT(lamps); i++) {
        squall_world *world = open_blind_world("name: Field");
        spawn_at(world, 1, lamps[i]);
        for (int step = 0; step < 40; step++)
            assert_near(light_after(world, 0.05), 1, 1e-6);
    }
}

static void each_landing_has_a_light_where_it_lands(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("catch_planes: {size: 100}");
    spawn_at(world, 5,
             "{bursts: [{count: 1}, {count: 1, at: 0.5}], life: 3, velocity: [3, -5, 0], "
             "landing: {emitter: {life: 1, " LIGHT "}}}");
    assert_near(light_after(world, 0.9), 0, 0);
    assert_near(light_after(world, 0.35), 0.75, 0.02);
    squall_point place = squall_world_frame(world)->lights[0]->position;
    assert_near(place.x, 3, 0.06);
    assert_near(place.y, 0, 0.01);
    assert_near(light_after(world, 0.5), 0.25 + 0.75, 0.04);
    assert_near(light_after(world, 0.8), 0, 0);
}

static void a_flame_goes_out_under_water_but_not_in_a_cellar_below_it(void **state)
{
    (void)state;
    const double heights[] = {0.5, -1, -3};
    for (size_t i = 0; i < SQUALL_COUNT(heights); i++) {
        squall_world *world = open_blind_world("water: {size: 30, depth: 2}");
        spawn_at(world, heights[i], "extends: torch");
        assert_int_equal(light_after(world, 2) > 0, i != 1);
        assert_int_equal(count_of(world, NULL) > 0, i != 1);
    }
}

static void a_flame_that_is_a_part_goes_out_by_its_own_place_and_alone(void **state)
{
    (void)state;
    squall_world *world = open_blind_world("water: {size: 30}");
    spawn_at(world, -1,
             "{name: bubbles, parts: [{emitter: torch}, {emitter: {name: high, flame: true, " LIGHT
             "}, position: [0, 2, 0]}]}");
    assert_near(light_after(world, 2), 1, 1e-6);
    assert_true(count_of(world, "torch") == 0 && count_of(world, "high") > 0 &&
                count_of(world, "bubbles") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_bursts_light_comes_with_it_and_dies_away_with_its_particles),
        WORLD_TEST(a_stream_a_bare_lamp_and_rapid_bursts_burn_steadily),
        WORLD_TEST(each_landing_has_a_light_where_it_lands),
        WORLD_TEST(a_flame_goes_out_under_water_but_not_in_a_cellar_below_it),
        WORLD_TEST(a_flame_that_is_a_part_goes_out_by_its_own_place_and_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
