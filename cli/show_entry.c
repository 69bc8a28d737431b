#include "cli/print.h"
#include "cli/show.h"
#include "contest/entries/authors.h"
#include "contest/entries/summary.h"
#include "contest/standings.h"
#include "scoring/categories.h"
#include "scoring/points.h"
#include "scoring/totals.h"

static void print_facts(const GArray *facts)
{
    for (guint i = 0; i < facts->len; i++)
        show_fact(g_array_index(facts, struct fact, i).label, "%s", g_array_index(facts, struct fact, i).text);
}

static void add_run(struct table *table, const struct standings *standings, const struct standings_entry *entry,
                    size_t index)
{
    const struct standings_test *test = &standings->tests[index];
    const struct standings_run *run = &entry->runs[index];
    const bool scored = entry_is_scored(entry);
    g_autofree char *working = scored && run_is_solved(run) ? standings_working(standings, index, run) : NULL;
    g_autofree char *why =
        g_strconcat(working ?: "", working && run->message ? "; " : "", run->message ?: "", (char *)NULL);
    table_cell(table, "%s", test->name);
    table_cell(table, "%s%s",
               run->judged ? verdict_name(run->verdict)
               : scored    ? "pending"
                           : "not run",
               run->disturbed ? " (disturbed)" : "");
    table_cell(table, "%s", run->objective_text ?: show_count(run_is_solved(run) ? run->objective : NOT_KNOWN).text);
    table_cell(table, "%s", test->best_text ?: show_count(test->best).text);
    table_cell(table, "%s", show_count(test->lower_bound).text);
    table_cell(table, "%s", test->reference_text ?: show_count(test->reference).text);
    table_cell(table, "%s", run->judged ? scaled_format(run->cpu_ms, 3).text : "-");
    table_cell(table, "%g", test->weight);
    table_cell(table, "%s", scored && run->judged ? points_format(run->points, 6).text : "-");
    table_cell(table, "%s", why);
}

static void print_runs(const struct standings *standings, const struct standings_entry *entry)
{
    g_autofree char *objective = g_strdelimit(g_strdup(standings->rules.objective_name), "|", ' ');
    g_autofree char *headings = g_strdup_printf("test|verdict|>%s|>best|>%s|>reference|>CPU s|>weight|>points|why",
                                                objective, show_bound_name(standings));
    scoped(table) struct table *table = table_new(headings);
    for (size_t t = 0; t < standings->test_count; t++)
        add_run(table, standings, entry, t);
    putchar('\n');
    table_print(table);
}

static void print_total(const struct standings *standings, const struct standings_entry *entry)
{
    struct mean mean = {0};
    for (size_t t = 0; t < standings->test_count; t++)
        mean_add(&mean, entry->runs[t].points, weight_in_total(standings, t));
    putchar('\n');
    show_formula(standings);
    if (formula_adds(standings->formula))
        show_fact("weighted sum", "the sum of points × weight = %s", points_exact(entry->test_points).text);
    else
        show_fact("weighted mean", "(the sum of points × weight) ÷ (the sum of weights) = %.6Lf ÷ %.15g = %s",
                  (long double)mean.sum / MILLIONTHS / standings->weight_units,
                  (double)mean.weights / standings->weight_units, points_exact(entry->test_points).text);
    if (entry->adjustment)
        show_fact("from the jury", "%s", points_signed(entry->adjustment).text);
    for (int i = 0; i < standings->criteria.count; i++)
        show_fact("of which marks", "%s: %s", standings->criteria.list[i].name,
                  entry_has_mark(entry, i) ? points_exact(entry->marks[i]).text : "not marked yet");
    show_fact("total", "%s", points_exact(entry->points).text);
    if (formula_breaks_ties_by_time(standings->formula))
        show_fact("total time", "%s s, which breaks ties", scaled_format(entry->time_ms, 3).text);
}

static bool has_runs(const struct standings *standings, const struct standings_entry *entry)
{
    for (size_t t = 0; t < standings->test_count; t++)
        if (entry->runs[t].judged || entry_is_scored(entry))
            return true;
    return false;
}

bool show_entry(struct contest *contest, const struct standings *standings, const struct entry *entry,
                struct error *error)
{
    g_autoptr(GPtrArray) shared_contacts = contest_shared_contacts(contest, error);
    scoped(entry_summary) struct entry_summary summary = {0};
    if (!shared_contacts || !entry_summary_read(contest, entry, shared_contacts, &summary, error))
        return false;
    const struct standings_entry *standing = standings_find(standings, entry->number);
    if (contest_prize_text(contest, standing->prize))
        show_fact("prize", "%s", contest_prize_text(contest, standing->prize));
    g_autofree char *categories = entry_category_names(standings, standing);
    if (*categories)
        show_fact("categories", "%s", categories);
    print_facts(summary.contact);
    print_facts(summary.contents);
    print_facts(summary.concerns);
    print_facts(summary.history);
    if (summary.build_log && g_strcmp0(entry->build_status, "fails") == 0) {
        puts("\nBuild log");
        print_block(summary.build_log, 4);
    }
    if (!has_runs(standings, standing))
        return true;
    print_runs(standings, standing);
    if (entry_is_scored(standing))
        print_total(standings, standing);
    return true;
}
