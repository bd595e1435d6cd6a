/* What the user is being told: a notice that fades, and problems that stay. */
#pragma once

#include "base/text.h"

typedef struct squall_messages {
    const squall_host *host;
    squall_buffer *problems; /* The errors and warnings that `host` has logged, a line each. */
    const char *heading;     /* Over the problems; NULL hides them. */
    bool only_warnings;
    char notice[256];
    double notice_seconds; /* How much longer it shows. */
} squall_messages;

/* Shows a line for a few seconds. */
void squall_notify(squall_messages *messages, const char *format, ...) SQUALL_PRINTF(2);
/* Logs an error, and keeps it over the picture until the problems are cleared. */
void squall_complain(squall_messages *messages, const char *heading, const squall_error *error);
/* After a good load: keeps whatever it logged over the picture. */
void squall_show_warnings(squall_messages *messages);
void squall_clear_problems(squall_messages *messages);

/* What follows the `file:line:column: error: ` of a message; or all of it. */
const char *squall_without_place(const char *message);
