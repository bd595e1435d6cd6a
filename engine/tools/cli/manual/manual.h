/* The help, the man page and the bash completion, written to stdout from the commands' own descriptions. */
#pragma once

#include "tools/cli/options.h"

void squall_help_command(const squall_command *command);
/* `commands` ends with NULL. */
void squall_help_program(const squall_command *const *commands);
void squall_print_man_page(const squall_command *const *commands);
void squall_print_completion(const squall_command *const *commands);
