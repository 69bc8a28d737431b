/* Reading what a sandboxed program left behind. It chose the names, the kinds and the modes of those files, so no
 * link is followed, nothing but a regular file is opened, and modes are mended on the way. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <sys/stat.h>

struct box_item {
    char *path; /* relative */
    struct stat status;
};

/* Every `struct box_item *` in a results folder; if `deep`, in its folders too, each after its parent.
 * Folders whose path is longer than 2,000 bytes or 100 names are not entered. */
GPtrArray *box_list(int folder_fd, bool deep, struct error *error);

/* Opens a listed regular file for reading. */
int box_open(int folder_fd, const struct box_item *item, struct error *error);

/* Copies a listed regular file to the judge's `path`. */
bool box_copy(int folder_fd, const struct box_item *item, const char *path, struct error *error);
