/* A contest's standings, as they are now. */
#pragma once

#include "scoring/standings.h"

struct contest;

/* Reads one consistent state of the database and scores it. `formula` stands in for the contest's own, unless it is
 * NULL. */
struct standings *contest_standings(struct contest *contest, const char *formula, struct error *error);
