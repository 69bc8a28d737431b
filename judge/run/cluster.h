/* Does jobs on a Slurm cluster: one array task for each test, through a shared folder (see parcel.h). */
#pragma once

#include "judge/run/local.h"

struct cluster {
    const char *folder;  /* shared with the nodes, absolute, and for this contest alone */
    const char *name;    /* of its Slurm jobs; also for this contest alone */
    const char *options; /* for sbatch */
};

/* `jobs` come grouped by test. It first waits for, and collects, what an earlier call left in the queue; then it
 * sends out the rest, once. Runs that do not come back stay due, and make the call fail. */
bool cluster_run(const struct cluster *cluster, const struct workshop *workshop, struct db *db, const GArray *jobs,
                 struct judging_report *report, struct error *error);
