/* Compares each published result with what the task's checker says of its solution. */
#include "contest/audit/replays.h"

#include "base/objective.h"
#include "base/scratch.h"
#include "base/text.h"
#include "base/units.h"
#include "contest/audit/pack_files.h"
#include "contest/audit/pictures.h"
#include "db/tests.h"
#include "scoring/site/carried.h"
#include "scoring/site/site.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_NAMED = 20 /* runs or tests in one sentence */
};

/* What the tests share. */
struct replay_audit {
    struct auditor *auditor;
    const struct task *task; /* NULL for a pack that the auditor does not have */
    struct limits limits;
    int64_t replayed, left_out, made_answers;
    GPtrArray *lost; /* the places of solved runs that name no output, although the site would carry it */
    /* The places of solved runs whose solutions did not fit: best results and prize winners', and the others. */
    GPtrArray *leading, *lesser;
    GPtrArray *unknown_answers; /* the names of tests */
};

/* Such a verdict does not rest on the output, which the judge may never have put to the checker. */
static bool is_for_a_limit(enum verdict verdict)
{
    return verdict == VERDICT_TIME_LIMIT || verdict == VERDICT_MEMORY_LIMIT || verdict == VERDICT_OUTPUT_LIMIT;
}

/* Whether a run may have this verdict when the checker rules so on its output. */
static bool verdict_fits(enum verdict published, enum verdict replayed, bool strict_exit)
{
    if (published == VERDICT_CRASHED)
        return replayed != VERDICT_SOLVED || strict_exit;
    return published == replayed;
}

/* An empty text is none. Schema 1 kept none, and had only whole numbers. */
static bool objective_fits(double objective, const char *text, const struct run_result *found)
{
    return objective == found->objective &&
           (g_str_equal(text, found->objective_text ?: "") || (!*text && objective_is_whole(objective)));
}

/* `objective` and its `text` matter only when the verdict is solved. */
static bool compare_replay(struct replay_audit *replaying, const char *place, const struct replay *replay,
                           enum verdict verdict, double objective, const char *text, struct error *error)
{
    if (replay->state == REPLAY_FAILED || (replay->state == REPLAY_UNRULED && !is_for_a_limit(verdict)))
        return error_set(error, "%s: %s", place, replay->trouble);
    if (replay->state == REPLAY_SPOILT)
        audit_differs(replaying->auditor, "%s: %s", place, replay->trouble);
    if (replay->state == REPLAY_SPOILT || !replaying->task || is_for_a_limit(verdict))
        return true;
    const struct run_result *found = &replay->result;
    replaying->replayed++;
    if (!verdict_fits(verdict, found->verdict, replaying->limits.strict_exit))
        audit_differs(replaying->auditor, "%s: the site says %s, but the checker says %s %s", place,
                      verdict_name(verdict), verdict_name(found->verdict), found->message ?: "");
    else if (verdict == VERDICT_SOLVED && !objective_fits(objective, text, found))
        audit_differs(replaying->auditor, "%s: the site says %s %s, but the checker finds %s", place,
                      *text ? text : objective_plain(objective).text, replaying->task->objective_name,
                      objective_plain_or(found->objective_text, found->objective));
    return true;
}

/* Whether the site's own choice of solutions to carry includes this run's. */
static bool is_promised(const struct replay_audit *replaying, const json_t *test, const json_t *run)
{
    const char *choice = text_at(replaying->auditor->contest, "solutions");
    const json_t *best = json_object_get(test, "best");
    return strcmp(choice, "all") == 0 ||
           (strcmp(choice, "best") == 0 && json_is_number(best) && json_equal(best, json_object_get(run, "objective")));
}

static bool check_run(struct replay_audit *replaying, const struct replayed_test *test, const json_t *entry,
                      const json_t *run, struct error *error)
{
    enum verdict verdict;
    if (!verdict_parse(text_at(run, "verdict"), &verdict))
        return true;
    g_autofree char *place =
        g_strdup_printf("entry %" PRId64 ", test %s", integer_at(entry, "number"), text_at(test->facts, "name"));
    const double objective = objective_at(run, "objective"), bound = objective_at(test->facts, "lower_bound");
    if (verdict == VERDICT_SOLVED && replaying->task && !replaying->task->more_is_better && objective < bound)
        audit_differs(replaying->auditor, "%s: %s %s are fewer than the test's lower bound, %s", place,
                      objective_plain(objective).text, replaying->task->objective_name, objective_plain(bound).text);
    const struct replay *replay = replay_of_run(test, run);
    if (replay)
        return compare_replay(replaying, place, replay, verdict, objective, text_at(run, "objective_text"), error);
    /* Only what audit_left_out has counted may pass as left out. */
    const bool did_not_fit = carried_left_out(run) && hash_parse(text_at(run, "output")).hex[0];
    if (did_not_fit && verdict == VERDICT_SOLVED)
        g_ptr_array_add(carried_rank_of_run(entry, test->facts, run) < RANK_SOLVED ? replaying->leading
                                                                                   : replaying->lesser,
                        g_strdup(place));
    else if (!did_not_fit && is_promised(replaying, test->facts, run) && *text_at(run, "output"))
        audit_differs(replaying->auditor, "%s: the solution is withheld, though the site says that it carries it",
                      place);
    else if (!did_not_fit && is_promised(replaying, test->facts, run) && verdict == VERDICT_SOLVED)
        g_ptr_array_add(replaying->lost, g_strdup(place));
    replaying->left_out += verdict == VERDICT_SOLVED || verdict == VERDICT_UNSOLVED || verdict == VERDICT_BAD_MOVE;
    return true;
}

