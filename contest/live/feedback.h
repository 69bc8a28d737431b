/* What an entrant may see of their own entries. It is decided here and nowhere else. Another's entry is not found, just
 * as one that does not exist. Sentences are in the contest's language, and are plain text. */
#pragma once

#include "base/json.h"
#include "contest/contest.h"
#include "db/entries.h"

/* For workflows: the whole row, of which an entrant may see only what the functions below give. */
struct entry *contest_entry_of(const struct contest *contest, int64_t author, int64_t number, struct error *error);

/* An array, newest first, of objects with:
 *     number, file, received, sha256   as on the receipt; `file` and `sha256` are null after `forget`
 *     status     queued, pending, judged, rejected, replaced, late, disqualified or exhibition
 *     done       nothing is due on samples or live tests
 *     counts     it is the one that counts
 *     chosen     by the author's own choice
 *     language   or null
 *     points     on the live tests, against the best of the live standings; null until it is done, or without any */
json_t *contest_own_entries(struct contest *contest, int64_t author, struct error *error);

/* One of those objects, with:
 *     problems, warnings   arrays of sentences
 *     build_log            or null
 *     runs                 those made so far, samples first: test, role ("sample" or "live"), verdict, moves, cpu_ms,
 *                          wall_ms, memory_kib, disturbed, points (null for a sample), message (empty for a live test);
 *                          moves_text, if the objective has a text; and for a sample also console and has_output
 *     due_runs             how many are still to come */
json_t *contest_own_entry(struct contest *contest, int64_t author, int64_t entry, struct error *error);

enum {
    MOST_SHOWN_OUTPUT_BYTES = 32 << 20 /* since it is held in memory. A larger one is refused, and is not explained */
};

/* The output of the entry's run on a sample, as a nameless file at its start. Any other test is not found. */
int contest_own_output(struct contest *contest, int64_t author, int64_t entry, const char *sample, struct error *error);

/* What the task can say of that output: {"likely_slip": ..., "drawing": ...}, each of which may be null. */
json_t *contest_own_explanation(struct contest *contest, int64_t author, int64_t entry, const char *sample,
                                struct error *error);

/* The task's picture of that output, if it solved the sample. */
GBytes *contest_own_picture(struct contest *contest, int64_t author, int64_t entry, const char *sample,
                            struct error *error);
