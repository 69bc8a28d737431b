#include "contest/live/feedback.h"

#include "base/messages.h"
#include "base/objective.h"
#include "contest/history.h"
#include "contest/judging/stored_run.h"
#include "contest/live/live_standings.h"
#include "contest/live/queue.h"
#include "db/authors.h"
#include "db/build_logs.h"
#include "db/findings.h"
#include "db/uploads.h"

#include <inttypes.h>

/* What one author's entries are described from. */
struct overview {
    struct transaction snapshot;
    GArray *queue;
    struct standings *standings;
    int64_t chosen;
};

static void overview_clear(struct overview *overview)
{
    transaction_roll_back(&overview->snapshot);
    g_clear_pointer(&overview->queue, g_array_unref);
    g_clear_pointer(&overview->standings, standings_free);
}
SCOPED_VALUE(overview, overview_clear)

static bool overview_read(struct contest *contest, int64_t author, struct overview *overview, struct error *error)
{
    g_autoptr(GArray) authors = g_array_new(false, false, sizeof author);
    g_array_append_val(authors, author);
    if (!transaction_begin_reading(&overview->snapshot, contest->db, error))
        return false;
    overview->standings = contest_live_standings(contest, authors, error);
    overview->queue = overview->standings ? contest_queue(contest, author, error) : NULL;
    return overview->queue && choice_get(contest->db, author, &overview->chosen, error);
}

struct entry *contest_entry_of(const struct contest *contest, int64_t author, int64_t number, struct error *error)
{
    scoped(entry) struct entry *entry = entry_get(contest->db, number, error);
    if (entry && entry->author == author && entry->number == number)
        return g_steal_pointer(&entry);
    if (entry || error->kind == ERROR_NOT_FOUND)
        error_not_found(error, "you have no entry %" PRId64, number);
    return NULL;
}

static bool is_done(const struct overview *overview, int64_t entry)
{
    for (guint i = 0; i < overview->queue->len; i++) {
        const struct queued_entry *queued = &g_array_index(overview->queue, struct queued_entry, i);
        if (queued->entry == entry && queued->stage != STAGE_SECRET)
            return false;
    }
    return true;
}

static json_t *json_points(int64_t millionths)
{
    return json_real((double)millionths / MILLIONTHS);
}

static json_t *describe(const struct contest *contest, const struct overview *overview, const struct entry *entry,
                        struct error *error)
{
    scoped(original) struct original original = {0};
    if (!original_get(contest->db, entry->number, &original, error))
        return NULL;
    const bool done = is_done(overview, entry->number), counts = entry->status == ENTRY_COUNTED;
    const struct standings_entry *scored = standings_find(overview->standings, entry->number);
    const bool has_points = done && scored && !scored->pending && overview->standings->test_count > 0;
    const char *status = !counts ? entry_status_name(entry->status) : done ? "judged" : "pending";
    return json_pack("{sI so ss so ss sb sb sb so so}", "number", (json_int_t)entry->number, "file",
                     json_text(original.file_name), "received", history_time(contest, entry->received_at).text,
                     "sha256", json_text(original.zip_hash.hex[0] ? original.zip_hash.hex : NULL), "status", status,
                     "done", done, "counts", counts, "chosen", entry->number == overview->chosen, "language",
                     json_text(entry->language), "points", has_points ? json_points(scored->points) : json_null());
}

json_t *contest_own_entries(struct contest *contest, int64_t author, struct error *error)
{
    scoped(overview) struct overview overview = {0};
    g_autoptr(GPtrArray) entries =
        overview_read(contest, author, &overview, error) ? entries_by_author(contest->db, author, error) : NULL;
    if (!entries)
        return NULL;
    g_autoptr(json_t) list = json_array();
    for (guint i = entries->len; i-- > 0;)
        if (json_array_append_new(list, describe(contest, &overview, entries->pdata[i], error)) != 0)
            return NULL;
    return g_steal_pointer(&list);
}

static bool add_findings(const struct contest *contest, int64_t entry, json_t *object, struct error *error)
{
    g_autofree char *build_log = NULL;
    g_autoptr(GArray) findings = stored_findings_list(contest->db, entry, error);
    if (!findings || !build_log_get(contest->db, entry, &build_log, error))
        return false;
    json_object_update_new(object,
                           json_pack("{s[] s[] so}", "problems", "warnings", "build_log", json_text(build_log)));
    for (guint i = 0; i < findings->len; i++) {
        const struct stored_finding *finding = &g_array_index(findings, struct stored_finding, i);
        g_autofree char *text = message_text(contest->settings->language, finding->message);
        json_array_append_new(json_object_get(object, finding->is_problem ? "problems" : "warnings"), json_text(text));
    }
    return true;
}

static const struct run *counted_run(const GArray *runs, const struct test *test)
{
    for (guint i = 0; i < runs->len; i++) {
        const struct run *run = &g_array_index(runs, struct run, i);
        if (run->counts && run->test == test->id)
            return run;
    }
    return NULL;
}

/* A message can quote the input, and a program can print it. So a live test's run has neither. */
static json_t *describe_run(const struct test *test, const struct run *run, json_t *points)
{
    const struct run_result *result = &run->result;
    const bool is_sample = test->role == TEST_SAMPLE;
    json_t *object = json_pack("{ss* so ss ss so sI sI sI sb so so}", "moves_text", result->objective_text, "test",
                               json_text(test->name), "role", is_sample ? "sample" : "live", "verdict",
                               verdict_name(result->verdict), "moves",
                               json_objective_if(result->verdict == VERDICT_SOLVED, result->objective), "cpu_ms",
                               (json_int_t)run->counted_cpu_ms, "wall_ms", (json_int_t)result->wall_ms, "memory_kib",
                               (json_int_t)result->memory_kib, "disturbed", result->disturbed, "points", points,
                               "message", json_text(is_sample ? result->message : ""));
    if (is_sample)
        json_object_update_new(object, json_pack("{so sb}", "console", json_text(result->console), "has_output",
                                                 run->output_hash.hex[0] != 0));
    return object;
}

