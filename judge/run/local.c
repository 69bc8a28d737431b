#include "judge/run/local.h"

#include "base/lock.h"

#include <errno.h>

/* A due run is claimed by locking one byte of judge.lock, which the kernel unlocks if the command dies. */
struct local {
    struct db *db;
    int claims;
    struct judging_report *report;
};

static bool set_claim(const struct local *local, const struct due_run *due_run, enum byte_lock action)
{
    return lock_byte(local->claims, due_run->entry->number << 24 | due_run->test->id, action);
}

static bool claim_due_run(void *context, const struct due_run *due_run, enum claim *claim, struct error *error)
{
    const struct local *local = context;
    *claim = CLAIM_BUSY;
    if (!set_claim(local, due_run, BYTE_TRY))
        return errno == EAGAIN || errno == EACCES || error_errno(error, "cannot lock judge.lock");
    bool current;
    if (!due_run_is_current(local->db, due_run, &current, error))
        return false;
    *claim = current ? CLAIM_GRANTED : CLAIM_NEEDLESS;
    if (!current)
        set_claim(local, due_run, BYTE_RELEASE);
    return true;
}

bool judging_record(struct db *db, const struct due_run *due_run, GArray *attempts, struct judging_report *report,
                    struct error *error)
{
    const struct run_result *result = &runs_chosen(attempts)->result;
    bool recorded;
    if (!due_run_record(db, due_run, attempts, &recorded, error))
        return false;
    report->runs += recorded;
    report->solved += recorded && result->verdict == VERDICT_SOLVED;
    report->disturbed += recorded && result->disturbed;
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
        const struct finished_run *finished = batch->pdata[i];
        if (finished->attempts && !judging_record(local->db, finished->due_run, finished->attempts, &report, error))
            return false;
    }
    if (!transaction_commit(&transaction, error))
        return false;
    *local->report = report;
    for (guint i = 0; i < batch->len; i++)
        set_claim(local, ((const struct finished_run *)batch->pdata[i])->due_run, BYTE_RELEASE);
    return true;
}

bool local_run(const struct worker_config *config, struct db *db, const GArray *due_runs, struct judging_report *report,
               struct error *error)
{
    g_autofree char *path = g_build_filename(config->store->folder, "judge.lock", NULL);
    scoped_fd int claims = lock_open(path, error);
    if (claims < 0)
        return false;
    struct local local = {db, claims, report};
    return workers_run(config, due_runs, &(struct worker_hooks){&local, claim_due_run, store_batch}, error);
}