static bool check_runs(struct replay_audit *replaying, const struct replayed_test *test, struct error *error)
{
    g_autofree char *own = g_strdup_printf("test %s, its own solution", text_at(test->facts, "name"));
    const enum answer_source source = audit_answer(replaying->auditor, replaying->task, test);
    replaying->made_answers += source == ANSWER_MADE;
    if (source == ANSWER_UNKNOWN)
        g_ptr_array_add(replaying->unknown_answers, g_strdup(text_at(test->facts, "name")));
    const bool has_reference = json_is_number(json_object_get(test->facts, "reference"));
    if (test->answer && has_reference &&
        !compare_replay(replaying, own, test->answer, VERDICT_SOLVED, objective_at(test->facts, "reference"),
                        text_at(test->facts, "reference_text"), error))
        return false;
    replaying->left_out += !test->answer && has_reference;
    const json_t *entries = json_object_get(replaying->auditor->results, "entries");
    for (size_t i = 0; i < json_array_size(entries); i++)
        if (!check_run(replaying, test, json_array_get(entries, i), json_array_get(test->runs, i), error))
            return false;
    return true;
}

/* The commitment does not name the task, so a forger could escape the replays by calling it a pack's. */
static bool input_fits(const struct task *task, const struct replayed_test *test, struct error *flaw)
{
    const json_t *said = test->facts;
    const struct test facts = {.columns = (int)CLAMP(integer_at(said, "columns"), 0, G_MAXINT),
                               .rows = (int)CLAMP(integer_at(said, "rows"), 0, G_MAXINT),
                               .colours = (int)CLAMP(integer_at(said, "colours"), 0, G_MAXINT)};
    if (task)
        return task->input_fits(task, test->input_path, &facts, flaw);
    return !task_input_is_built_in(test->input_path) ||
           error_set(flaw, "it is a board of Shifting, but the site says that the task is another; if that "
                           "is so, name its pack with --task");
}

static bool check_test(struct replay_audit *replaying, struct replayed_test *test, struct error *error)
{
    replayed_test_wait(test);
    if (test->input.state == REPLAY_FAILED)
        return error_set(error, "%s", test->input.trouble);
    struct error flaw;
    if (test->input.state == REPLAY_DONE && input_fits(replaying->task, test, &flaw))
        return check_runs(replaying, test, error);
    const char *name = text_at(test->facts, "name");
    audit_differs(replaying->auditor, "test %s: %s", name, test->input.trouble ?: flaw.message);
    audit_cannot_check(replaying->auditor, "the solutions of test %s, since its input or its own solution is at fault",
                       name);
    return true;
}

/* They are checked in order, while the next few are being replayed. */
static bool check_tests(struct replay_audit *replaying, const char *scratch, size_t count, struct error *error)
{
    struct progress *progress = replaying->auditor->request->progress;
    scoped(replayer) struct replayer replayer = {
        .auditor = replaying->auditor, .task = replaying->task, .scratch = scratch, .limits = replaying->limits};
    replayer_start(&replayer);
    g_autoptr(GPtrArray) under_way = g_ptr_array_new_with_free_func((GDestroyNotify)replayed_test_free);
    for (size_t done = 0; done < count; done++) {
        if (done == 0)
            progress_step(progress, 0, count, "replaying the solutions");
        while (done + under_way->len < count && under_way->len <= g_get_num_processors())
            g_ptr_array_add(under_way, replayed_test_start(&replayer, done + under_way->len));
        scoped(replayed_test) struct replayed_test *test = g_ptr_array_steal_index(under_way, 0);
        if (!check_test(replaying, test, error))
            return false;
        progress_step(progress, done + 1, count, "test %s", text_at(test->facts, "name"));
    }
    return true;
}

