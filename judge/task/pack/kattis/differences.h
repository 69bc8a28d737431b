/* For this folder only: telling the organiser where a package is not taken as the format would have it. */
#pragma once

#include "judge/task/pack/kattis/conversion.h"

/* What the groups show to differ here. Each is told once. */
struct differences {
    char *ranged;       /* the first group that has a range */
    char *fragile;      /* the first that loses its score when one of its tests fails */
    char *repeating;    /* the first that adds up its accept_score for several tests */
    char *spaced;       /* the first whose tests' spaces are compared */
    char *windows;      /* the first input or answer that was saved on Windows */
    double limit, most; /* the max_score of data/secret, and the sum of its groups' */
};

void differences_clear(struct differences *differences);
SCOPED_VALUE(differences, differences_clear)

/* Those of problem.yaml, and the folders that are not read. */
void tell_problem_differences(const struct conversion *conversion);

void tell_differences(const struct differences *differences, struct progress *progress);

/* A misspelt key, or one of the other format, would otherwise change the scores in silence. */
void tell_unknown_keys(const struct conversion *conversion, const char *path, json_t *settings);
