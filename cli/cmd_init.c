#include "cli/command.h"

static enum status run(const struct invocation *invocation, struct error *error)
{
    return fail(error, "%s is not built yet", invocation->command->name);
}

const struct command command_init = {
    .name = "init",
    .group = GROUP_MAIN_PATH,
    .order = 20,
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make a contest's folder",
    .details = "The folder gets a commented contest.ini and an empty contest.db. Only its owner can read it.",
    .examples = "shiftjudge init contest",
    .run = run,
};
