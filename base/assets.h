/* Files embedded at build time: all under a folder named assets/, and whatever a rules.mk adds to ASSETS. */
#pragma once

#include <stddef.h>

struct asset {
    const char *name; /* its path in the source tree, or for a built file under the build folder */
    const char *data; /* followed by a NUL */
    size_t size;
};

/* All of them, ending with a NULL name. */
extern const struct asset embedded_assets[];

/* Asking for one that does not exist is a bug, and aborts. */
const struct asset *asset_get(const char *name);
