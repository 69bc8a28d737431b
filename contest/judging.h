/* Runs what is due, and stores the results as they come. Stopping it at any moment loses only the runs under way. */
#pragma once

#include "contest/contest.h"

struct judging_request {
    char **entries; /* numbers or ids, NULL-ended; NULL for every counted and exhibition entry */
    char **tests;   /* names, NULL-ended; NULL for all the secret tests */
    bool samples;   /* the public samples instead of the secret tests; allowed in a final contest too */
    int jobs;       /* 0 for as many as fit the machine */
    bool on_slurm;
};

struct judging_report {
    size_t runs;   /* that this call stored */
    size_t solved; /* of those */
};

/* A fault of the judge's own leaves its runs due and makes the call fail, after the others have been done. */
bool contest_judge(struct contest *contest, const struct judging_request *request, struct judging_report *report,
                   struct error *error);
