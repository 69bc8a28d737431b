/* From the raw results to all that is derived from them. */
#include "scoring/site/site.h"

#include "base/objective.h"
#include "base/text.h"
#include "scoring/categories.h"
#include "scoring/formula.h"
#include "scoring/points.h"
#include "scoring/site/awards.h"
#include "scoring/site/fields.h"
#include "scoring/site/runs.h"

#include <string.h>

/* Far beyond any contest, and small enough that no sum overflows. */
enum {
    MOST_RUNS = 50000000,
    MOST_AMOUNT = 1000000000
};

enum {
    USUAL_DECIMALS = 2,
    MOST_DECIMALS = 6
};

static bool check_form(json_t *value, const char *place, struct error *error, const char *format, ...)
{
    json_error_t why;
    va_list arguments;
    va_start(arguments, format);
    const bool good = json_vunpack_ex(value, &why, JSON_VALIDATE_ONLY, format, arguments) == 0;
    va_end(arguments);
    return good || error_set(error, "%s is not in the site's format: %s", place, why.text);
}

static bool check_range(const json_t *object, const char *key, double least, struct error *error)
{
    const double value = json_number_value(json_object_get(object, key));
    return (value >= least && value <= MOST_AMOUNT) || error_set(error, "\"%s\" cannot be %g", key, value);
}

static bool check_contest(json_t *results, struct error *error)
{
    if (integer_at(results, "format") != SITE_FORMAT)
        return error_set(error, "the results are not in format %d; a newer shiftjudge may read them", SITE_FORMAT);
    json_t *contest = json_object_get(results, "contest");
    const size_t runs =
        json_array_size(json_object_get(results, "tests")) * json_array_size(json_object_get(results, "entries"));
    return check_form(results, "the top level", error, "{s{} s[] s[]}", "contest", "tests", "entries") &&
           check_form(contest, "\"contest\"", error, "{ss ss sb ss s[] sI s{ss sb sb} s{sI sI sI sI sI sI sb sb}}",
                      "title", "language", "final", "formula", "prizes", "consolation", "task", "objective",
                      "more_is_better", "built_in", "limits", "cpu_ms", "wall_ms", "memory_bytes", "output_bytes",
                      "threads", "files", "strict_exit", "strict_format") &&
           check_range(contest, "consolation", 0, error) &&
           (runs <= MOST_RUNS || error_set(error, "a site holds at most %d runs", MOST_RUNS));
}

struct limits site_results_limits(const json_t *results)
{
    const json_t *limits = json_object_get(json_object_get(results, "contest"), "limits");
    return (struct limits){
        .cpu_ms = integer_at(limits, "cpu_ms"),
        .wall_ms = integer_at(limits, "wall_ms"),
        .memory_bytes = integer_at(limits, "memory_bytes"),
        .output_bytes = integer_at(limits, "output_bytes"),
        .threads = integer_at(limits, "threads"),
        .files = integer_at(limits, "files"),
        .strict_exit = flag_at(limits, "strict_exit"),
        .strict_format = flag_at(limits, "strict_format"),
    };
}

/* The pages show the text in the number's place, so it must be that number. */
static bool read_objective_text(const json_t *raw, const char *key, double objective, const char **text,
                                struct error *error)
{
    const json_t *given = json_object_get(raw, key);
    double value;
    *text = json_string_value(given);
    return !given || (*text && objective_parse(*text, &value, error) && value == objective) ||
           error_set(error, "\"%s\" is not the number that it stands for", key);
}

static bool read_test(json_t *raw, struct standings_test *test, struct error *error)
{
    test->name = text_at(raw, "name");
    test->weight = decimal_round(json_number_value(json_object_get(raw, "weight"))); /* as it is committed */
    test->lower_bound = objective_at(raw, "lower_bound");
    test->reference = objective_at(raw, "reference");
    return check_form(raw, "a test", error, "{ss sF so so}", "name", "weight", "lower_bound", "reference") &&
           check_range(raw, "weight", 0, error) &&
           read_objective_text(raw, "reference_text", test->reference, &test->reference_text, error);
}

