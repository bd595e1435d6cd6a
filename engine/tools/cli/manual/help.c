#include "tools/cli/manual/manual.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 32 };

static const char first_steps[] = "squall                                    walk through the village\n"
                                  "squall view --weather storm --time 19:00  the same, on a stormy evening\n"
                                  "squall new zone mine.yaml                 start a zone of your own\n"
                                  "squall view mine.yaml                     see it change on each save\n"
                                  "squall render mine.yaml -o mine.png       a picture, with no display";

static void print_indented(const char *title, const char *text)
{
    printf("\n%s:\n", title);
    while (*text) {
        int length = (int)strcspn(text, "\n");
        printf("%s%.*s\n", length ? "  " : "", length, text);
        text += length + (text[length] == '\n');
    }
}

static void print_option(const squall_option *option)
{
    int used = printf("  ");
    if (option->alias)
        used += printf("%s, ", option->alias);
    used += printf("%s %s", option->name, option->value ? option->value : "");
    printf("%*s%s\n", used < HELP_COLUMN ? HELP_COLUMN - used : 1, "", option->help);
}

static void print_shared_options(unsigned flags)
{
    if (flags)
        printf("\nShared flags:\n");
    for (size_t i = 0; squall_shared_options[i].name; i++)
        if (flags & 1U << i)
            print_option(&squall_shared_options[i]);
}

void squall_help_program(const squall_command *const *commands)
{
    printf("Squall is the sky, the weather and the light of a 3D world.\n\n"
           "Usage: squall [COMMAND] [ARGUMENT...] [FLAG...]\n\nCommands:\n");
    for (; *commands; commands++)
        printf("  %-10s%s\n", (*commands)->name, (*commands)->summary);
    print_indented("First steps", first_steps);
    print_shared_options(SQUALL_FLAGS_ALL);
    printf("\n`squall COMMAND --help` explains a command, and `squall --version` gives the version.\n"
           "`squall help --man` prints the man page, and `squall help --bash` the completion script.\n"
           "Bare names are looked up in the folders of SQUALL_PATH, then among what ships.\n"
           "Exit status: 0 success, 1 bad input or a failed test, 2 wrong usage.\n");
}

void squall_help_command(const squall_command *command)
{
    printf("Usage: squall %s%s%s%s\n\n%s\n", command->name, *command->arguments ? " " : "",
           command->arguments, command->options || command->shared_flags ? " [FLAG...]" : "",
           command->description);
    if (command->options)
        printf("\nFlags:\n");
    for (const squall_option *option = command->options; option && option->name; option++)
        print_option(option);
    print_shared_options(command->shared_flags);
    print_indented("Examples", command->examples);
}
