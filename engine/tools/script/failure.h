/* Why a script stopped, and where. */
#pragma once

#include "base/files.h"

enum { SQUALL_EXPECTED_PICTURE, SQUALL_ACTUAL_PICTURE, SQUALL_DIFFERENCE_PICTURE, SQUALL_FAILURE_PICTURES };

typedef struct squall_failure {
    char message[1024];
    char expected[512], actual[512]; /* Of a failed `expect`; otherwise empty. */
    char file[SQUALL_PATH_BYTES];
    int line;             /* 0 when the file as a whole is at fault. */
    char traceback[2048]; /* The script's own calls, innermost first, each ending with a newline. */
    char pictures[SQUALL_FAILURE_PICTURES]
                 [SQUALL_PATH_BYTES]; /* The files of one that did not match, or empty. */
} squall_failure;

struct lua_State;

/* Reads a coroutine that has died, whose stack is still as the error left it. It allocates nothing, so
 * it works when memory has run out. `path` is the script's main file. */
void squall_failure_read(squall_failure *failure, struct lua_State *thread, const char *path);

/* As `file:line: message`, with the traceback under it. */
squall_status squall_failure_report(const squall_failure *failure, squall_error *error);
