#include "contest/entries/workbench/compare.h"

#include "base/files.h"
#include "base/messages.h"
#include "contest/entries/workbench/result_cache.h"
#include "contest/standings.h"
#include "judge/run/workers.h"

/* A version as the workers need it. Its number is its place, from 1. */
struct version {
    struct intake intake;
    struct entry entry; /* borrows from the intake */
    struct hash cache_key;
};

struct comparing {
    const struct compare_request *request;
    struct version_comparison *comparison;
    struct store store; /* in the scratch folder */
    GArray *versions;
};

static void version_clear(void *version)
{
    intake_clear(&((struct version *)version)->intake);
}

static bool refuse_version(const char *path, const struct intake *intake, const char *language, struct error *error)
{
    g_autofree char *problem = message_text(language, ((const struct finding *)intake->findings->pdata[0])->message);
    return error_refuse(error, "%s: %s; 'shiftjudge try' tells more", path, problem);
}

static bool take_version(const struct comparing *comparing, guint place, struct error *error)
{
    const struct entrant_rules *rules = &comparing->comparison->rules;
    struct version *version = &g_array_index(comparing->versions, struct version, place);
    const struct intake *intake = &version->intake;
    char *path = comparing->request->paths[place];
    unsigned unasked;
    if (!entrant_examine(rules, path, &version->intake, &unasked, error))
        return false;
    if (!intake->program_path)
        return refuse_version(path, intake, rules->settings->language, error);
    version->entry = (struct entry){.number = place + 1,
                                    .id = path,
                                    .program_path = intake->program_path,
                                    .program_kind = intake->program_kind,
                                    .run_command = intake->run_command};
    GBytes *files = intake->artefact ?: intake->bundle;
    return result_cache_key(rules, intake, &version->cache_key, error) &&
           store_put(&comparing->store, g_bytes_get_data(files, NULL), g_bytes_get_size(files),
                     &version->entry.run_hash, error);
}

static struct standings *unjudged_standings(const struct comparing *comparing)
{
    const struct version_comparison *comparison = comparing->comparison;
    struct scoring_rules rules = scoring_rules_of(comparison->rules.settings, comparison->rules.task);
    rules.prizes = 1;
    rules.consolation = 0;
    struct standings *standings = standings_new(&rules, comparison->tests->len, comparing->versions->len);
    for (size_t t = 0; t < standings->test_count; t++) {
        const struct test *test = g_array_index(comparison->tests, struct practice_test, t).facts;
        standings->tests[t] = standings_test_from(standings, test);
    }
    for (size_t v = 0; v < standings->entry_count; v++) {
        struct standings_entry *entry = &standings->entries[v];
        entry->number = (int64_t)v + 1;
        entry->id = entry->name = comparing->request->paths[v];
        entry->status = "judged";
        entry->counts = true;
    }
    return standings;
}

static struct standings_run *run_of(const struct comparing *comparing, const struct due_run *due_run)
{
    return &comparing->comparison->standings->entries[due_run->entry->number - 1].runs[due_run->test->id - 1];
}

static char *cache_path_of(const struct comparing *comparing, const struct due_run *due_run, struct error *error)
{
    return result_cache_path(&g_array_index(comparing->versions, struct version, due_run->entry->number - 1).cache_key,
                             &due_run->test->input_hash, error);
}

static bool store_file(const struct store *store, const char *path, struct hash *hash, struct error *error)
{
    scoped_fd int fd = file_open(path, error);
    return fd >= 0 && store_put_fd(store, fd, hash, error);
}

static bool add_due_runs(const struct comparing *comparing, const struct practice_test *test, GArray *due_runs,
                         struct error *error)
{
    const guint before = due_runs->len;
    for (guint v = 0; v < comparing->versions->len; v++) {
        const struct due_run due_run = {.entry = &g_array_index(comparing->versions, struct version, v).entry,
                                        .test = test->facts};
        g_autofree char *cached = cache_path_of(comparing, &due_run, error);
        if (!cached)
            return false;
        if (!comparing->request->again)
            result_cache_read(cached, comparing->comparison->standings, run_of(comparing, &due_run));
        if (!run_of(comparing, &due_run)->judged)
            g_array_append_val(due_runs, due_run);
    }
    return due_runs->len == before ||
           (store_file(&comparing->store, test->input_path, &test->facts->input_hash, error) &&
            (!test->answer_path ||
             store_file(&comparing->store, test->answer_path, &test->facts->solution_hash, error)));
}

