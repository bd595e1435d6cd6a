/* Links and signals. */
#include "platform/program.h"
#include "platform/writing.h"
#include "support/check.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void add_name(void *names, const char *name)
{
    snprintf((char *)names + strlen(names), 32, "%s ", name);
}

static void assert_folder_holds(const char *folder, const char *expected)
{
    char names[256] = "";
    assert_true(squall_folder_list(scratch_path(folder), add_name, names));
    assert_string_equal(names, expected);
}

static void a_draft_takes_the_place_of_a_link_and_leaves_its_target(void **state)
{
    (void)state;
    const char *target = scratch_text("link/b", "old");
    const char *place = scratch_path("link/a");
    squall_file_remove(place);
    assert_int_equal(symlink(target, place), 0);
    assert_int_equal(squall_file_stat(place).id.number, squall_file_stat(target).id.number);
    squall_draft_file draft;
    assert_true(squall_draft_file_open(&draft, place));
    fputs("longer", draft.stream);
    assert_int_equal(squall_file_stat(place).size, 3);
    assert_true(squall_draft_file_commit(&draft, place, true));
    assert_false(squall_path_is_link(place));
    assert_int_equal(squall_file_stat(place).size, 6);
    assert_int_equal(squall_file_stat(target).size, 3);
    assert_folder_holds("link", "a b ");
}

/* In a child that has a draft open when it is asked to end. */
static void assert_ends_by_signal(bool defers, const char *folder)
{
    const char *place = scratch_text(folder, "old");
    pid_t child = fork();
    if (child == 0) {
        squall_draft_file draft;
        squall_program_start(NULL);
        if (defers)
            squall_program_defer_ending();
        if (!squall_draft_file_open(&draft, place) || squall_program_must_end())
            _exit(1);
        raise(SIGTERM);
        if (squall_program_must_end())
            squall_file_remove(place);
        squall_program_end_if_asked();
        _exit(1);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
}

static void a_signal_leaves_no_draft_and_waits_if_it_is_deferred(void **state)
{
    (void)state;
    assert_ends_by_signal(false, "now/a");
    assert_folder_holds("now", "a ");
    assert_ends_by_signal(true, "later/a");
    assert_folder_holds("later", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draft_takes_the_place_of_a_link_and_leaves_its_target),
        cmocka_unit_test(a_signal_leaves_no_draft_and_waits_if_it_is_deferred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
