#include "sim/particles/particle_arrays.h"
#include "support/particle_rig.h"

enum { MOST = 300, WORD = SQUALL_FLAGS_PER_WORD };

/* Each has its number as its seed and in every other row that it can. */
static void add(squall_particle_arrays *arrays, size_t number, float life)
{
    float mark = (float)number;
    arrays->travelled[arrays->count] = mark;
    squall_particle_arrays_put(arrays, arrays->count++,
                               (squall_particle_state){{mark, mark, mark}, .life = life, .seed = mark});
}

static void mark_leaving(squall_particle_arrays *arrays, size_t index)
{
    arrays->leaving[index / WORD] |= (uint64_t)1 << index % WORD;
}

static void just_those_that_stay_are_left_and_each_is_whole(void **state)
{
    particle_rig *rig = *state;
    squall_arena arena = {.host = &rig->host.host};
    squall_particle_arrays arrays =
        squall_particle_arrays_make(&arena, MOST, (squall_particle_extras){.travelled = true});
    squall_random random = {7};
    for (int round = 0; round < 2000; round++) {
        const float shares[] = {0.02F, 0.3F, 0.9F, 1};
        const size_t count = round % 5 ? 1 + squall_random_bits(&random) % MOST : 4 * WORD;
        const bool in_order = round % 3 == 0;
        bool stays[MOST];
        size_t leaving = 0, dead = 0;
        arrays.count = 0;
        for (size_t i = 0; i < count; i++) {
            add(&arrays, i, squall_random_unit(&random) < 0.5F ? 0.01F : 1);
            stays[i] = squall_random_unit(&random) >= shares[round % 4];
            if (!stays[i])
                mark_leaving(&arrays, i);
            leaving += !stays[i];
            dead += !stays[i] && squall_random_unit(&random) < 0.3F;
        }
        if (in_order)
            squall_particle_arrays_remove_in_order(&arrays, NULL);
        else
            squall_particle_arrays_remove(&arrays, leaving, dead, NULL);
        assert_int_equal(arrays.count, count - leaving);
        for (size_t i = 0; i < arrays.count; i++) {
            assert_true(stays[(size_t)arrays.seed[i]]);
            stays[(size_t)arrays.seed[i]] = false;
            assert_true(arrays.position.x[i] == arrays.seed[i] && arrays.travelled[i] == arrays.seed[i]);
            assert_true(!in_order || i == 0 || arrays.seed[i] > arrays.seed[i - 1]);
        }
        for (size_t word = 0; word <= MOST / WORD; word++)
            assert_int_equal(arrays.leaving[word], 0);
    }
    squall_arena_free(&arena);
}

static void the_oldest_fills_a_gap_unless_it_is_about_to_die(void **state)
{
    particle_rig *rig = *state;
    squall_arena arena = {.host = &rig->host.host};
    for (int dying = 0; dying < 2; dying++) {
        squall_particle_arrays arrays =
            squall_particle_arrays_make(&arena, 5, (squall_particle_extras){.travelled = true});
        for (size_t i = 0; i < 5; i++)
            add(&arrays, i, i == 0 && dying ? 0.01F : 1);
        mark_leaving(&arrays, 2);
        squall_particle_arrays_remove(&arrays, 1, 0, NULL);
        const float left[2][4] = {{1, 0, 3, 4}, {0, 1, 4, 3}};
        assert_memory_equal(arrays.seed, left[dying], sizeof left[dying]);
    }
    squall_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        particle_test(just_those_that_stay_are_left_and_each_is_whole),
        particle_test(the_oldest_fills_a_gap_unless_it_is_about_to_die),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
