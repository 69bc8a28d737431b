#include "cli/decision.h"

static enum status run(const struct invocation *invocation, struct error *error)
{
    return decision_run(invocation, DECISION_REINSTATE, 0, error);
}

const struct command command_reinstate = {
    .name = "reinstate",
    .group = GROUP_JURY,
    .order = 31,
    .operands = "ENTRY",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "let a disqualified, late or replaced entry count",
    .details = "It lifts a disqualification, admits a late entry or undoes a replacement, whichever keeps the entry "
               "out. The entry that replaced it goes on counting too. 'judge' then runs what the entry has missed.",
    .options = decision_options,
    .examples = "shiftjudge -C contest reinstate 17 --reason 'our mail server held it up'",
    .run = run,
};
