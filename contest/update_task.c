#include "contest/update_task.h"

#include "contest/testset/announce.h"
#include "db/log.h"
#include "db/task_change.h"
#include "judge/task/made_test.h"

struct update {
    struct contest *contest;
    struct transaction *transaction; /* begun before the task is exchanged, and committed after */
    int64_t due;
};

/* A test that the new version cannot solve must not keep it out: it may be what is needed to make better tests. */
static bool solve_again(const struct contest *contest, const struct task *task, struct test *test, struct error *error)
{
    scoped(made_test) struct made_test made = {.input = store_read(&contest->store, &test->input_hash, error)};
    made.answer_given = test->answer_given;
    if (!made.input ||
        (made.answer_given && !(made.solution = store_read(&contest->store, &test->solution_hash, error))))
        return error_wrap(error, "test %s", test->name);
    if (!made.answer_given)
        test->solution_hash = (struct hash){""};
    test->reference = -1;
    g_clear_pointer(&test->reference_text, g_free);
    struct error flaw;
    if (task->solve(task, &made, &flaw))
        return made_test_store(&made, &contest->store, test, error);
    progress_note(contest->progress,
                  "test %s is left without a reference; mend the pack and update again, or use 'tests --withdraw': %s",
                  test->name, flaw.message);
    return true;
}

static bool record(struct update *update, const struct task *task, const GPtrArray *tests, struct error *error)
{
    struct db *db = update->contest->db;
    struct hash checker;
    g_autofree char *detail = g_strdup_printf("the task pack %s was updated", task->name);
    return task->checker_digest(task, &checker, error) && transaction_begin(update->transaction, db, error) &&
           task_change_record(db, tests, &checker, &update->due, error) &&
           log_add(db, &(struct log_item){.action = LOG_SETTINGS, .detail = detail}, error);
}

static bool prepare(void *context, const struct task *new_version, struct error *error)
{
    struct update *update = context;
    const struct contest *contest = update->contest;
    struct contest updated = *contest;
    updated.task = (struct task *)new_version;
    g_autoptr(GPtrArray) tests = tests_list_all(contest->db, error);
    if (!tests || !contest_warn_if_broken(&updated, error))
        return false;
    for (guint i = 0; i < tests->len; i++) {
        struct test *test = tests->pdata[i];
        if (i == 0)
            progress_step(contest->progress, 0, tests->len, "making the references again");
        if (!solve_again(contest, new_version, test, error))
            return false;
        progress_step(contest->progress, i + 1, tests->len, "test %s", test->name);
    }
    return record(update, new_version, tests, error);
}

bool contest_update_task(struct contest *contest, const char *source, int64_t *due, struct error *error)
{
    scoped(transaction) struct transaction transaction = {0};
    struct update update = {contest, &transaction, 0};
    const bool done = contest_exclude_others(contest, error) && contest_require_unfinalized(contest, error) &&
                      contest->task->update(contest->task, source, prepare, &update, contest->progress, error) &&
                      transaction_commit(&transaction, error);
    *due = update.due;
    return done;
}
