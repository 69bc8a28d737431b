/* Reads a command's arguments. Options may stand anywhere before "--", as `--name value` or `--name=value`. */
#pragma once

#include "base/scoped.h"
#include "cli/command.h"

/* Fills in the operands and options of an invocation whose command is set. `arguments` is NULL-ended. */
bool arguments_parse(struct invocation *invocation, char **arguments, struct error *error);

bool arguments_ask_for_help(char *const *arguments);

void invocation_clear(struct invocation *invocation);
SCOPED_VALUE(invocation, invocation_clear)
