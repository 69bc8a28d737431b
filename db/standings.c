#include "db/standings.h"

#include "db/sql.h"

struct counted_visit {
    counted_run_visitor *visit;
    void *context;
    uint8_t *failures; /* by the run's id, one more than its verdict; 0 unless it failed */
    int64_t last_id;
    int64_t test;
    int64_t damaged; /* a run that has neither an objective nor a verdict, or 0 */
};

static void note_failure(void *context, sqlite3_value **row)
{
    const struct counted_visit *counted = context;
    const int64_t id = sqlite3_value_int64(row[0]);
    enum verdict verdict;
    if (id >= 0 && id <= counted->last_id && verdict_parse((const char *)sqlite3_value_text(row[1]), &verdict))
        counted->failures[id] = verdict + 1;
}

static void visit_counted(void *context, sqlite3_value **row)
{
    struct counted_visit *counted = context;
    struct counted_run run = {.test = counted->test,
                              .entry = sqlite3_value_int64(row[0]),
                              .id = sqlite3_value_int64(row[1]),
                              .cpu_ms = sqlite3_value_int64(row[2]),
                              .verdict = VERDICT_SOLVED};
    const int type = sqlite3_value_type(row[3]);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT)
        run.objective = sqlite3_value_double(row[3]);
    else if (run.id >= 0 && run.id <= counted->last_id && counted->failures[run.id])
        run.verdict = counted->failures[run.id] - 1;
    else
        counted->damaged = run.id;
    counted->visit(counted->context, &run);
}

/* The failures are read first and in their own order, since looking up each would read most pages many times. */
bool counted_runs_visit(struct db *db, enum test_role role, counted_run_visitor *visit, void *context,
                        struct error *error)
{
    struct counted_visit counted = {.visit = visit, .context = context};
    g_autoptr(GPtrArray) tests = tests_list(db, role, error);
    if (!tests || !sql_get_int(db, &counted.last_id, error, "SELECT coalesce(max(id), 0) FROM runs WHERE id > 0"))
        return false;
    g_autofree uint8_t *failures = counted.failures = g_try_malloc0((size_t)counted.last_id + 1);
    if (!failures)
        return error_set(error, "%s: run %lld is damaged; try 'shiftjudge fsck'", db->path, (long long)counted.last_id);
    if (tests->len &&
        !sql_visit(db, note_failure, &counted, error, "SELECT visit(id, verdict) FROM runs WHERE objective IS NULL"))
        return false;
    for (guint t = 0; t < tests->len; t++) {
        counted.test = ((const struct test *)tests->pdata[t])->id;
        if (!sql_visit(db, visit_counted, &counted, error,
                       "SELECT visit(entry, run, cpu_ms, objective) FROM counted_runs"
                       " WHERE limits = (SELECT limits FROM contest) AND test = ?",
                       sql_int(counted.test)))
            return false;
    }
    return !counted.damaged ||
           error_set(error, "%s: run %lld is damaged; try 'shiftjudge fsck'", db->path, (long long)counted.damaged);
}

/* Each part has an index of its own. */
bool rare_runs_visit(struct db *db, rare_run_visitor *visit, void *context, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, "SELECT id, entry, test, 1, NULL FROM runs WHERE disturbed UNION ALL "
                        "SELECT id, entry, test, 0, objective_text FROM runs WHERE objective_text IS NOT NULL");
    while (query_next(&query))
        visit(context, &(struct rare_run){query_int(&query, 0), query_int(&query, 1), query_int(&query, 2),
                                          query_int(&query, 3), query_text(&query, 4)});
    return query_succeeded(&query, error);
}
