#include "cli/decision.h"

static enum status run(const struct invocation *invocation, struct error *error)
{
    return decision_run(invocation, DECISION_DISQUALIFY, 0, error);
}

const struct command command_disqualify = {
    .name = "disqualify",
    .group = GROUP_JURY,
    .order = 30,
    .operands = "ENTRY",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "take an entry out of the standings",
    .details = "The entry and its runs are kept. It loses its rank at once and no longer sets any test's best result, "
               "so the points of others may rise. 'reinstate' undoes this.",
    .options = decision_options,
    .examples = "shiftjudge -C contest disqualify 17 --reason 'copied from entry 4'",
    .run = run,
};
