/* The text of --help. */
#pragma once

#include "cli/command.h"

#include <stdio.h>

void help_print_overview(FILE *out);
void help_print_command(const struct command *command);
