/* The table of all commands. */
#pragma once

#include "cli/command.h"

/* Of `const struct command *`, in the order of --help. */
GPtrArray *commands_list(void);

/* An unknown name is an error that suggests the nearest. */
const struct command *command_find(const char *name, struct error *error);

const char *command_group_title(enum command_group group);

/* The details, with whatever the command adds from its tables. */
char *command_details(const struct command *command);
