#include "contest/standings.h"

#include "base/messages.h"
#include "base/units.h"
#include "contest/awards.h"
#include "contest/contest.h"
#include "contest/settings_sync.h"
#include "db/entries.h"
#include "db/findings.h"
#include "db/log.h"
#include "db/run_details.h"
#include "db/standings.h"
#include "db/tests.h"
#include "scoring/formula.h"

#include <inttypes.h>

struct loading {
    struct standings *standings;
    struct db *db;
    enum test_role role;
    GHashTable *entries;                    /* by number, until scoring sorts them */
    GHashTable *tests;                      /* by id */
    const struct standings_test *last_test; /* the last that was looked up, since runs come test by test */
    struct details_reader *details;         /* NULL unless they are wanted */
};

static void loading_clear(struct loading *loading)
{
    g_clear_pointer(&loading->standings, standings_free);
    g_clear_pointer(&loading->entries, g_hash_table_unref);
    g_clear_pointer(&loading->tests, g_hash_table_unref);
    g_clear_pointer(&loading->details, details_reader_free);
}
SCOPED_VALUE(loading, loading_clear)

struct standings_test standings_test_from(struct standings *standings, const struct test *test)
{
    return (struct standings_test){.id = test->id,
                                   .name = standings_keep(standings, test->name),
                                   .weight = decimal_round(test->weight), /* as a site has it */
                                   .lower_bound = test->bound,
                                   .reference = test->reference,
                                   .reference_text = standings_keep(standings, test->reference_text)};
}

struct standings_run standings_run_from(const struct counted_run *counted)
{
    return (struct standings_run){.judged = true,
                                  .verdict = counted->verdict,
                                  .id = counted->id,
                                  .objective = counted->objective,
                                  .cpu_ms = (int32_t)counted->cpu_ms};
}

static void add_tests(struct loading *loading, const GPtrArray *tests)
{
    loading->tests = g_hash_table_new(NULL, NULL);
    for (guint t = 0; t < tests->len; t++) {
        const struct test *test = tests->pdata[t];
        struct standings_test *added = &loading->standings->tests[t];
        *added = standings_test_from(loading->standings, test);
        g_hash_table_insert(loading->tests, GSIZE_TO_POINTER(added->id), added);
    }
}

static void add_entries(struct loading *loading, const GPtrArray *entries, const char *language)
{
    loading->entries = g_hash_table_new(NULL, NULL);
    for (guint e = 0; e < entries->len; e++) {
        const struct entry *entry = entries->pdata[e];
        g_autofree char *nameless =
            entry->name ? NULL : message_say(language, "default.name", "number", json_integer(entry->number));
        struct standings_entry *added = &loading->standings->entries[e];
        added->number = entry->number;
        added->author = entry->author;
        added->id = standings_keep(loading->standings, entry->id);
        added->name = standings_keep(loading->standings, entry->name ?: nameless);
        added->nameless = !entry->name;
        added->language = entry->language ? standings_keep(loading->standings, entry->language) : NULL;
        added->counts = entry->status == ENTRY_COUNTED;
        added->exhibition = entry->status == ENTRY_EXHIBITION;
        added->status = added->counts ? "judged" : entry_status_name(entry->status);
        added->received_at = entry->received_at;
        g_hash_table_insert(loading->entries, GSIZE_TO_POINTER(added->number), added);
    }
}

static bool load_lists(struct loading *loading, const struct contest *contest, struct error *error)
{
    g_autoptr(GPtrArray) tests = tests_list(contest->db, loading->role, error);
    g_autoptr(GPtrArray) entries = tests ? entries_list_brief(contest->db, error) : NULL;
    if (!entries)
        return false;
    const struct scoring_rules rules = contest_scoring_rules(contest);
    loading->standings = standings_new(&rules, tests->len, entries->len);
    loading->standings->final = contest->state.finalized_at != 0;
    add_tests(loading, tests);
    add_entries(loading, entries, contest->settings->language);
    return true;
}

static bool load_adjustments(struct loading *loading, struct error *error)
{
    g_autoptr(GArray) log = log_list(loading->db, 0, error);
    for (guint i = 0; log && i < log->len; i++) {
        const struct log_item *item = &g_array_index(log, struct log_item, i);
        struct standings_entry *entry = g_hash_table_lookup(loading->entries, GSIZE_TO_POINTER(item->entry));
        if (entry && item->action == LOG_ADJUST)
            entry->adjustment += item->micropoints;
    }
    return log != NULL;
}

static bool load_problems_of(struct standings_entry *entry, struct db *db, struct error *error)
{
    g_autoptr(GArray) findings = stored_findings_list(db, entry->number, error);
    entry->problems = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; findings && i < findings->len; i++) {
        const struct stored_finding *finding = &g_array_index(findings, struct stored_finding, i);
        if (finding->is_problem)
            g_ptr_array_add(entry->problems, message_text(ENGLISH, finding->message));
    }
    return findings != NULL;
}

static bool load_problems(struct standings *standings, struct db *db, struct error *error)
{
    for (size_t e = 0; e < standings->entry_count; e++)
        if (!entry_is_scored(&standings->entries[e]) && !load_problems_of(&standings->entries[e], db, error))
            return false;
    return true;
}

