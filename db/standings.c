#include "db/standings.h"

#include "db/sql.h"

bool counted_runs_visit(struct db *db, counted_run_visitor *visit, void *context, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, "SELECT run, entry, test, objective, cpu_ms,"
                        " iif(objective IS NULL, (SELECT verdict FROM runs WHERE id = run), NULL)"
                        " FROM counted_runs WHERE limits = (SELECT limits FROM contest)"
                        " AND test IN (SELECT id FROM tests WHERE role = 'secret')");
    while (query_next(&query)) {
        struct counted_run run = {.id = query_int(&query, 0),
                                  .entry = query_int(&query, 1),
                                  .test = query_int(&query, 2),
                                  .verdict = VERDICT_SOLVED,
                                  .objective = query_int(&query, 3),
                                  .cpu_ms = query_int(&query, 4)};
        const char *failure = query_text(&query, 5);
        if (failure && !verdict_parse(failure, &run.verdict))
            return error_set(error, "%s: a run has an unknown verdict, '%s'", db->path, failure);
        visit(context, &run);
    }
    return query_succeeded(&query, error);
}

/* Reading the whole table in order is several times quicker than looking up the runs that count. */
bool run_details_visit(struct db *db, run_details_visitor *visit, void *context, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, "SELECT id, entry, test, wall_ms, memory_kib, nullif(message, '') FROM runs");
    while (query_next(&query))
        visit(context, &(struct run_details){query_int(&query, 0), query_int(&query, 1), query_int(&query, 2),
                                             query_int(&query, 3), query_int(&query, 4), query_text(&query, 5)});
    return query_succeeded(&query, error);
}
