#include "contest/settle.h"

#include "contest/standings.h"
#include "db/log.h"
#include "scoring/noise.h"

static GArray *unsure_entries(struct contest *contest, struct error *error)
{
    scoped(standings) struct standings *standings = contest_standings(contest, NULL, error);
    if (!standings)
        return NULL;
    g_autoptr(GArray) boundaries = noise_find_boundaries(standings);
    return noise_entries(boundaries);
}

static bool is_listed(const GArray *numbers, int64_t number)
{
    for (guint i = 0; i < numbers->len; i++)
        if (g_array_index(numbers, int64_t, i) == number)
            return true;
    return false;
}

/* The next round: the runs that have been timed least. A run whose timing was cut short is finished too, even if its
 * entry no longer looks unsure. */
static GArray *plan_round(struct contest *contest, const struct selection *selection, const GArray *unsure,
                          int64_t *round, struct error *error)
{
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(struct job));
    *round = SETTLE_TIMINGS - 1;
    for (guint t = 0; t < selection->tests->len; t++)
        for (guint e = 0; e < selection->entries->len; e++) {
            struct job job = {selection->entries->pdata[e], selection->tests->pdata[t], contest->limits_id,
                              .settles = true};
            struct job_history history;
            if (!job_read_history(contest->db, &job, &history, error))
                return NULL;
            if (!history.solved || history.superseded || history.timings > *round ||
                (history.timings == 0 && !is_listed(unsure, job.entry->number)))
                continue;
            if (history.timings < *round)
                g_array_set_size(jobs, 0);
            *round = history.timings;
            job.attempts_before = history.attempts;
            g_array_append_val(jobs, job);
        }
    return g_steal_pointer(&jobs);
}

static bool log_entries(struct contest *contest, const GArray *jobs, struct error *error)
{
    g_autoptr(GArray) logged = g_array_new(false, false, sizeof(int64_t));
    for (guint i = 0; i < jobs->len; i++) {
        const int64_t number = g_array_index(jobs, struct job, i).entry->number;
        const struct log_item item = {LOG_SETTLE, number, .detail = "timed again, since a prize hangs on the clock"};
        if (!is_listed(logged, number) && !log_add(contest->db, &item, error))
            return false;
        g_array_append_val(logged, number);
    }
    return true;
}

static bool time_entries(struct contest *contest, const struct selection *selection, const GArray *unsure,
                         struct judging_report *report, struct error *error)
{
    const struct workshop workshop = contest_workshop(contest, 1);
    for (;;) {
        int64_t round;
        g_autoptr(GArray) jobs = plan_round(contest, selection, unsure, &round, error);
        if (!jobs || jobs->len == 0)
            return jobs != NULL;
        progress_note(contest->progress, "settling, round %d of %d: %u runs", (int)round + 1, SETTLE_TIMINGS,
                      jobs->len);
        if ((round == 0 && !log_entries(contest, jobs, error)) ||
            !local_run(&workshop, contest->db, jobs, report, error))
            return false;
    }
}

bool contest_settle(struct contest *contest, size_t *entries, struct judging_report *report, struct error *error)
{
    scoped(selection) struct selection selection = {0};
    if (!contest_require_unfinalized(contest, error) ||
        !selection_make(contest, &(struct judging_request){0}, &selection, error))
        return false;
    size_t runs_before;
    do {
        runs_before = report->runs;
        g_autoptr(GArray) unsure = unsure_entries(contest, error);
        if (!unsure || !time_entries(contest, &selection, unsure, report, error))
            return false;
        *entries = unsure->len;
    } while (report->runs > runs_before);
    return true;
}
