#include "base/objective.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/print.h"
#include "contest/contest.h"
#include "contest/testset/announce.h"
#include "contest/testset/testset.h"
#include "db/log.h"

#include <string.h>

static bool is_optimal(const struct test *test)
{
    return test->bound != -1 && test->bound == test->reference;
}

static json_t *number_or_null(int64_t value, int64_t unknown)
{
    return value == unknown ? json_null() : json_integer(value);
}

static json_t *test_json(const struct test *test)
{
    return json_pack("{so so so so so sf so so sb sb ss}", "name", json_text(test->name), "family",
                     json_text(test->family), "columns", number_or_null(test->columns, 0), "rows",
                     number_or_null(test->rows, 0), "colours", number_or_null(test->colours, 0), "weight", test->weight,
                     "lower", number_or_null(test->bound, -1), "upper",
                     json_objective_if(test->reference != -1, test->reference), "optimal", is_optimal(test),
                     "generated", test->generated, "sha256", test->input_hash.hex);
}

static void print_as_json(const GPtrArray *tests, const GPtrArray *withdrawn, const GArray *log,
                          const struct hash *commitment)
{
    json_t *list = json_array(), *others = json_array();
    for (guint i = 0; i < tests->len; i++)
        json_array_append_new(list, test_json(tests->pdata[i]));
    for (guint i = 0; i < withdrawn->len; i++) {
        const struct test *test = withdrawn->pdata[i];
        json_t *object = test_json(test);
        json_object_set_new(object, "reason", json_text(withdrawal_reason(log, test->name)));
        json_array_append_new(others, object);
    }
    g_autoptr(json_t) root = json_pack("{so so ss}", "tests", list, "withdrawn", others, "commitment", commitment->hex);
    print_json(root);
}

static void bound_cell(struct table *table, const char *text, double bound)
{
    table_cell(table, "%s", bound == -1 ? "" : objective_format_or(text, bound));
}

static void print_as_table(const struct task *task, const GPtrArray *tests)
{
    g_autoptr(GString) headings = g_string_new("test|family|");
    for (const char *const *name = task->fact_names; *name; name++)
        g_string_append_printf(headings, ">%s|", *name);
    g_string_append_printf(headings, ">weight|>%s|>%s|", task->bound_name, task->reference_name);
    scoped(table) struct table *table = table_new(headings->str);
    for (guint i = 0; i < tests->len; i++) {
        const struct test *test = tests->pdata[i];
        table_cell(table, "%s", test->name);
        table_cell(table, "%s", test->family);
        const struct test_description words = task->describe(task, test);
        for (size_t fact = 0; task->fact_names[fact]; fact++)
            table_cell(table, "%s", words.facts[fact]);
        table_cell(table, "%g", test->weight);
        bound_cell(table, NULL, test->bound);
        bound_cell(table, test->reference_text, test->reference);
        table_cell(table, "%s", is_optimal(test) ? "optimal" : "");
    }
    table_print(table);
}

static bool remove_tests(const struct invocation *invocation, struct contest *contest, struct error *error)
{
    g_autofree const char **names = option_list(invocation, "remove");
    for (const char **name = names; *name; name++) {
        if (!contest_remove_test(contest, *name, option_given(invocation, "force"), error))
            return false;
        print_line("removed %s", *name);
    }
    return true;
}

static bool withdraw_or_restore(const struct invocation *invocation, struct contest *contest, struct error *error)
{
    const bool withdraws = option_given(invocation, "withdraw");
    const char *reason = option_text(invocation, "reason", "");
    g_autofree const char **names = option_list(invocation, withdraws ? "withdraw" : "restore");
    for (const char **name = names; *name; name++) {
        if (!(withdraws ? contest_withdraw_test : contest_restore_test)(contest, *name, reason, error))
            return false;
        if (withdraws)
            print_line("Withdrew test %s. The site will show it, the reason, and the standings with it.", *name);
        else
            print_line("Test %s counts again. The site will show that, and the reason.", *name);
    }
    return true;
}

static enum test_role role_asked_for(const struct invocation *invocation)
{
    return option_given(invocation, "samples") ? TEST_SAMPLE
           : option_given(invocation, "live")  ? TEST_LIVE
                                               : TEST_SECRET;
}

