/* A contest's tests: making them, adding the organiser's own, exporting them and committing to them. */
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "base/progress.h"

struct contest;

struct generate_options {
    const char *seed; /* any text. NULL keeps the contest's secret, or draws 128 random bits if it has none */
    bool force;       /* replace tests even though they have runs */
};

/* Makes the generated tests match the plan and the seed, all at once or not at all, and writes the public samples
 * to CONTEST/samples. Tests that already match, and the organiser's own, are kept. `options` may be NULL. */
bool contest_generate(struct contest *contest, const struct generate_options *options, struct progress *progress,
                      struct error *error);

/* The hash to announce, with the text behind it (secret until the standings are final) if `text` is not NULL. */
bool contest_commitment(struct contest *contest, struct hash *hash, char **text, struct error *error);
