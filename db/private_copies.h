/* Where commands have written personal data outside the contest, so that `forget` can name those places. */
#pragma once

#include "db/db.h"

#include <stdint.h>

struct private_copy {
    char *kind; /* "backup", "report" or "replies" */
    char *path; /* absolute */
    int64_t written_at;
};

/* Call it before writing there. It works in a final contest too. */
bool private_copy_note(struct db *db, const char *kind, const char *path, struct error *error);

/* A GArray of struct private_copy, oldest first. */
GArray *private_copies_list(struct db *db, struct error *error);
