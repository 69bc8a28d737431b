#include "contest/publish/public_results.h"

#include "base/files.h"
#include "base/objective.h"
#include "contest/contest.h"
#include "contest/jury/public_reason.h"
#include "contest/publish/public_awards.h"
#include "contest/publish/public_changes.h"
#include "contest/publish/sponsor.h"
#include "contest/standings.h"
#include "contest/testset/testset.h"
#include "db/entries.h"
#include "db/log.h"
#include "db/runs.h"
#include "db/tests.h"
#include "db/write_ups.h"
#include "judge/build/toolchains.h"
#include "judge/machine/machine.h"
#include "scoring/site/site.h"

#include <string.h>

enum {
    MOST_STATEMENT_BYTES = 64 << 20
};

struct publication {
    struct contest *contest;
    const struct standings *standings;
    enum published_solutions solutions;
    bool final;
    GHashTable *nodes;   /* the machines met so far; only their number is public */
    bool live;           /* the standings are those of the live tests */
    struct spool *spool; /* takes the runs; may be NULL */
};

/* Null for an empty text, and for any until the standings are final. Even a hash gives a small board away, and a run's
 * message may quote the board or the output. */
static json_t *secret(const struct publication *publication, const char *text)
{
    return json_text(publication->final && text && *text ? text : NULL);
}

static json_t *public_test(const struct publication *publication, const struct test *test)
{
    return json_pack("{ss* so* so sf so so so so so so so so}", "reference_text", test->reference_text, "answer",
                     test->answer_given ? secret(publication, test->solution_hash.hex) : NULL, "name",
                     json_text(test->name), "weight", test->weight, "family", json_text(test->family), "columns",
                     json_integer_if(test->columns, test->columns), "rows", json_integer_if(test->rows, test->rows),
                     "colours", json_integer_if(test->colours, test->colours), "lower_bound",
                     json_integer_if(test->bound >= 0, test->bound), "reference",
                     json_objective_if(test->reference >= 0, test->reference), "board",
                     secret(publication, test->input_hash.hex), "solution",
                     secret(publication, publication->solutions == SOLUTIONS_NONE ? NULL : test->solution_hash.hex));
}

static bool add_tests(const struct publication *publication, json_t *list, struct error *error)
{
    for (size_t i = 0; i < publication->standings->test_count; i++) {
        scoped(test) struct test *test =
            test_find(publication->contest->db, publication->standings->tests[i].name, error);
        if (!test)
            return false;
        json_array_append_new(list, public_test(publication, test));
    }
    return true;
}

static int compare_with_id(const void *id, const void *attempt)
{
    const int64_t wanted = *(const int64_t *)id, found = ((const struct run *)attempt)->id;
    return (wanted > found) - (wanted < found);
}

/* The attempts are oldest first. */
static const struct run *find_attempt(const GArray *attempts, int64_t id)
{
    static const struct run none;
    const struct run *found =
        attempts->len ? bsearch(&id, attempts->data, attempts->len, sizeof(struct run), compare_with_id) : NULL;
    return found ?: &none;
}

static json_t *public_run(const struct publication *publication, const struct standings_test *test,
                          const struct standings_run *run, const struct run *attempt)
{
    const bool is_best = run_is_solved(run) && test->solved && run->objective == test->best;
    const bool wanted =
        publication->solutions == SOLUTIONS_ALL || (publication->solutions == SOLUTIONS_BEST && is_best);
    return json_pack("{so so so ss* sI sI sI sI so so sb}", "test", json_text(test->name), "verdict",
                     json_text(run->judged ? verdict_name(run->verdict) : NULL), "objective",
                     json_objective_if(run_is_solved(run), run->objective), "objective_text", run->objective_text,
                     "cpu_ms", (json_int_t)run->cpu_ms, "allowance_ms", (json_int_t)attempt->result.allowance_ms,
                     "wall_ms", (json_int_t)attempt->result.wall_ms, "memory_kib",
                     (json_int_t)attempt->result.memory_kib, "message", secret(publication, attempt->result.message),
                     "output", secret(publication, attempt->output_hash.hex), "output_published",
                     publication->final && wanted && attempt->output_hash.hex[0]);
}

/* Of the jury's decisions only marks are public, and adjustments with their reasons. */
static json_t *public_adjustments(const struct standings *standings, const GArray *log)
{
    json_t *list = json_array();
    for (guint i = 0; i < log->len; i++) {
        const struct log_item *item = &g_array_index(log, struct log_item, i);
        if (item->action != LOG_ADJUST)
            continue;
        g_autofree char *reason = public_reason(standings, item);
        json_array_append_new(list,
                              json_pack("{sf ss}", "points", (double)item->micropoints / MILLIONTHS, "reason", reason));
    }
    return list;
}

/* Decisions and withdrawals can tell of the secret tests, so the live standings have none. */
static GArray *public_log(const struct publication *publication, int64_t entry, struct error *error)
{
    return publication->live ? g_array_new(false, false, sizeof(struct log_item))
                             : log_list(publication->contest->db, entry, error);
}

