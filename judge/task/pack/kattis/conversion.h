/* For this folder only: a package on its way to being a pack. */
#pragma once

#include "judge/task/pack/kattis/package.h"

struct conversion {
    struct package *package;
    const json_t *problem; /* problem.yaml */
    bool legacy, scoring;
    const char *folder; /* the pack's */
    GString *ini;       /* its task.ini */
    struct progress *progress;
};

/* Copies the samples and the secret data, and appends the validator's flags and [tests]. */
bool convert_data(const struct conversion *conversion, struct error *error);

/* Gives `text` the characters of a plain name, which need no quotes, in place. */
static inline char *plain_name(char *text)
{
    return g_strcanon(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
}
