/* Empty files through which commands take turns. The kernel releases a lock when its holder dies. */
#pragma once

#include "base/error.h"
#include "base/progress.h"

/* Opens the file, and makes it owner-only if it is new. */
int lock_open(const char *path, struct error *error);

/* Takes the lock as LOCK_SH or LOCK_EX, noting `waiting` first if another holds it. On failure errno says why. */
bool lock_take(int fd, int kind, struct progress *progress, const char *waiting);