static bool read_run(json_t *raw, const char *test, struct standings_run *run, struct error *error)
{
    if (strcmp(text_at(raw, "test"), test) != 0)
        return error_set(error, "the run is missing, or out of order");
    if (!check_form(raw, "the run", error, "{so so sI sI sI}", "verdict", "objective", "cpu_ms", "wall_ms",
                    "memory_kib") ||
        !check_range(raw, "cpu_ms", 0, error))
        return false;
    run->judged = !json_is_null(json_object_get(raw, "verdict"));
    enum verdict verdict = run->verdict;
    if (run->judged && !verdict_parse(text_at(raw, "verdict"), &verdict))
        return error_set(error, "\"%s\" is not a verdict", text_at(raw, "verdict"));
    run->verdict = verdict;
    run->objective = objective_at(raw, "objective");
    if (!read_objective_text(raw, "objective_text", run->objective, &run->objective_text, error))
        return false;
    run->cpu_ms = integer_at(raw, "cpu_ms");
    return run_is_solved(run) == json_is_number(json_object_get(raw, "objective")) ||
           error_set(error, "a run has an objective if it is solved, and not otherwise");
}

static bool read_entry(json_t *raw, struct standings *standings, struct standings_entry *entry, struct error *error)
{
    g_autoptr(json_t) runs = site_runs(raw), form = json_copy(raw);
    json_object_set(form, "runs", runs);
    if (!check_form(form, "it", error, "{sI ss ss s[] s[]}", "number", "name", "status", "adjustments", "runs") ||
        !check_range(raw, "number", 0, error))
        return false;
    entry->number = integer_at(raw, "number");
    entry->status = text_at(raw, "status");
    entry->exhibition = strcmp(entry->status, "exhibition") == 0;
    entry->counts = !entry->exhibition;
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(raw, "adjustments"), i, item)
    {
        if (!check_form(item, "an adjustment", error, "{sF ss}", "points", "reason") ||
            !check_range(item, "points", -MOST_AMOUNT, error))
            return false;
        entry->adjustment = CLAMP(entry->adjustment + points_at(item, "points"), INT64_MIN / 4, INT64_MAX / 4);
    }
    for (i = 0; i < standings->test_count; i++) {
        struct standings_run *run = &entry->runs[i];
        if (!read_run(json_array_get(runs, i), standings->tests[i].name, run, error))
            return error_wrap(error, "test %s", standings->tests[i].name);
        run->objective_text = standings_keep(standings, run->objective_text); /* spooled runs do not last */
    }
    return json_array_size(runs) == standings->test_count || error_set(error, "it has more runs than there are tests");
}

/* The standings borrow the results' strings. `by_number` receives each entry's object. */
static struct standings *read_standings(const json_t *results, GHashTable *by_number, struct error *error)
{
    const json_t *contest = json_object_get(results, "contest"), *task = json_object_get(contest, "task");
    const json_t *tests = json_object_get(results, "tests"), *entries = json_object_get(results, "entries");
    const struct scoring_rules rules = {
        .formula = text_at(contest, "formula"),
        .objective_name = text_at(task, "objective"),
        .more_is_better = flag_at(task, "more_is_better"),
        .time_limit_ms = site_results_limits(results).cpu_ms,
        .prizes = (int)json_array_size(json_object_get(contest, "prizes")),
        .consolation = (int)integer_at(contest, "consolation"),
    };
    scoped(standings) struct standings *standings =
        standings_new(&rules, json_array_size(tests), json_array_size(entries));
    for (size_t i = 0; i < standings->test_count; i++)
        if (!read_test(json_array_get(tests, i), &standings->tests[i], error))
            return NULL;
    for (size_t i = 0; i < standings->entry_count; i++) {
        json_t *raw = json_array_get(entries, i);
        const int64_t number = integer_at(raw, "number");
        const bool is_new = g_hash_table_insert(by_number, GSIZE_TO_POINTER(number), raw);
        if (!read_entry(raw, standings, &standings->entries[i], error) ||
            !(is_new || error_set(error, "it is listed twice"))) {
            error_wrap(error, "entry %lld", (long long)number);
            return NULL;
        }
    }
    return site_read_awards(results, standings, error) ? g_steal_pointer(&standings) : NULL;
}

/* In the 15 digits that will be read back, for an audit to compare. Most numbers have no more. */
static json_t *json_scaled(double units, double scale)
{
    return json_real(fabs(units) < 1e15 ? units / scale : decimal_round(units / scale));
}

