#include "platform/threads.h"
#include "support/check.h"

#include <stdatomic.h>

typedef struct errand {
    atomic_bool may_end;
    int result;
} errand;

static void run_errand(void *user)
{
    errand *mine = user;
    while (!mine->may_end) {
    }
    mine->result = 7;
}

static void a_task_runs_beside_its_caller_until_it_is_done(void **state)
{
    (void)state;
    for (int wait = 0; wait < 2; wait++) {
        errand mine = {0};
        squall_task *task = squall_task_start(run_errand, &mine);
        assert_non_null(task);
        assert_false(squall_task_finish(&task, false));
        mine.may_end = true;
        while (!squall_task_finish(&task, wait))
            assert_false(wait);
        assert_int_equal(mine.result, 7);
        assert_null(task);
        assert_false(squall_task_finish(&task, true));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_task_runs_beside_its_caller_until_it_is_done)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
