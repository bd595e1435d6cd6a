/* The man page and the bash completion, written to stdout from the same tables as the help. */
#ifndef SQUALL_TOOLS_CLI_MANUAL_MANUAL_H
#define SQUALL_TOOLS_CLI_MANUAL_MANUAL_H

#include "tools/common/command.h"

/* `commands` ends with NULL. */
void squall_print_man_page(const squall_command *const *commands);
void squall_print_completion(const squall_command *const *commands);

#endif
