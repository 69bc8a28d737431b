/* For this folder only: the checks of what a site takes from its task pack, and the commitment does not cover. */
#pragma once

#include "contest/audit/replays.h"

/* In both, the task is NULL for a pack that the auditor does not have. */

void audit_statement(struct auditor *auditor, const struct task *task);

enum answer_source {
    ANSWER_SURE,    /* the commitment covers it, or the checker gets none; a withheld one is reported */
    ANSWER_MADE,    /* the pack's solution gives it again */
    ANSWER_UNKNOWN, /* it may have been exchanged; but a solution that varies is no fault */
};

/* Of the answer that the checker was given for this test. */
enum answer_source audit_answer(struct auditor *auditor, const struct task *task, const struct replayed_test *test);
