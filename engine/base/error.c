#include "base/error.h"

#include "base/text.h"

void squall_error_set(squall_error *error, squall_status status, const char *format, ...)
{
    if (!error)
        return;
    /* The arguments may point into the message that is being replaced. */
    squall_error made = {.status = status};
    SQUALL_FORMAT_ARGUMENTS(made.message, format);
    *error = made;
}

void squall_log(const squall_host *host, squall_log_level level, const char *format, ...)
{
    if (!host->log)
        return;
    char line[2048];
    SQUALL_FORMAT_ARGUMENTS(line, format);
    host->log(host->user, level, line);
}
