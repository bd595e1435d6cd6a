/* What commands share: how they fail, and how they quote. */
#include "tools/common/command.h"

#include "base/text.h"

#include <stdio.h>

int squall_usage_error(const squall_command *command, const char *format, ...)
{
    squall_error error;
    SQUALL_FORMAT_ARGUMENTS(error.message, format);
    const char *space = command ? " " : "";
    const char *name = command ? command->name : "";
    fprintf(stderr, "squall%s%s: %s\nSee `squall%s%s --help`.\n", space, name, error.message, space, name);
    return SQUALL_EXIT_USAGE;
}

int squall_report(const squall_error *error)
{
    if (!squall_already_logged(error->message))
        squall_say("error: %s", error->message);
    return SQUALL_EXIT_BAD_INPUT;
}

void squall_print_quoted(const char *text)
{
    putchar('\'');
    for (; *text; text++)
        printf(*text == '\'' ? "'\\%c'" : "%c", *text);
    puts("'");
}
