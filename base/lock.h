/* Empty files through which commands take turns. The kernel releases a lock when its holder dies. */
#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <stdint.h>

/* Opens the file, and makes it owner-only if it is new. */
int lock_open(const char *path, struct error *error);

/* Takes the lock as LOCK_SH or LOCK_EX, noting `waiting` first if another holds it. On failure errno says why. */
bool lock_take(int fd, int kind, struct progress *progress, const char *waiting);

enum byte_lock {
    BYTE_WAIT,
    BYTE_TRY, /* fails with EAGAIN or EACCES if another holds it */
    BYTE_RELEASE
};

/* One of the file's many locks, which is held by this opening of it. On failure errno says why. */
bool lock_byte(int fd, int64_t number, enum byte_lock action);
