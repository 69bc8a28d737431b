/* Splits CSV into cells. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <stdbool.h>

struct csv_row {
    int line;         /* on which it begins */
    GPtrArray *cells; /* their text, without quotes or the spaces around it */
    bool unfinished;  /* a quote was opened and never closed */
};

/* A file's text as UTF-8, from Unicode or else `encoding`. A workbook is refused. */
char *csv_read_text(const char *path, const char *encoding, struct error *error);

/* The rows of valid UTF-8 that are not empty or a Markdown fence, as a GArray of struct csv_row. Lines may end in any
 * usual way. */
GArray *csv_split(const char *text, char separator);

/* An empty string for a cell that the row does not have. */
const char *csv_cell(const struct csv_row *row, int column);