/* NULL for a run on a sample or on a retired test. */
static struct standings_run *find_run(struct loading *loading, int64_t number, int64_t test_id)
{
    if (!loading->last_test || loading->last_test->id != test_id)
        loading->last_test = g_hash_table_lookup(loading->tests, GSIZE_TO_POINTER(test_id));
    const struct standings_entry *entry = g_hash_table_lookup(loading->entries, GSIZE_TO_POINTER(number));
    return entry && loading->last_test ? &entry->runs[loading->last_test - loading->standings->tests] : NULL;
}

static void add_run(void *loading, const struct counted_run *counted)
{
    struct standings_run *run = find_run(loading, counted->entry, counted->test);
    if (run)
        *run = standings_run_from(counted);
}

static void add_rare_facts(void *context, const struct rare_run *rare)
{
    struct loading *loading = context;
    struct standings_run *run = find_run(loading, rare->entry, rare->test);
    if (!run || run->id != rare->id)
        return;
    if (rare->disturbed)
        run->disturbed = true;
    else
        run->objective_text = standings_keep(loading->standings, rare->objective_text);
}

static bool load_runs(struct loading *loading, struct error *error)
{
    return counted_runs_visit(loading->db, loading->role, add_run, loading, error) &&
           rare_runs_visit(loading->db, add_rare_facts, loading, error);
}

static bool load_details(const struct loading *loading, struct error *error)
{
    if (!details_reader_finish(loading->details, error))
        return false;
    struct standings *standings = loading->standings;
    for (size_t e = 0; e < standings->entry_count; e++)
        for (size_t t = 0; t < standings->test_count; t++) {
            struct standings_run *run = &standings->entries[e].runs[t];
            const struct run_details *details = run->judged ? details_reader_find(loading->details, run->id) : NULL;
            if (!details)
                continue;
            run->wall_ms = (int32_t)details->wall_ms;
            run->memory_kib = (int32_t)details->memory_kib;
            run->message = standings_keep(standings, details->message);
        }
    return true;
}

static bool blame_settings(const struct contest *contest, struct error *error)
{
    g_autofree char *path = contest_path(contest, "contest.ini");
    const int line = contest->settings->formula.line;
    return line ? error_wrap(error, "%s:%d", path, line) : false;
}

static bool score(struct standings *standings, const struct contest *contest, const char *formula, struct error *error)
{
    standings->rules.formula = standings_keep(standings, formula ?: standings->rules.formula);
    return standings_score(standings, error) || (!formula && blame_settings(contest, error));
}

static struct standings *work_out(struct contest *contest, enum test_role role, const char *formula, bool with_details,
                                  struct error *error)
{
    scoped(loading) struct loading loading = {.db = contest->db, .role = role};
    scoped(transaction) struct transaction snapshot = {0};
    if (!transaction_begin_reading(&snapshot, contest->db, error) || !state_read(contest->db, &contest->state, error) ||
        !settings_require_in_force(contest, error) ||
        (with_details && !(loading.details = details_reader_start(contest->db, error))) ||
        !load_lists(&loading, contest, error) || !load_adjustments(&loading, error) ||
        !contest_load_marks(contest, loading.standings, error) ||
        !contest_load_categories(contest, loading.standings, error) ||
        !load_problems(loading.standings, contest->db, error) || !load_runs(&loading, error) ||
        !score(loading.standings, contest, formula, error) || (with_details && !load_details(&loading, error)))
        return NULL;
    struct standings *standings = loading.standings;
    for (size_t e = 0; e < standings->ranked_count; e++)
        if (standings->entries[e].pending || standings->test_count == 0)
            standings->entries[e].status = "pending";
    loading.standings->final = loading.standings->final && !formula;
    return g_steal_pointer(&loading.standings);
}

struct standings *contest_standings(struct contest *contest, const char *formula, struct error *error)
{
    return work_out(contest, TEST_SECRET, formula, true, error);
}

struct standings *contest_standings_brief(struct contest *contest, const char *formula, struct error *error)
{
    return work_out(contest, TEST_SECRET, formula, false, error);
}

struct standings *contest_withdrawn_runs(struct contest *contest, struct error *error)
{
    return work_out(contest, TEST_WITHDRAWN, "1", true, error);
}

struct scoring_rules scoring_rules_of(const struct settings *settings, const struct task *task)
{
    return (struct scoring_rules){.formula = settings->formula.text,
                                  .objective_name = task->objective_name,
                                  .more_is_better = task->more_is_better,
                                  .time_limit_ms = settings->limits.cpu_ms,
                                  .prizes = (int)settings->prizes->len,
                                  .consolation = (int)settings->consolation};
}

struct scoring_rules contest_scoring_rules(const struct contest *contest)
{
    return scoring_rules_of(contest->settings, contest->task);
}

bool contest_check_formula(const struct contest *contest, struct error *error)
{
    const struct scoring_rules rules = contest_scoring_rules(contest);
    scoped(formula) struct formula *formula = formula_compile(&rules, error);
    return formula || blame_settings(contest, error);
}

const char *contest_prize_text(const struct contest *contest, int prize)
{
    const GArray *prizes = contest->settings->prizes;
    return prize > 0 && (guint)prize <= prizes->len ? g_array_index(prizes, struct setting_line, prize - 1).text : NULL;
}
