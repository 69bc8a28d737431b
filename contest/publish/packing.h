/* Packs a site's boards and solutions on all cores, and chooses those that fit. */
#pragma once

#include "base/progress.h"
#include "db/store.h"

enum {
    LIST_LINE_BYTES = 140 /* a packed file's line in the list of hashes */
};

struct packing {
    const struct store *store;
    const char *site_folder;
    const char *rest_folder; /* takes what is left out; may be NULL */
    int64_t max_bytes;       /* of the site; 0 keeps everything */
    int64_t room_bytes;      /* what is left of that; negative once a file did not fit */
    struct progress *progress;
};

static inline bool packing_is_full(const struct packing *packing)
{
    return packing->max_bytes && packing->room_bytes < 0;
}

/* `files` are those of scoring/site/carried.h. It sorts them, and sets `left_out` where they do not fit. */
bool pack_files(struct packing *packing, GPtrArray *files, struct error *error);