static json_t *json_points(int64_t millionths)
{
    return json_scaled((double)millionths, MILLIONTHS);
}

static double above_zero(double objective)
{
    return objective > 0 ? objective : 1;
}

/* The two figures of the plot, over the solved tests. The geometric mean keeps one small board from ruling it. */
static void derive_means(json_t *object, const struct standings *standings, const struct standings_entry *entry)
{
    int64_t cpu_ms = 0;
    double logarithms = 0;
    for (size_t i = 0; i < standings->test_count; i++) {
        if (!run_is_solved(&entry->runs[i]))
            continue;
        cpu_ms += entry->runs[i].cpu_ms;
        if (standings->tests[i].solved)
            logarithms += log(above_zero(entry->runs[i].objective) / above_zero(standings->tests[i].best));
    }
    const int solved = MAX(entry->solved, 1);
    json_object_set_new(object, "mean_cpu_ms", json_integer_if(entry->solved, (cpu_ms + solved / 2) / solved));
    json_object_set_new(object, "mean_ratio",
                        entry->solved ? json_scaled(round(exp(logarithms / solved) * 1000), 1000) : json_null());
}

/* Whether another entry has the same points and another rank. */
static bool placed_by_time(const struct standings *standings, const struct standings_entry *entry)
{
    if (!entry->rank)
        return false;
    const struct standings_entry *first = &standings->entries[entry->rank - 1], *next = entry;
    const struct standings_entry *end = standings->entries + standings->ranked_count;
    while (next < end && next->rank == entry->rank)
        next++;
    return (entry->rank > 1 && first[-1].points == entry->points) || (next < end && next->points == entry->points);
}

static void derive_entry(json_t *object, const struct standings *standings, const struct standings_entry *entry)
{
    g_autoptr(json_t) runs = site_runs(object);
    for (size_t i = 0; i < standings->test_count; i++) {
        const struct standings_run *run = &entry->runs[i];
        json_t *raw = json_array_get(runs, i);
        g_autofree char *working = run_is_solved(run) ? standings_working(standings, i, run) : NULL;
        json_object_set_new(raw, "points", json_points(run->points));
        json_object_set_new(raw, "working", json_text(working));
    }
    site_runs_put(object, runs);
    if (entry->counts)
        json_object_set_new(object, "status", json_string(entry->pending ? "pending" : "judged"));
    json_object_set_new(object, "rank", json_integer_if(entry->rank, entry->rank));
    json_object_set_new(object, "prize", json_integer_if(entry->prize, entry->prize));
    json_object_set_new(object, "prize_tied", json_boolean(entry->prize_tied));
    json_object_set_new(object, "points", json_points(entry->points));
    json_object_set_new(object, "test_points", json_points(entry->test_points));
    json_object_set_new(object, "solved", json_integer(entry->solved));
    json_object_set_new(object, "time_ms", json_integer(entry->time_ms));
    json_object_set_new(object, "placed_by_time", json_boolean(placed_by_time(standings, entry)));
    derive_means(object, standings, entry);
}

/* As many as it takes to show why one entry won a better prize than the next. */
static int choose_decimals(const struct standings *standings)
{
    int decimals = USUAL_DECIMALS;
    for (size_t i = 1; i < standings->ranked_count; i++) {
        const struct standings_entry *above = &standings->entries[i - 1], *below = &standings->entries[i];
        while (above->points != below->points && above->prize != below->prize && decimals < MOST_DECIMALS &&
               !strcmp(points_format(above->points, decimals).text, points_format(below->points, decimals).text))
            decimals++;
    }
    for (int c = 0; !standings->category && c < standings->categories.count; c++) {
        scoped(standings) struct standings *part = standings_of_category(standings, c);
        const int needed = choose_decimals(part);
        decimals = MAX(decimals, needed);
    }
    return decimals;
}

/* Each variable that the formula uses. It may call `moves` by the task's own name for its objective. */
static json_t *formula_variables(const struct standings *standings)
{
    g_autofree char *formula = g_ascii_strdown(formula_text(standings->formula), -1);
    g_autofree char *objective = g_ascii_strdown(standings->rules.objective_name, -1);
    g_strcanon(objective, G_CSET_a_2_z G_CSET_DIGITS, '_');
    g_auto(GStrv) names = g_strsplit(g_strcanon(formula, G_CSET_a_2_z G_CSET_DIGITS "_", ' '), " ", -1);
    json_t *list = json_array();
    for (int i = 0; names[i]; i++)
        if (formula_has_variable(standings->formula, names[i]) && text_index(names[i], (const char *const *)names) == i)
            json_array_append_new(list, json_pack("{ss ss}", "name", names[i], "means",
                                                  strcmp(names[i], objective) ? names[i] : "moves"));
    return list;
}

