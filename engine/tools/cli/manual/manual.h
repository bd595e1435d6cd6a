/* The man page and the bash completion, written to stdout from the same tables as the help. */
#pragma once

#include "tools/common/command.h"

/* `commands` ends with NULL. */
void squall_print_man_page(const squall_command *const *commands);
void squall_print_completion(const squall_command *const *commands);
