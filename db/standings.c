#include "db/standings.h"

#include "db/sql.h"

struct counted_visit {
    counted_run_visitor *visit;
    void *context;
    GHashTable *failures; /* verdicts, by the run's id */
    int64_t test;
    int64_t damaged; /* a run that has neither an objective nor a verdict, or 0 */
};

static void note_failure(void *failures, sqlite3_value **row)
{
    enum verdict verdict;
    if (verdict_parse((const char *)sqlite3_value_text(row[1]), &verdict))
        g_hash_table_insert(failures, GSIZE_TO_POINTER(sqlite3_value_int64(row[0])), GINT_TO_POINTER(verdict));
}

static void visit_counted(void *context, sqlite3_value **row)
{
    struct counted_visit *counted = context;
    struct counted_run run = {.test = counted->test,
                              .entry = sqlite3_value_int64(row[0]),
                              .id = sqlite3_value_int64(row[1]),
                              .cpu_ms = sqlite3_value_int64(row[2]),
                              .verdict = VERDICT_SOLVED};
    void *verdict;
    if (sqlite3_value_type(row[3]) == SQLITE_INTEGER || sqlite3_value_type(row[3]) == SQLITE_FLOAT)
        run.objective = sqlite3_value_double(row[3]);
    else if (g_hash_table_lookup_extended(counted->failures, GSIZE_TO_POINTER(run.id), NULL, &verdict))
        run.verdict = GPOINTER_TO_INT(verdict);
    else
        counted->damaged = run.id;
    counted->visit(counted->context, &run);
}

/* The failures are read first and in their own order, since looking up each would read most pages many times. */
bool counted_runs_visit(struct db *db, enum test_role role, counted_run_visitor *visit, void *context,
                        struct error *error)
{
    g_autoptr(GHashTable) failures = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tests = tests_list(db, role, error);
    if (!tests || (tests->len && !sql_visit(db, note_failure, failures, error,
                                            "SELECT visit(id, verdict) FROM runs WHERE objective IS NULL")))
        return false;
    struct counted_visit counted = {.visit = visit, .context = context, .failures = failures};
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

bool disturbed_runs_visit(struct db *db, disturbed_run_visitor *visit, void *context, struct error *error)
{
    scoped(query) struct query query = query_start(db, "SELECT id, entry, test FROM runs WHERE disturbed");
    while (query_next(&query))
        visit(context, query_int(&query, 0), query_int(&query, 1), query_int(&query, 2));
    return query_succeeded(&query, error);
}

bool objective_texts_visit(struct db *db, objective_text_visitor *visit, void *context, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, "SELECT id, entry, test, objective_text FROM runs WHERE objective_text IS NOT NULL");
    while (query_next(&query))
        visit(context, query_int(&query, 0), query_int(&query, 1), query_int(&query, 2), query_text(&query, 3));
    return query_succeeded(&query, error);
}