static bool add_entry(const struct publication *publication, const struct standings_entry *entry, json_t *list,
                      struct error *error)
{
    g_autoptr(GArray) attempts = runs_list(publication->contest->db, entry->number, 0, error);
    g_autoptr(GArray) log = attempts ? public_log(publication, entry->number, error) : NULL;
    struct hash write_up;
    if (!log || !write_up_get(publication->contest->db, entry->number, &write_up, error))
        return false;
    json_t *runs = json_array();
    for (size_t i = 0; i < publication->standings->test_count; i++) {
        const struct run *attempt = find_attempt(attempts, entry->runs[i].id);
        json_array_append_new(runs,
                              public_run(publication, &publication->standings->tests[i], &entry->runs[i], attempt));
        if (attempt->node)
            g_hash_table_add(publication->nodes, g_strdup(attempt->node));
    }
    json_array_append_new(list, json_pack("{sI so ss so so so}", "number", (json_int_t)entry->number, "name",
                                          json_text(entry->name), "status", entry->status, "adjustments",
                                          public_adjustments(publication->standings, log), "write_up",
                                          secret(publication, write_up.hex), "runs", runs));
    json_object_update_new(json_array_get(list, json_array_size(list) - 1),
                           public_awards_of(publication->standings, entry));
    site_runs_spool(json_array_get(list, json_array_size(list) - 1), publication->spool);
    return true;
}

static bool add_entries(const struct publication *publication, json_t *list, json_t *not_shown, struct error *error)
{
    for (size_t i = 0; i < publication->standings->entry_count; i++) {
        const struct standings_entry *entry = &publication->standings->entries[i];
        const json_int_t others = json_integer_value(json_object_get(not_shown, entry->status));
        if (g_str_equal(entry->status, entry_status_name(ENTRY_QUEUED)))
            continue;
        if (!entry_is_scored(entry))
            json_object_set_new(not_shown, entry->status, json_integer(others + 1));
        else if (!add_entry(publication, entry, list, error))
            return false;
    }
    return true;
}

static bool add_withdrawn_runs(const struct publication *publication, const struct standings *withdrawn, json_t *tests,
                               struct error *error)
{
    for (size_t e = 0; e < withdrawn->entry_count && entry_is_scored(&withdrawn->entries[e]); e++) {
        const struct standings_entry *entry = &withdrawn->entries[e];
        g_autoptr(GArray) attempts = runs_list(publication->contest->db, entry->number, 0, error);
        if (!attempts)
            return false;
        g_autofree char *number = g_strdup_printf("%lld", (long long)entry->number);
        for (size_t t = 0; t < withdrawn->test_count; t++)
            json_object_set_new(json_object_get(json_array_get(tests, t), "runs"), number,
                                public_run(publication, &withdrawn->tests[t], &entry->runs[t],
                                           find_attempt(attempts, entry->runs[t].id)));
    }
    return true;
}

static bool add_withdrawn(const struct publication *publication, const GArray *log, json_t *list, struct error *error)
{
    g_autoptr(GPtrArray) tests = tests_list(publication->contest->db, TEST_WITHDRAWN, error);
    if (!tests || !tests->len)
        return tests != NULL;
    for (guint i = 0; i < tests->len; i++) {
        const struct test *test = tests->pdata[i];
        json_t *object = public_test(publication, test);
        json_object_update_new(object,
                               json_pack("{so s{}}", "reason", json_text(withdrawal_reason(log, test->name)), "runs"));
        json_array_append_new(list, object);
    }
    scoped(standings) struct standings *withdrawn = contest_withdrawn_runs(publication->contest, error);
    return withdrawn && add_withdrawn_runs(publication, withdrawn, list, error);
}

static json_t *public_machine(const struct publication *publication)
{
    scoped(machine) struct machine *machine = publication->live ? machine_describe_briefly() : machine_describe();
    json_t *runtimes = json_object();
    for (enum program_kind kind = 0; kind < PROGRAM_KIND_COUNT; kind++) {
        const int64_t allowance_ms = machine->runtimes[kind].allowance_ms;
        if (!publication->live && publication->contest->settings->entries.kinds & 1U << kind)
            json_object_set_new(runtimes, program_kind_name(kind),
                                json_pack("{so so}", "version", json_text(machine->runtimes[kind].version),
                                          "allowance_ms", json_integer_if(allowance_ms >= 0, allowance_ms)));
    }
    const struct entry_rules *rules = &publication->contest->settings->entries;
    struct error checked_at_opening;
    /* Asking for the versions starts sandboxes, which the server must not. */
    json_t *languages =
        publication->live || rules->requires & PART_PROGRAM ? NULL : toolchains_describe(rules, &checked_at_opening);
    return json_pack("{so so si sI si so so*}", "cpu", json_text(machine->cpu), "system", json_text(machine->system),
                     "cores", machine->cores, "memory_bytes", (json_int_t)machine->memory_bytes, "nodes",
                     (int)g_hash_table_size(publication->nodes), "runtimes", runtimes, "languages", languages);
}

