#include "base/objective.h"
#include "cli/command.h"
#include "cli/print.h"
#include "contest/entries/workbench/compare.h"
#include "scoring/points.h"

enum {
    SURE_CHANCE = MILLIONTHS / 100 * CONFIDENCE_PERCENT,
    FEW_TESTS = 10
};

static const struct version_score *score_at(const struct version_comparison *comparison, guint place)
{
    return &g_array_index(comparison->scores, struct version_score, place);
}

static const struct practice_test *worst_test(const struct version_comparison *comparison,
                                              const struct version_score *score, guint place)
{
    return place < MIN(comparison->tests->len, COMPARE_WORST)
               ? &g_array_index(comparison->tests, struct practice_test, score->worst[place])
               : NULL;
}

static void print_totals(const struct version_comparison *comparison)
{
    scoped(table) struct table *table = table_new(">#|program|>points|>solved|>wins|>losses|>chance to be best");
    for (guint v = 0; v < comparison->scores->len; v++) {
        const struct version_score *score = score_at(comparison, v);
        table_cell(table, "%u", v + 1);
        table_cell(table, "%s", score->standing->name);
        table_cell(table, "%s", points_format(score->standing->points, 2).text);
        table_cell(table, "%d of %u", score->standing->solved, comparison->tests->len);
        table_cell(table, "%d", score->wins);
        table_cell(table, "%d", score->losses);
        table_cell(table, "%s", chance_format(score->chance).text);
    }
    table_print(table);
}

static void print_verdict(const struct version_comparison *comparison)
{
    const struct standings_entry *first = comparison->standings->entries, *second = first + 1;
    const int64_t chance = score_at(comparison, first->number - 1)->chance;
    if (first->points == second->points)
        print_line("%s and %s have the same points.", first->name, second->name);
    else
        print_line("%s leads %s by %s points. %s", first->name, second->name,
                   points_format(first->points - second->points, 2).text,
                   comparison->tests->len < FEW_TESTS ? "These tests are too few to be sure of it."
                   : chance >= SURE_CHANCE            ? "That would very likely hold on other tests."
                                                      : "That could be chance; more --seeds would tell.");
}

static void print_groups(const struct version_comparison *comparison, const char *heading, const GArray *groups)
{
    if (groups->len < 2)
        return;
    g_autoptr(GString) headings = g_string_new(heading);
    g_string_append(headings, "|>tests");
    for (guint v = 0; v < comparison->scores->len; v++)
        g_string_append_printf(headings, "|>#%u", v + 1);
    scoped(table) struct table *table = table_new(g_string_append(headings, "|better")->str);
    for (guint g = 0; g < groups->len; g++) {
        const struct test_group *group = &g_array_index(groups, struct test_group, g);
        table_cell(table, "%s", group->name);
        table_cell(table, "%d", group->tests);
        for (guint v = 0; v < comparison->scores->len; v++)
            table_cell(table, "%s", points_format(group->points[v], 2).text);
        table_cell(table, "%s", group->best < 0 ? "" : score_at(comparison, group->best)->standing->name);
    }
    putchar('\n');
    table_print(table);
}

static void print_worst(const struct version_comparison *comparison, const struct version_score *score)
{
    g_autofree char *headings =
        g_strdup_printf("test|>points|>%s|>best|>reference|input", comparison->rules.task->objective_name);
    scoped(table) struct table *table = table_new(headings);
    const struct practice_test *test;
    for (guint i = 0; (test = worst_test(comparison, score, i)); i++) {
        const struct standings_run *run = &score->standing->runs[score->worst[i]];
        const struct standings_test *facts = &comparison->standings->tests[score->worst[i]];
        table_cell(table, "%s", test->facts->name);
        table_cell(table, "%s", points_format(run->points, 2).text);
        table_cell(table, "%s",
                   run_is_solved(run) ? objective_format_or(run->objective_text, run->objective)
                                      : verdict_name(run->verdict));
        table_cell(table, "%s", facts->solved ? objective_format_or(facts->best_text, facts->best) : "-");
        table_cell(table, "%s",
                   facts->reference == NOT_KNOWN ? "-" : objective_format_or(facts->reference_text, facts->reference));
        table_cell(table, "%s", test->command ?: test->input_path);
    }
    putchar('\n');
    print_line("The worst tests of %s:", score->standing->name);
    table_print(table);
}

static void print_as_tables(const struct version_comparison *comparison)
{
    print_totals(comparison);
    if (comparison->scores->len > 1) {
        putchar('\n');
        print_verdict(comparison);
        print_groups(comparison, "family", comparison->families);
        print_groups(comparison, "size", comparison->sizes);
    }
    for (guint v = 0; v < comparison->scores->len; v++)
        print_worst(comparison, score_at(comparison, v));
}