static bool add_runs(const struct contest *contest, const struct overview *overview, int64_t entry, json_t *object,
                     struct error *error)
{
    g_autoptr(GArray) runs = runs_list(contest->db, entry, 0, error);
    g_autoptr(GPtrArray) tests = runs ? tests_list(contest->db, TEST_SAMPLE, error) : NULL;
    GPtrArray *live = tests ? tests_list(contest->db, TEST_LIVE, error) : NULL;
    if (!live)
        return false;
    const guint samples = tests->len;
    g_ptr_array_extend_and_steal(tests, live);
    const struct standings_entry *scored = standings_find(overview->standings, entry);
    json_t *list = json_array();
    for (guint t = 0; t < tests->len; t++) {
        const struct run *run = counted_run(runs, tests->pdata[t]);
        if (run)
            json_array_append_new(
                list,
                describe_run(tests->pdata[t], run,
                             scored && t >= samples ? json_points(scored->runs[t - samples].points) : json_null()));
    }
    const json_int_t due = is_done(overview, entry) ? 0 : (json_int_t)(tests->len - json_array_size(list));
    json_object_update_new(object, json_pack("{so sI}", "runs", list, "due_runs", due));
    return true;
}

json_t *contest_own_entry(struct contest *contest, int64_t author, int64_t entry, struct error *error)
{
    scoped(overview) struct overview overview = {0};
    scoped(entry) struct entry *own =
        overview_read(contest, author, &overview, error) ? contest_entry_of(contest, author, entry, error) : NULL;
    g_autoptr(json_t) object = own ? describe(contest, &overview, own, error) : NULL;
    return object && add_findings(contest, entry, object, error) && add_runs(contest, &overview, entry, object, error)
               ? g_steal_pointer(&object)
               : NULL;
}

static struct test *find_sample(const struct contest *contest, const char *name, struct error *error)
{
    scoped(test) struct test *test = test_find(contest->db, name, error);
    if (test && test->role == TEST_SAMPLE)
        return g_steal_pointer(&test);
    if (test || error->kind == ERROR_NOT_FOUND)
        error_not_found(error, "there is no such sample");
    return NULL;
}

struct sample_run {
    struct test *test;
    GArray *runs;
    const struct run *run;
};

static void sample_run_clear(struct sample_run *found)
{
    g_clear_pointer(&found->test, test_free);
    g_clear_pointer(&found->runs, g_array_unref);
}
SCOPED_VALUE(sample_run, sample_run_clear)

static bool find_sample_run(const struct contest *contest, int64_t author, int64_t entry, const char *sample,
                            struct sample_run *found, struct error *error)
{
    scoped(entry) struct entry *own = contest_entry_of(contest, author, entry, error);
    found->test = own ? find_sample(contest, sample, error) : NULL;
    found->runs = found->test ? runs_list(contest->db, entry, found->test->id, error) : NULL;
    if (!found->runs)
        return false;
    found->run = counted_run(found->runs, found->test);
    return found->run || error_not_found(error, "the entry has not run on that sample");
}

static bool count_shown_bytes(void *total, const void *data G_GNUC_UNUSED, size_t size, struct error *error)
{
    return (*(size_t *)total += size) <= MOST_SHOWN_OUTPUT_BYTES ||
           error_refuse(error, "an output of more than %s is not shown", size_format(MOST_SHOWN_OUTPUT_BYTES).text);
}

static bool check_output_size(const struct contest *contest, const struct run *run, struct error *error)
{
    return !run->output_hash.hex[0] ||
           store_stream(&contest->store, &run->output_hash, count_shown_bytes, &(size_t){0}, error);
}

int contest_own_output(struct contest *contest, int64_t author, int64_t entry, const char *sample, struct error *error)
{
    scoped(sample_run) struct sample_run found = {0};
    const bool is_kept = find_sample_run(contest, author, entry, sample, &found, error) &&
                         (found.run->output_hash.hex[0] || error_not_found(error, "that run has no output"));
    return is_kept && check_output_size(contest, found.run, error)
               ? store_open(&contest->store, &found.run->output_hash, error)
               : -1;
}

json_t *contest_own_explanation(struct contest *contest, int64_t author, int64_t entry, const char *sample,
                                struct error *error)
{
    scoped(sample_run) struct sample_run found = {0};
    scoped(explanation) struct explanation explanation = {0};
    if (!find_sample_run(contest, author, entry, sample, &found, error))
        return NULL;
    if (check_output_size(contest, found.run, error)
            ? !explain_run(contest, found.test, found.run, false, &explanation, error)
            : error->kind != ERROR_REFUSED)
        return NULL;
    return json_pack("{so so}", "likely_slip", json_text(explanation.likely_slip), "drawing",
                     json_text(explanation.drawing));
}

GBytes *contest_own_picture(struct contest *contest, int64_t author, int64_t entry, const char *sample,
                            struct error *error)
{
    scoped(sample_run) struct sample_run found = {0};
    const bool exists =
        find_sample_run(contest, author, entry, sample, &found, error) &&
        ((found.run->result.verdict == VERDICT_SOLVED && found.run->output_hash.hex[0] && contest->task->draws) ||
         error_not_found(error, "that run has no picture"));
    return exists && check_output_size(contest, found.run, error)
               ? draw_run(contest, &found.test->input_hash, &found.run->output_hash, error)
               : NULL;
}
