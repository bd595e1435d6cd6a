#include "tools/ui/messages.h"

#include <math.h>
#include <string.h>

#define NOTICE_SECONDS 3.0
#define LETTERS_READ_PER_SECOND 15.0

void squall_notify(squall_messages *messages, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = squall_vformat(messages->notice, sizeof messages->notice, format, arguments);
    va_end(arguments);
    messages->notice_seconds =
        fmax(NOTICE_SECONDS, fmin((double)length, sizeof messages->notice) / LETTERS_READ_PER_SECOND);
}

void squall_complain(squall_messages *messages, const char *heading, const squall_error *error)
{
    const char *logged = messages->problems->text;
    if (!logged || !strstr(logged, error->message))
        squall_log(messages->host, SQUALL_LOG_ERROR, "%s", error->message);
    messages->heading = heading;
    messages->only_warnings = false;
}

void squall_show_warnings(squall_messages *messages)
{
    messages->only_warnings = messages->problems->length > 0;
    if (messages->only_warnings)
        messages->heading = "Loaded, with warnings";
}

void squall_clear_problems(squall_messages *messages)
{
    squall_buffer_clear(messages->problems);
    messages->heading = NULL;
}

const char *squall_without_place(const char *message)
{
    static const char label[] = ": error: ";
    const char *place_end = strstr(message, label);
    return place_end ? place_end + strlen(label) : message;
}
