#include "db/task_change.h"

#include "db/sql.h"

static bool count_runs(struct db *db, int64_t *count, struct error *error)
{
    return sql_get_int(db, count, error,
                       "SELECT count(*) FROM results JOIN entry_status USING (number)"
                       " WHERE role = 'secret' AND status IN ('counted', 'exhibition')");
}

static bool set_solution(struct db *db, const struct test *test, struct error *error)
{
    return sql_run(db, error,
                   "DELETE FROM counted_runs WHERE limits IN (SELECT id FROM limits)"
                   " AND test = (SELECT id FROM tests WHERE id = ? AND solution_hash IS NOT ?)",
                   sql_int(test->id), sql_hash(&test->solution_hash)) &&
           sql_run(
               db, error,
               "UPDATE tests SET solution_hash = ?, reference = ?, reference_text = ?, answer_given = ? WHERE id = ?",
               sql_hash(&test->solution_hash), sql_objective_if(test->reference != -1, test->reference),
               sql_text(test->reference_text), sql_int(test->answer_given), sql_int(test->id));
}

bool task_change_record(struct db *db, const GPtrArray *tests, const struct hash *checker, int64_t *due,
                        struct error *error)
{
    int64_t before, after;
    if (!count_runs(db, &before, error))
        return false;
    for (guint i = 0; i < tests->len; i++)
        if (!set_solution(db, tests->pdata[i], error))
            return false;
    if (!sql_run(
            db, error,
            "UPDATE tests SET solution_hash = NULL, reference = NULL, reference_text = NULL WHERE role = 'retired'") ||
        !sql_run(db, error,
                 "DELETE FROM counted_runs WHERE test IN (SELECT id FROM tests WHERE role = 'retired')"
                 " OR (SELECT checker_digest FROM runs WHERE id = run) IS NOT ?",
                 sql_hash(checker)) ||
        !count_runs(db, &after, error))
        return false;
    *due = before - after;
    return true;
}
