/* For this folder only: a group of a package's tests, and what each of them is worth. */
#pragma once

#include "judge/task/pack/kattis/differences.h"

struct group {
    const char *path;              /* "data/secret/large" */
    json_t *settings;              /* its own, and those that it inherits */
    GPtrArray *inputs, *subgroups; /* their paths */
    bool sample;
    double weight;                /* of each of its members */
    double test_score;            /* negative for none */
    bool bounded, all_or_nothing; /* a test gives at most that score, or exactly that */
    struct differences *differences;
    const char *usual_flags; /* the pack's own */
    GHashTable *names;       /* the set of the tests' names so far */
};

/* These set the weight and the score of a group whose members are known, or refuse its way of scoring by name. */
bool group_score_legacy(struct group *group, struct error *error);
bool group_score_current(struct group *group, struct error *error);
