/* Keeps the settings in the database in step with contest.ini. */
#pragma once

#include "contest/contest.h"

/* Records and logs how `contest->settings` differ from those in force, and refreshes `contest->state`.
 * In a final contest, whatever bears on the standings is first put back as it was. */
bool settings_sync(struct contest *contest, struct error *error);

/* Fails if `contest->state` shows that another command has put other settings in force since. */
bool settings_require_in_force(const struct contest *contest, struct error *error);
