/* `check --protocol`: the arguments, statuses and messages that other judges expect of a checker. */
#pragma once

#include "cli/command.h"
#include "validator/replay.h"

/* Returns the exit status of that protocol, which need not be one of enum status. */
int protocol_check(const char *name, const struct invocation *invocation, const struct replay_options *options);
