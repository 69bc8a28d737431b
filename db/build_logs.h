/* What the compilers printed for an entry. It can be long, so a `struct entry` leaves it out. */
#pragma once

#include "db/db.h"

#include <stdint.h>

/* `*log` becomes NULL when nothing was built. */
bool build_log_get(struct db *db, int64_t entry, char **log, struct error *error);
