/* The script in completion.sh is the same for any commands. This adds the table that it works from. */
#include "tools/cli/manual/manual.h"

#include "content/library.h"

#include <stdio.h>

extern const squall_shipped_file squall_completion_files[];

static void print_row(const squall_command *command, const char *flag, const char *takes)
{
    printf("_squall_takes['%s %s']=", command->name, flag);
    squall_print_quoted(takes ? takes : "");
}

static void print_option(const squall_command *command, const squall_option *option)
{
    print_row(command, option->name, option->value);
    if (option->alias)
        print_row(command, option->alias, option->value);
}

void squall_print_completion(const squall_command *const *commands)
{
    puts(squall_completion_files[0].text);
    for (; *commands; commands++) {
        const squall_command *command = *commands;
        print_row(command, "", command->arguments);
        for (const squall_option *option = command->options; option && option->name; option++)
            print_option(command, option);
        for (size_t i = 0; squall_shared_options[i].name; i++)
            if (command->shared_flags & 1U << i)
                print_option(command, &squall_shared_options[i]);
    }
}
