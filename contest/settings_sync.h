/* Keeps the settings in the database in step with contest.ini. */
#pragma once

#include "contest/contest.h"

/* Records and logs how `contest->settings` differ from those in force, and refreshes `contest->state`.
 * In a final contest, whatever bears on the standings is first put back as it was. */
bool settings_sync(struct contest *contest, struct error *error);
