/* Runs each fuzz target on its starting inputs, and on those under regressions/ that once broke it. */
#include "base/text.h"
#include "fuzz/targets.h"
#include "support/check.h"
#include "tools/import/disk.h"

static size_t replay_folder(const fuzz_target *target, const char *parent)
{
    squall_host disk = squall_host_default();
    squall_arena arena = {.host = &disk};
    squall_paths paths =
        squall_disk_list(&arena, squall_arena_format(&arena, "%s/%s", parent, target->name), "");
    for (size_t i = 0; i < paths.count; i++) {
        squall_bytes input;
        print_message("%s\n", paths.items[i]);
        assert_int_equal(squall_file_read(&disk, paths.items[i], SIZE_MAX, &input, NULL), SQUALL_OK);
        fuzz_run(target, input.data, input.size);
        squall_free(&disk, input.data);
    }
    squall_arena_free(&arena);
    return paths.count;
}

static void no_kept_input_breaks_a_parser(void **state)
{
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        target->prepare(target);
        assert_true(replay_folder(target, scratch_path("")) > 0);
        replay_folder(target, source_path("tests/fuzz/regressions"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_kept_input_breaks_a_parser)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