static void name_unchecked(struct auditor *auditor, const char *kind, const GPtrArray *places)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(places->len, MOST_NAMED); i++)
        g_string_append_printf(list, "%s%s", i ? "; " : "", (const char *)places->pdata[i]);
    if (places->len > 0)
        audit_cannot_check(auditor, "%s (%s): %s%s", kind, count_format(places->len).text, list->str,
                           places->len > MOST_NAMED ? "; ..." : "");
}

static bool compare_checker(struct auditor *auditor, const struct task *task, struct error *error)
{
    const struct hash committed = audit_committed_checker(auditor);
    struct hash found;
    if (!task->checker_sources(task, &found, error))
        return false;
    if (!committed.hex[0] && found.hex[0])
        audit_cannot_check(auditor, "that this pack's checker is the announced one; the commitment does not cover it");
    if (!committed.hex[0])
        return true;
    if (!hash_equal(&found, &committed))
        audit_differs(auditor, "the sources of this task's checker are not those that the commitment covers");
    audit_conclude(auditor, "the sources of the pack's checker are those that the commitment covers");
    return true;
}

/* Sets `*task` to the one that the site is of, unless it is a pack that the auditor has not named. */
static bool open_task(struct auditor *auditor, const char *scratch, struct task **task, struct error *error)
{
    const json_t *said = json_object_get(auditor->contest, "task");
    const char *pack = auditor->request->pack;
    if (!pack && !flag_at(said, "built_in")) {
        audit_cannot_check(auditor, "any solution: the task is \"%s\", not Shifting, so name its pack with --task",
                           text_at(said, "name"));
        return true;
    }
    *task = task_install(pack, scratch, auditor->request->progress, error);
    if (!*task)
        return false;
    if (pack && strcmp(text_at(said, "name"), (*task)->name) != 0)
        return error_set(error, "the site's task is \"%s\", but --task names \"%s\"", text_at(said, "name"),
                         (*task)->name);
    if (!compare_checker(auditor, *task, error))
        return false;
    if (strcmp(text_at(said, "objective"), (*task)->objective_name) != 0 ||
        flag_at(said, "more_is_better") != (*task)->more_is_better)
        audit_differs(auditor, "the site does not rank as the task does, by %s %s",
                      (*task)->more_is_better ? "more" : "fewer", (*task)->objective_name);
    g_autoptr(json_t) facts = json_object();
    (*task)->add_site_facts(*task, facts);
    if (integer_at(auditor->results, "format") > 1 &&
        flag_at(said, "right_or_wrong") != flag_at(facts, "right_or_wrong"))
        audit_differs(auditor, "the site and the task disagree on whether an answer has a score");
    return true;
}

bool audit_solutions(struct auditor *auditor, struct error *error)
{
    scoped(scratch) struct scratch *scratch = scratch_make(error);
    scoped(task) struct task *task = NULL;
    if (!scratch || !open_task(auditor, scratch->path, &task, error))
        return false;
    g_autoptr(GPtrArray) lost = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) leading = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lesser = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) unknown_answers = g_ptr_array_new_with_free_func(g_free);
    struct replay_audit replaying = {.auditor = auditor,
                                     .task = task,
                                     .limits = site_results_limits(auditor->results),
                                     .lost = lost,
                                     .leading = leading,
                                     .lesser = lesser,
                                     .unknown_answers = unknown_answers};
    audit_statement(auditor, task);
    const size_t count = json_array_size(json_object_get(auditor->results, "tests"));
    if (!check_tests(&replaying, scratch->path, count, error))
        return false;
    if (replaying.left_out > 0)
        audit_cannot_check(auditor, "solutions that the site leaves out (%s); their results are taken on trust",
                           count_format(replaying.left_out).text);
    name_unchecked(auditor, "among those, best results and prize winners'", leading);
    name_unchecked(auditor, "among those, other solved runs that did not fit", lesser);
    if (lost->len > 0)
        audit_cannot_check(auditor,
                           "why it lacks %s of those, which it would carry unless they were pruned; the first is %s",
                           count_format(lost->len).text, (const char *)lost->pdata[0]);
    if (replaying.made_answers > 0)
        audit_cannot_check(auditor,
                           "that the pack's solution, which gives the checker its answers (%s), is the one that the "
                           "organiser had at first; the commitment does not cover it",
                           count_format(replaying.made_answers).text);
    name_unchecked(auditor,
                   "answers that the checker was given, but the pack's own solution does not give; unless that varies "
                   "or was mended, they were exchanged, which could change any rank. They are those of tests",
                   unknown_answers);
    g_autofree char *replayed =
        g_strdup_printf(", and %s replayed %s the published results", count_format(replaying.replayed).text,
                        text_plural(replaying.replayed, "solution gives", "solutions give"));
    audit_conclude(auditor, "the files of %zu %s have their hashes%s", count, text_plural(count, "test", "tests"),
                   replaying.replayed ? replayed : "");
    audit_pictures(auditor, task, scratch->path);
    return true;
}
