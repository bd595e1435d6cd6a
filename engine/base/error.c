#include "base/error.h"

#include "base/text.h"

void squall_error_set(squall_error *error, squall_status status, const char *format, ...)
{
    if (!error)
        return;
    /* The arguments may point into the message that is being replaced. */
    squall_error made = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    squall_vformat(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
}

void squall_log(const squall_host *host, squall_log_level level, const char *format, ...)
{
    if (!host->log)
        return;
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    squall_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    host->log(host->user, level, line);
}
