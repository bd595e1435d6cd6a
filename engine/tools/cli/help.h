/* The help, written to stdout from the commands' own descriptions. */
#pragma once

#include "tools/common/command.h"

/* `commands` ends with NULL. */
void squall_help_program(const squall_command *const *commands);
void squall_help_command(const squall_command *command);
