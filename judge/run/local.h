/* Does jobs on this machine and stores them. Several commands can do so at once, and share the work. */
#pragma once

#include "judge/run/workers.h"

struct judging_report {
    size_t runs;   /* that were stored */
    size_t solved; /* of those */
};

/* job_record, adding to the report. */
bool judging_record(struct db *db, const struct job *job, GArray *attempts, struct judging_report *report,
                    struct error *error);

/* Returns when every job is done, by this command or another. */
bool local_run(const struct workshop *workshop, struct db *db, const GArray *jobs, struct judging_report *report,
               struct error *error);
