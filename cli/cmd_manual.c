#include "cli/command.h"
#include "cli/manual.h"

static enum status run(const struct invocation *invocation, struct error *error G_GNUC_UNUSED)
{
    if (option_given(invocation, "completion"))
        manual_print_completion();
    else
        manual_print_page();
    return STATUS_DONE;
}

const struct command command_manual = {
    .name = "manual",
    .group = GROUP_UPKEEP,
    .order = 80,
    .summary = "print the man page, or the bash completion",
    .details = "'make install' puts both in their places.",
    .options = (const struct command_option[]){{"completion", NULL, "print the bash completion"}, {0}},
    .examples = "shiftjudge manual | man -l -\n"
                "source <(shiftjudge manual --completion)",
    .run = run,
};
