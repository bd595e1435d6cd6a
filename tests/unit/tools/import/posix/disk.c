#include "tools/import/disk.h"

#include "support/check.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A limit on the size of files stands in for a full disk. */
static void a_failed_write_leaves_no_draft_behind(void **state)
{
    (void)state;
    const char *root = scratch_path("out");
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        _exit((int)squall_disk_write(root, "zone.yaml", "name: Long", 10, NULL));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(WEXITSTATUS(status), SQUALL_UNAVAILABLE);
    assert_int_equal(rmdir(root), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_failed_write_leaves_no_draft_behind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