static bool print_list(const struct invocation *invocation, const struct contest *contest, const GPtrArray *tests,
                       const struct hash *commitment, struct error *error)
{
    g_autoptr(GPtrArray) withdrawn = tests_list(contest->db, TEST_WITHDRAWN, error);
    g_autoptr(GArray) log = withdrawn ? log_list(contest->db, 0, error) : NULL;
    if (!log || !contest_warn_if_broken(contest, error))
        return false;
    if (strcmp(option_text(invocation, "format", "table"), "json") == 0) {
        print_as_json(tests, withdrawn, log, commitment);
        return true;
    }
    print_as_table(contest->task, tests);
    if (role_asked_for(invocation) != TEST_SECRET)
        return true;
    for (guint i = 0; i < withdrawn->len; i++) {
        const struct test *test = withdrawn->pdata[i];
        print_line("Withdrawn: %s (%s)", test->name, withdrawal_reason(log, test->name));
    }
    print_line("Commitment: %s", commitment->hex);
    return true;
}

static enum status run(const struct invocation *invocation, struct error *error)
{
    const int changes_of_role = option_given(invocation, "withdraw") + option_given(invocation, "restore");
    const bool announces = option_given(invocation, "commitment");
    if (changes_of_role &&
        changes_of_role + announces + option_given(invocation, "remove") + option_given(invocation, "export") > 1)
        return fail(error, "--withdraw and --restore go with --reason alone");
    if (option_given(invocation, "reason") && !changes_of_role && !announces)
        return fail(error, "--reason goes with --withdraw, --restore or --commitment");
    scoped(contest) struct contest *contest = contest_open(invocation->contest_folder, invocation->progress, error);
    if (!contest)
        return STATUS_FAILED;
    if (option_given(invocation, "remove"))
        return status_from(remove_tests(invocation, contest, error));
    if (changes_of_role)
        return status_from(withdraw_or_restore(invocation, contest, error));

    const enum test_role role = role_asked_for(invocation);
    const char *folder = option_text(invocation, "export", NULL);
    const bool json = strcmp(option_text(invocation, "format", "table"), "json") == 0;
    scoped(present_commitment) struct present_commitment commitment = {0};
    g_autoptr(GPtrArray) tests = tests_list(contest->db, role, error);
    if (!tests || !contest_commitment(contest, &commitment, error))
        return STATUS_FAILED;
    if (!tests->len && (folder || !json))
        return fail(error, "there are no %s yet; 'shiftjudge generate' makes them",
                    role == TEST_SAMPLE ? "samples"
                    : role == TEST_LIVE ? "live tests"
                                        : "tests");
    if (folder && !contest_export_tests(contest, role, folder, error))
        return STATUS_FAILED;
    if (!announces)
        return status_from(print_list(invocation, contest, tests, &commitment.hash, error));
    if (!contest_announce(contest, &commitment, option_text(invocation, "reason", NULL), error))
        return STATUS_FAILED;
    print_line("%s", commitment.hash.hex);
    return STATUS_DONE;
}

const struct command command_tests = {
    .name = "tests",
    .group = GROUP_TESTS,
    .order = 20,
    .summary = "list, export or withdraw tests; print the commitment",
    .details = "No solution of a test is shorter than its lower bound; the upper one is the length of its own "
               "solution.\n"
               "Publish the commitment before the deadline. It reveals nothing, and once the standings are final "
               "'shiftjudge audit' uses it to show that the tests, weights, limits and formula did not change. "
               "--commitment and 'kit' record it, and any later change is warned of and shown on the site.\n"
               "A faulty test is dropped with --withdraw, which keeps the commitment and every other test. The site "
               "shows the test, the reason, and the standings with it.",
    .options =
        (const struct command_option[]){
            {"format", "table|json", "how to list them"},
            {"commitment", NULL, "print the commitment alone, and record it as given out"},
            {"export", "DIR", "also write each test and its solution as NAME.inp and NAME.out"},
            {"samples", NULL, "the public samples instead of the secret tests"},
            {"live", NULL, "the live tests instead"},
            {"withdraw", "TEST", "take a faulty test out of the standings; may be repeated"},
            {"restore", "TEST", "let a withdrawn test count again; may be repeated"},
            {"reason", "TEXT", "why, or with --commitment why that changed; it is public"},
            {"remove", "TEST", "delete a test that add-test added; may be repeated"},
            {"force", NULL, "remove it even if it has runs"},
            {0},
        },
    .examples = "shiftjudge -C contest tests\n"
                "shiftjudge -C contest tests --samples --export samples\n"
                "shiftjudge -C contest tests --withdraw 07 --reason 'its board was leaked'",
    .run = run,
};
