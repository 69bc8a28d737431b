/* The contest.ini that `init` writes. */
#pragma once

#include "judge/task/task.h"

/* The task's own. For the web, sources are enough, the form is short, and there are live tests like the first secret
 * ones. */
GString *starting_settings(const struct task *task, bool online, struct progress *progress, struct error *error);