static json_t *points_json(int64_t millionths)
{
    return json_real((double)millionths / MILLIONTHS);
}

static json_t *groups_json(const struct version_comparison *comparison, const GArray *groups)
{
    json_t *list = json_array();
    for (guint g = 0; g < groups->len; g++) {
        const struct test_group *group = &g_array_index(groups, struct test_group, g);
        json_t *points = json_array();
        for (guint v = 0; v < comparison->scores->len; v++)
            json_array_append_new(points, points_json(group->points[v]));
        json_array_append_new(
            list, json_pack("{so si so}", "name", json_text(group->name), "tests", group->tests, "points", points));
    }
    return list;
}

static json_t *program_json(const struct version_comparison *comparison, const struct version_score *score)
{
    json_t *worst = json_array();
    const struct practice_test *test;
    for (guint i = 0; (test = worst_test(comparison, score, i)); i++) {
        const struct standings_run *run = &score->standing->runs[score->worst[i]];
        json_array_append_new(worst, json_pack("{so ss so so so}", "test", json_text(test->facts->name), "verdict",
                                               verdict_name(run->verdict), "moves",
                                               json_objective_if(run_is_solved(run), run->objective), "points",
                                               points_json(run->points), "command", json_text(test->command)));
    }
    return json_pack("{so so si si si so so}", "name", json_text(score->standing->name), "points",
                     points_json(score->standing->points), "solved", score->standing->solved, "wins", score->wins,
                     "losses", score->losses, "chance", points_json(score->chance), "worst", worst);
}

static void print_as_json(const struct version_comparison *comparison)
{
    json_t *programs = json_array();
    for (guint v = 0; v < comparison->scores->len; v++)
        json_array_append_new(programs, program_json(comparison, score_at(comparison, v)));
    g_autoptr(json_t) document =
        json_pack("{so si sI sI so so}", "programs", programs, "tests", comparison->tests->len, "ran",
                  (json_int_t)comparison->ran, "cached", (json_int_t)comparison->cached, "families",
                  groups_json(comparison, comparison->families), "sizes", groups_json(comparison, comparison->sizes));
    print_json(document);
}

static enum status run(const struct invocation *invocation, struct error *error)
{
    int64_t seeds = COMPARE_USUAL_SEEDS, jobs = 0;
    if (!option_integer(invocation, "seeds", 1, COMPARE_MOST_SEEDS, &seeds, error) ||
        !option_integer(invocation, "jobs", 1, 1024, &jobs, error))
        return STATUS_FAILED;
    const struct compare_request request = {
        invocation->operands, option_kit(invocation), (int)seeds, (int)jobs, option_given(invocation, "again"),
        invocation->progress};
    scoped(version_comparison) struct version_comparison comparison = {0};
    if (!compare_versions(&request, &comparison, error))
        return STATUS_FAILED;
    if (comparison.cached)
        print_remark("%zu of the %zu runs come from earlier comparisons; --again runs them anew", comparison.cached,
                     comparison.cached + comparison.ran);
    if (comparison.standings->disturbed_runs)
        print_remark("the machine was busy during %zu of the runs; the same command runs those again",
                     comparison.standings->disturbed_runs);
    (g_str_equal(option_text(invocation, "format", "table"), "json") ? print_as_json : print_as_tables)(&comparison);
    return STATUS_DONE;
}

const struct command command_compare = {
    .name = "compare",
    .group = GROUP_ENTRANTS,
    .order = 20,
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = 50,
    .summary = "run versions of a program side by side",
    .details =
        "Each PATH is a source file, a program, a folder or a ZIP. They run on seeded tests of the announced families "
        "and sizes, under the contest's limits and formula. It needs no contest.\n"
        "It prints points, wins and losses, where each is better, its worst tests with the command that makes each, "
        "and how sure the difference is. Results are kept by content, so only what has changed runs again.",
    .options =
        (const struct command_option[]){{"seeds", "N", "how many tests (default 50)"},
                                        {"kit", "DIR", "take the limits, formula and plan from the organiser's kit"},
                                        {"jobs", "N", "how many runs at once (default: as many as fit)"},
                                        {"again", NULL, "do not use results from earlier comparisons"},
                                        {"format", "table|json", "how to print the results"},
                                        {0}},
    .examples = "shiftjudge compare v1.c v2.c\n"
                "shiftjudge compare old.py new.py faster/ --kit kit --seeds 200",
    .run = run,
};