static bool grant(void *context G_GNUC_UNUSED, const struct due_run *due_run G_GNUC_UNUSED, enum claim *claim,
                  struct error *error G_GNUC_UNUSED)
{
    *claim = CLAIM_GRANTED;
    return true;
}

/* A disturbed run serves this once, and is not kept. */
static bool record_attempt(const struct comparing *comparing, const struct due_run *due_run, const struct run *attempt,
                           struct error *error)
{
    const struct run_result *result = &attempt->result;
    struct standings_run *run = run_of(comparing, due_run);
    *run = (struct standings_run){.judged = true,
                                  .disturbed = result->disturbed,
                                  .verdict = result->verdict,
                                  .objective = result->objective,
                                  .objective_text =
                                      standings_keep(comparing->comparison->standings, result->objective_text),
                                  .cpu_ms = (int32_t)result->cpu_ms};
    g_autofree char *cached = cache_path_of(comparing, due_run, error);
    return cached && (run->disturbed || result_cache_write(cached, run, error));
}

static bool record(void *comparing, const GPtrArray *batch, struct error *error)
{
    for (guint i = 0; i < batch->len; i++) {
        const struct finished_run *finished = batch->pdata[i];
        for (guint a = 0; finished->attempts && a < finished->attempts->len; a++) {
            const struct run *attempt = &g_array_index(finished->attempts, struct run, a);
            if (attempt->counts && !record_attempt(comparing, finished->due_run, attempt, error))
                return false;
        }
    }
    return true;
}

static bool run_versions(struct comparing *comparing, struct error *error)
{
    struct version_comparison *comparison = comparing->comparison;
    g_autoptr(GArray) due_runs = g_array_new(false, false, sizeof(struct due_run));
    for (guint t = 0; t < comparison->tests->len; t++)
        if (!add_due_runs(comparing, &g_array_index(comparison->tests, struct practice_test, t), due_runs, error))
            return false;
    comparison->ran = due_runs->len;
    comparison->cached = (size_t)comparison->tests->len * comparing->versions->len - due_runs->len;
    const struct worker_config config = {.task = comparison->rules.task,
                                         .store = &comparing->store,
                                         .limits = comparison->rules.settings->limits,
                                         .node = "",
                                         .workers = comparing->request->jobs,
                                         .progress = comparing->request->progress};
    return workers_run(&config, due_runs,
                       &(struct worker_hooks){.context = comparing, .claim = grant, .finish = record}, error);
}

bool compare_versions(const struct compare_request *request, struct version_comparison *comparison, struct error *error)
{
    if (!entrant_rules_open(request->kit, &comparison->rules, error))
        return false;
    g_autoptr(GArray) versions =
        g_array_set_size(g_array_new(false, true, sizeof(struct version)), g_strv_length(request->paths));
    g_array_set_clear_func(versions, version_clear);
    struct comparing comparing = {request, comparison, {comparison->rules.scratch->path}, versions};
    for (guint v = 0; v < versions->len; v++)
        if (!take_version(&comparing, v, error))
            return false;
    comparison->tests = practice_seeded(&comparison->rules, request->seeds, request->progress, error);
    if (!comparison->tests)
        return false;
    comparison->standings = unjudged_standings(&comparing);
    if (!run_versions(&comparing, error) || !standings_score(comparison->standings, error))
        return false;
    comparison_sum_up(comparison);
    return true;
}

void version_comparison_clear(struct version_comparison *comparison)
{
    g_clear_pointer(&comparison->sizes, g_array_unref);
    g_clear_pointer(&comparison->families, g_array_unref);
    g_clear_pointer(&comparison->scores, g_array_unref);
    g_clear_pointer(&comparison->standings, standings_free);
    g_clear_pointer(&comparison->tests, g_array_unref);
    entrant_rules_clear(&comparison->rules);
}
