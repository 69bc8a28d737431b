/* For this folder only: the checks of what a site takes from its task pack, and the commitment does not cover. */
#pragma once

#include "contest/audit/replays.h"

/* In both, the task is NULL for a pack that the auditor does not have. */

void audit_statement(struct auditor *auditor, const struct task *task);

/* Whether the checker was given the test's true answer. One that came with the test is in the commitment, and any
 * other is made again. False means that it may have been exchanged; a solution that gives another output each time
 * is no fault. */
bool audit_answer_is_known(struct auditor *auditor, const struct task *task, const struct replayed_test *test);
