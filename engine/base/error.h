/* Failing with a code and a sentence, and writing to the host's log. */
#pragma once

#include "platform/compiler.h"

#include <squall/host.h>

/* Fills `error`, if there is one. Use squall_fail(), which is also the status. */
void squall_error_set(squall_error *error, squall_status status, const char *format, ...) SQUALL_PRINTF(3);

#define squall_fail(error, status, ...) \
    (squall_error_set(error, status, __VA_ARGS__), (squall_status)(status))
#define squall_fail_memory(error) squall_fail(error, SQUALL_NO_MEMORY, "out of memory")

/* The message for a format that SQUALL_FEW_FORMATS leaves out. */
#define SQUALL_LEFT_OUT(format, library) "this build of Squall cannot read " format ", as it has no " library

void squall_log(const squall_host *host, squall_log_level level, const char *format, ...) SQUALL_PRINTF(3);
