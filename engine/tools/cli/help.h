/* The help, written to stdout from the commands' own descriptions. */
#ifndef SQUALL_TOOLS_CLI_HELP_H
#define SQUALL_TOOLS_CLI_HELP_H

#include "tools/common/command.h"

/* `commands` ends with NULL. */
void squall_help_program(const squall_command *const *commands);
void squall_help_command(const squall_command *command);

#endif
