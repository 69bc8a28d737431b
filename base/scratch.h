/* Temporary folders that do not outlive their owner for long, even one that was killed.
 *
 * Each is locked while it is in use. Making one first removes this user's unlocked ones from the same place. */
#pragma once

#include "base/error.h"
#include "base/scoped.h"

struct scratch {
    char *path; /* absolute; owner-only */
    int lock;
};

/* Makes one under $TMPDIR, or /tmp. */
struct scratch *scratch_make(struct error *error);

/* Makes one inside `parent`, so that its files can be renamed into that file system. */
struct scratch *scratch_make_in(const char *parent, struct error *error);

/* Removes the folder with all that it holds. */
void scratch_remove(struct scratch *scratch);
SCOPED_POINTER(scratch, scratch_remove)

/* Removes what killed processes left in `parent`. */
void scratch_sweep(const char *parent);
