#include "cli/print.h"
#include "cli/show.h"
#include "contest/history.h"
#include "contest/judging/stored_run.h"
#include "db/runs.h"
#include "scoring/points.h"

static const char *const purposes[PURPOSE_COUNT] = {
    [PURPOSE_FIRST] = "first",
    [PURPOSE_RETRY] = "retry",
    [PURPOSE_REJUDGE] = "rejudge",
    [PURPOSE_SETTLE] = "to settle a prize",
};

static void print_test(const struct task *task, const struct standings *standings, const struct test *test)
{
    g_autoptr(GString) text = g_string_new(test->family);
    const struct test_description words = task->describe(task, test);
    if (*words.input)
        g_string_append_printf(text, ", %s", words.input);
    if (test->role == TEST_SAMPLE)
        g_string_append(text, "; a public sample, which counts for nothing");
    else if (test->role == TEST_LIVE)
        g_string_append(text, "; a live test, which counts for no prize");
    else
        g_string_append_printf(text, "; weight %g", test->weight);
    print_line("Test %s: %s", test->name, text->str);
    show_fact(show_bound_name(standings), "%s", show_count(test->bound).text);
    show_fact("reference", "%s%s", test->reference_text ?: show_count(test->reference).text,
              test->reference != NOT_KNOWN && test->reference == test->bound ? ", which is optimal" : "");
}

static void print_points(const struct standings *standings, const struct standings_entry *entry, size_t index)
{
    const struct standings_run *run = &entry->runs[index];
    show_fact("best", "%s", standings->tests[index].best_text ?: show_count(standings->tests[index].best).text);
    if (!entry_is_scored(entry) || !run->judged)
        return;
    if (!run_is_solved(run)) {
        show_fact("points", "0, since it is not solved");
        return;
    }
    g_autofree char *working = standings_working(standings, index, run);
    show_formula(standings);
    show_fact("points", "%s = %s", working, points_exact(run->points).text);
}

static void print_verdict(const struct contest *contest, const struct test *test, const struct run_result *result)
{
    show_fact("verdict", "%s", verdict_name(result->verdict));
    if (result->verdict == VERDICT_SOLVED)
        show_fact(contest->task->objective_name, "%s%s", result->objective_text ?: show_count(result->objective).text,
                  result->objective == test->bound ? ", which is optimal" : "");
    if (result->message)
        show_fact("message", "%s", result->message);
}

static void print_measures(const struct contest *contest, const struct run *run)
{
    const struct run_result *result = &run->result;
    show_fact("CPU time", "%s s, after an allowance of %s s for the runtime's start",
              scaled_format(result->cpu_ms, 3).text, scaled_format(result->allowance_ms, 3).text);
    if (run->counts && run->counted_cpu_ms != result->cpu_ms)
        show_fact("settled time", "%s s, the median, which is what counts", scaled_format(run->counted_cpu_ms, 3).text);
    show_fact("wall time", "%s s", scaled_format(result->wall_ms, 3).text);
    if (result->disturbed)
        show_fact("disturbed", "it lost %s s to other work on the machine, or to a pause",
                  scaled_format(result->disturbance_ms, 3).text);
    show_fact("memory", "%s KiB", count_format(result->memory_kib).text);
    show_fact("exit status", "%d", result->exit_status);
    show_fact("ended", "%s%s%s", history_time(contest, run->ended_at).text, *run->node ? " on " : "", run->node);
    show_fact("output", "%s%s", run->output_hash.hex[0] ? "SHA-256 " : "none is kept", run->output_hash.hex);
}

static bool print_explanation(const struct contest *contest, const struct test *test, const struct run *run,
                              struct error *error)
{
    scoped(explanation) struct explanation explanation = {0};
    if (!explain_run(contest, test, run, stream_takes_colour(stdout), &explanation, error))
        return false;
    if (explanation.likely_slip)
        show_fact("likely slip", "%s", explanation.likely_slip);
    fputs(explanation.drawing ?: "", stdout);
    return true;
}

static bool print_attempt(const struct contest *contest, const struct test *test, const GArray *runs, guint index,
                          struct error *error)
{
    const struct run *run = &g_array_index(runs, struct run, index);
    const bool other_limits = run->limits_id != contest->state.limits_id;
    putchar('\n');
    print_line("Attempt %u of %u (%s)%s", index + 1, runs->len, purposes[run->purpose],
               run->counts    ? ": this one counts"
               : other_limits ? ": under other limits"
                              : "");
    print_verdict(contest, test, &run->result);
    print_measures(contest, run);
    if (run->result.console) {
        show_fact("console", "its first and last output follows");
        print_block(run->result.console, 6);
    }
    return !run->counts || print_explanation(contest, test, run, error);
}

bool show_run(const struct contest *contest, const struct standings *standings, const struct entry *entry,
              const struct test *test, struct error *error)
{
    g_autoptr(GArray) runs = runs_list(contest->db, entry->number, test->id, error);
    if (!runs)
        return false;
    putchar('\n');
    print_test(contest->task, standings, test);
    for (size_t t = 0; t < standings->test_count; t++)
        if (standings->tests[t].id == test->id)
            print_points(standings, standings_find(standings, entry->number), t);
    bool one_counts = false;
    for (guint i = 0; i < runs->len; i++) {
        one_counts |= g_array_index(runs, struct run, i).counts;
        if (!print_attempt(contest, test, runs, i, error))
            return false;
    }
    if (!one_counts)
        puts(runs->len ? "\nNo attempt counts at present." : "\nThe entry has not been run on this test.");
    return true;
}
