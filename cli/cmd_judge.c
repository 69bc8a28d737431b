#include "base/objective.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/print.h"
#include "cli/standings_table.h"
#include "contest/judging/rejudge.h"
#include "contest/judging/watch.h"

static char *describe_run(const struct standings *standings, const struct standings_run *run)
{
    if (!run_is_solved(run))
        return g_strdup(verdict_name(run->verdict));
    return g_strdup_printf("solved (%s %s)", standings->rules.objective_name,
                           objective_format_or(run->objective_text, run->objective));
}

static void print_standings_change(const struct standings_change *moved, bool rejudged)
{
    for (guint i = 0; i < moved->runs->len; i++) {
        const struct run_change *change = &g_array_index(moved->runs, struct run_change, i);
        g_autofree char *before = describe_run(moved->before, change->before);
        g_autofree char *after = describe_run(moved->after, change->after);
        print_line("%s on %s: %s -> %s", change->entry->id, change->test, before, after);
    }
    for (guint i = 0; i < moved->ranks->len; i++) {
        const struct rank_change *change = &g_array_index(moved->ranks, struct rank_change, i);
        print_line("%s: rank %d -> %d", change->entry->id, change->before, change->entry->rank);
    }
    if (rejudged && moved->runs->len == 0)
        print_line("No verdict changed.");
    if (moved->ranks->len == 0)
        print_line("No rank moved.");
}

static void print_judged(const struct rejudge_report *report)
{
    const size_t runs = report->judged.runs;
    if (runs > 0)
        print_line("Judged %zu %s: %zu solved.", runs, text_plural(runs, "run", "runs"), report->judged.solved);
    else if (report->all_judged)
        print_line("No run is due.");
}

static void print_settled(const struct settle_report *report)
{
    const size_t runs = report->timed.runs;
    if (report->too_busy)
        print_line("Nothing more can be settled now: the machine is still busy, and the runs were disturbed.");
    else if (runs > 0)
        print_line("Timed %zu more %s. An undisturbed result replaces a disturbed one; other times become medians.",
                   runs, text_plural(runs, "run", "runs"));
    else if (report->unsure_entries > 0)
        print_line("The %zu entries whose prizes hang on the clock have been timed again already.",
                   report->unsure_entries);
    else
        print_line("No prize hangs on the clock.");
}

static enum status watch(const struct invocation *invocation, int jobs, struct error *error)
{
    static const char *const others[] = {"test", "again", "reason", "settle", "on"};
    bool alone = invocation->operand_count == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        alone &= !option_given(invocation, others[i]);
    if (!alone)
        return fail(error, "--watch chooses its own entries and tests, and goes with --jobs alone");
    return status_from(contest_watch(invocation->contest_folder, jobs, invocation->progress, error));
}

static enum status run(const struct invocation *invocation, struct error *error)
{
    int64_t jobs = 0;
    if (!option_integer(invocation, "jobs", 1, 1024, &jobs, error))
        return STATUS_FAILED;
    if (option_given(invocation, "watch"))
        return watch(invocation, (int)jobs, error);
    g_autofree const char **tests = option_list(invocation, "test");
    const struct judging_request request = {
        .entries = invocation->operands,
        .tests = (char **)tests,
        .jobs = jobs,
        .on_slurm = g_str_equal(option_text(invocation, "on", "local"), "slurm"),
    };
    const struct rejudge_options options = {option_given(invocation, "again"), option_text(invocation, "reason", NULL),
                                            option_given(invocation, "settle")};
    scoped(contest) struct contest *contest = contest_open(invocation->contest_folder, invocation->progress, error);
    scoped(rejudge_report) struct rejudge_report report = {0};
    const bool done = contest && contest_rejudge(contest, &request, &options, &report, error);
    print_judged(&report);
    if (report.judged.disturbed > 0 && !options.settle) {
        g_autofree char *remark = disturbed_remark(report.judged.disturbed, false);
        print_line("%s", remark);
    }
    if (done && options.settle)
        print_settled(&report.settled);
    if (done && report.moved.after)
        print_standings_change(&report.moved, options.again);
    return status_from(done);
}

const struct command command_judge = {
    .name = "judge",
    .group = GROUP_MAIN_PATH,
    .order = 50,
    .operands = "[ENTRY...]",
    .most_operands = ANY_NUMBER,
    .summary = "run what has not been run",
    .details = "Runs every counted and exhibition entry, or those named, on each test that it has no result for under "
               "the present limits. Every run is in a sandbox. Results are stored as they come, so you can stop the "
               "command and start it again, or start two.\n"
               "A run that loses its core to other work, or to a pause, is repeated up to twice. If the machine stays "
               "busy, it is marked disturbed.\n"
               "A fault of the judge's own, such as a full disk or a missing runtime, is never a verdict: those runs "
               "stay pending, and the exit status is 2.\n"
               "With --watch, authors take turns, and each entry runs on the samples and the live tests. The secret "
               "tests wait for the deadline, if there is one. A fault is tried again later.",
    .options =
        (const struct command_option[]){
            {"jobs", "N", "how many runs at once (default: as many as fit the cores and the memory)"},
            {"test", "TEST", "only this test; may be repeated"},
            {"again", NULL, "run again, keep the old attempts, and say which verdicts and ranks moved"},
            {"reason", "TEXT", "why, for the log of --again"},
            {"settle", NULL,
             "repeat disturbed runs; where timing noise could flip a prize, time those entries five more times and "
             "count the median"},
            {"watch", NULL, "keep judging whatever comes in, until stopped; 'serve' does this for you"},
            {"on", "local|slurm", "where to run: here, or as a Slurm job array"},
            {0}},
    .examples = "shiftjudge -C contest judge\n"
                "shiftjudge -C contest judge --again --reason 'appeal' 7",
    .run = run,
};
