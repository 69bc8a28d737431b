#include "judge/run/local.h"

#include "base/lock.h"

#include <fcntl.h>

/* A job is claimed by locking one byte of judge.lock, which the kernel unlocks if the command dies. */
struct local {
    struct db *db;
    int claims;
    struct judging_report *report;
};

static bool set_claim(const struct local *local, const struct job *job, short type)
{
    struct flock range = {.l_type = type, .l_start = job->entry->number << 24 | job->test->id, .l_len = 1};
    return fcntl(local->claims, F_OFD_SETLK, &range) == 0;
}

static bool claim_job(void *context, const struct job *job, enum claim *claim, struct error *error)
{
    const struct local *local = context;
    *claim = CLAIM_BUSY;
    if (!set_claim(local, job, F_WRLCK))
        return errno == EAGAIN || errno == EACCES || error_errno(error, "cannot lock judge.lock");
    bool current;
    if (!job_is_current(local->db, job, &current, error))
        return false;
    *claim = current ? CLAIM_GRANTED : CLAIM_NEEDLESS;
    if (!current)
        set_claim(local, job, F_UNLCK);
    return true;
}

bool judging_record(struct db *db, const struct job *job, GArray *attempts, struct judging_report *report,
                    struct error *error)
{
    bool recorded;
    if (!job_record(db, job, attempts, &recorded, error))
        return false;
    report->runs += recorded;
    report->solved +=
        recorded && g_array_index(attempts, struct run, attempts->len - 1).result.verdict == VERDICT_SOLVED;
    return true;
}

static bool store_batch(void *context, const GPtrArray *batch, struct error *error)
{
    const struct local *local = context;
    struct judging_report report = *local->report;
    scoped(transaction) struct transaction transaction = {0};
    if (!transaction_begin(&transaction, local->db, error))
        return false;
    for (guint i = 0; i < batch->len; i++) {
        const struct finished_job *finished = batch->pdata[i];
        if (finished->attempts && !judging_record(local->db, finished->job, finished->attempts, &report, error))
            return false;
    }
    if (!transaction_commit(&transaction, error))
        return false;
    *local->report = report;
    for (guint i = 0; i < batch->len; i++)
        set_claim(local, ((const struct finished_job *)batch->pdata[i])->job, F_UNLCK);
    return true;
}

bool local_run(const struct workshop *workshop, struct db *db, const GArray *jobs, struct judging_report *report,
               struct error *error)
{
    g_autofree char *path = g_build_filename(workshop->store->folder, "judge.lock", NULL);
    scoped_fd int claims = lock_open(path, error);
    if (claims < 0)
        return false;
    struct local local = {db, claims, report};
    return workers_run(workshop, jobs, &(struct job_hooks){&local, claim_job, store_batch}, error);
}