/* Null for a task whose rules are on the method page. */
static json_t *public_statement(const struct task *task, struct error *error)
{
    const char *path = task->statement_path;
    if (!path)
        return json_null();
    g_autoptr(GBytes) content = file_read(path, MOST_STATEMENT_BYTES, error);
    if (!content)
        return NULL;
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    const char *dot = strrchr(strrchr(path, '/'), '.');
    return json_pack("{so ss}", "extension", json_text(dot ? dot + 1 : ""), "base64", base64);
}

static json_t *public_task(const struct task *task)
{
    json_t *facts = json_pack("{so so sb}", "name", json_text(task->name), "objective", json_text(task->objective_name),
                              "more_is_better", task->more_is_better);
    task->add_site_facts(task, facts);
    return facts;
}

static json_t *public_limits(const struct limits *limits)
{
    return json_pack("{sI sI sI sI sI sI sb sb}", "cpu_ms", (json_int_t)limits->cpu_ms, "wall_ms",
                     (json_int_t)limits->wall_ms, "memory_bytes", (json_int_t)limits->memory_bytes, "output_bytes",
                     (json_int_t)limits->output_bytes, "threads", (json_int_t)limits->threads, "files",
                     (json_int_t)limits->files, "strict_exit", limits->strict_exit, "strict_format",
                     limits->strict_format);
}

static json_t *public_settings(const struct contest *contest)
{
    const struct settings *settings = contest->settings;
    json_t *prizes = json_array();
    for (guint i = 0; i < settings->prizes->len; i++)
        json_array_append_new(prizes, json_text(g_array_index(settings->prizes, struct setting_line, i).text));
    return json_pack("{so ss ss so so so so sI}", "title", json_text(settings->title), "language", settings->language,
                     "published", contest_time(contest, clock_unix_s()).text, "deadline",
                     json_text(settings->has_deadline ? moment_format(settings->deadline).text : NULL), "limits",
                     public_limits(&settings->limits), "formula", json_text(settings->formula.text), "prizes", prizes,
                     "consolation", (json_int_t)settings->consolation);
}

static json_t *gather(const struct publication *publication, struct error *error)
{
    struct contest *contest = publication->contest;
    g_autoptr(json_t) tests = json_array(), entries = json_array(), not_shown = json_object();
    g_autoptr(json_t) statement = public_statement(contest->task, error);
    scoped(present_commitment) struct present_commitment commitment = {0};
    if (!statement || !add_tests(publication, tests, error) || !add_entries(publication, entries, not_shown, error) ||
        (json_array_size(tests) && !publication->live && !contest_commitment(contest, &commitment, error)))
        return NULL;
    g_autoptr(json_t) withdrawn = json_array();
    g_autoptr(GArray) log = public_log(publication, 0, error);
    if (!log || (!publication->live && !add_withdrawn(publication, log, withdrawn, error)))
        return NULL;
    json_t *sponsor = publication->live ? contest_sponsor_anyway(contest) : contest_sponsor(contest, error);
    if (!sponsor)
        return NULL;
    json_t *about = public_settings(contest);
    json_object_update_new(about, public_awards(publication->standings));
    json_object_update_new(about, json_pack("{so so so}", "checker", secret(publication, commitment.checker.hex),
                                            "events", public_events(contest, log), "commitment_changes",
                                            public_commitment_changes(contest, &commitment)));
    json_object_update_new(
        about, json_pack("{sb so ss so so ss so sO}", "final", publication->final, "task", public_task(contest->task),
                         "commitment", commitment.hash.hex, "salt", secret(publication, contest->state.salt), "seed",
                         secret(publication, contest->state.seed), "solutions",
                         published_solutions_names[publication->final ? publication->solutions : SOLUTIONS_NONE],
                         "machine", public_machine(publication), "not_shown", not_shown));
    return json_pack("{si ss so sO sO sO sO so}", "format", SITE_FORMAT, "release", SHIFTJUDGE_VERSION, "contest",
                     about, "tests", tests, "entries", entries, "withdrawn", withdrawn, "statement", statement,
                     "sponsor", sponsor);
}

json_t *contest_public_results(struct contest *contest, enum published_solutions solutions, struct spool *spool,
                               struct error *error)
{
    scoped(transaction) struct transaction transaction = {0};
    state_clear(&contest->state);
    if (!transaction_begin_reading(&transaction, contest->db, error) ||
        !state_read(contest->db, &contest->state, error))
        return NULL;
    scoped(standings) struct standings *standings = contest_standings(contest, NULL, error);
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct publication publication = {contest, standings, solutions, contest->state.finalized_at != 0,
                                            nodes,   false,     spool};
    return standings ? gather(&publication, error) : NULL;
}

json_t *contest_public_live_results(struct contest *contest, const struct standings *standings, struct error *error)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_t *results =
        gather(&(struct publication){contest, standings, SOLUTIONS_NONE, false, nodes, true, NULL}, error);
    if (results)
        json_object_update_new(json_object_get(results, "contest"),
                               json_pack("{s[] si sb}", "prizes", "consolation", 0, "live", true));
    return results;
}