static void derive_contest(json_t *contest, const json_t *entries, const struct standings *standings)
{
    size_t adjustments = 0;
    for (size_t i = 0; i < json_array_size(entries); i++)
        adjustments += json_array_size(json_object_get(json_array_get(entries, i), "adjustments"));
    json_object_set_new(contest, "formula_text", json_text(formula_text(standings->formula)));
    json_object_set_new(contest, "time_breaks_ties", json_boolean(formula_breaks_ties_by_time(standings->formula)));
    json_object_set_new(contest, "points_add_up", json_boolean(formula_adds(standings->formula)));
    json_object_set_new(contest, "pending_runs", json_integer(standings->pending_runs));
    json_object_set_new(contest, "formula_variables", formula_variables(standings));
    json_object_set_new(contest, "ranked_count", json_integer(standings->ranked_count));
    json_object_set_new(contest, "adjustment_count", json_integer(adjustments));
    json_object_set_new(contest, "points_decimals", json_integer(choose_decimals(standings)));
}

/* When it fails, `*well_formed` tells whether the formula is to blame. */
static bool complete(json_t *results, bool *well_formed, struct error *error)
{
    *well_formed = false;
    if (!check_contest(results, error))
        return false;
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    scoped(standings) struct standings *standings = read_standings(results, by_number, error);
    *well_formed = standings != NULL;
    if (!standings || !standings_score(standings, error))
        return false;

    json_t *contest = json_object_get(results, "contest");
    derive_contest(contest, json_object_get(results, "entries"), standings);
    for (size_t i = 0; i < standings->test_count; i++) {
        json_t *object = json_array_get(json_object_get(results, "tests"), i);
        json_object_set_new(object, "best", json_objective_if(standings->tests[i].solved, standings->tests[i].best));
        json_object_del(object, "best_text");
        if (standings->tests[i].best_text)
            json_object_set_new(object, "best_text", json_string(standings->tests[i].best_text));
        json_object_set_new(object, "solved", json_integer(standings->tests[i].solved));
    }
    json_t *ordered = json_array();
    for (size_t i = 0; i < standings->entry_count; i++) {
        json_t *object = g_hash_table_lookup(by_number, GSIZE_TO_POINTER(standings->entries[i].number));
        derive_entry(object, standings, &standings->entries[i]);
        const json_t *award = json_array_get(json_object_get(contest, "prizes"), standings->entries[i].prize - 1);
        json_object_set_new(object, "award", json_text(json_string_value(award)));
        json_array_append(ordered, object);
    }
    json_object_set_new(results, "entries", ordered);
    site_derive_awards(results, standings);
    return true;
}

static bool check_changes(json_t *results, struct error *error)
{
    if (!check_form(results, "the top level", error, "{s?[] s{s?[] s?[]}}", "withdrawn", "contest", "events",
                    "commitment_changes"))
        return false;
    size_t i;
    json_t *test;
    json_array_foreach(json_object_get(results, "withdrawn"), i, test)
    {
        if (!check_form(test, "a withdrawn test", error, "{ss s{}}", "reason", "runs"))
            return false;
        if (!*text_at(test, "reason"))
            return error_set(error, "test %s is withdrawn without a reason", text_at(test, "name"));
    }
    return true;
}

bool site_results_complete(json_t *results, struct error *error)
{
    bool well_formed;
    if (!complete(results, &well_formed, error) || !check_changes(results, error))
        return false;
    json_object_set_new(results, "with_withdrawn", json_null());
    if (!json_array_size(json_object_get(results, "withdrawn")))
        return true;
    /* A test may have been withdrawn because the formula fails on it. There are no standings with it then. */
    g_autoptr(json_t) whole = site_results_with_withdrawn(results);
    if (complete(whole, &well_formed, error))
        site_derive_withdrawn(results, whole);
    return well_formed || error_wrap(error, "with the withdrawn tests");
}
