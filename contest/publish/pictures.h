/* The pictures that a task draws of the leading entries' solutions, for the site. */
#pragma once

#include "base/json.h"
#include "contest/contest.h"
#include "contest/publish/packing.h"

/* Packs them into the room that the solutions have left, and names each in its run of the completed results. One that
 * the task fails to draw, or that does not fit, is left out with a note. */
bool pictures_publish(const struct contest *contest, json_t *results, struct packing *packing, struct error *error);
