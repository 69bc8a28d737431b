#include "db/runs.h"

#include "base/text.h"
#include "db/sql.h"

static const char *const purpose_names[PURPOSE_COUNT + 1] = {"first", "retry", "rejudge", "settle"};

void run_clear(struct run *run)
{
    run_result_clear(&run->result);
    g_clear_pointer(&run->node, g_free);
}

GArray *runs_new(void)
{
    GArray *runs = g_array_new(false, true, sizeof(struct run));
    g_array_set_clear_func(runs, (GDestroyNotify)run_clear);
    return runs;
}

const struct run *runs_chosen(const GArray *attempts)
{
    guint i = 0;
    while (i + 1 < attempts->len && !g_array_index(attempts, struct run, i).counts)
        i++;
    return &g_array_index(attempts, struct run, i);
}

static struct run read_run(const struct query *query)
{
    struct run run = {
        .id = query_int(query, 0),
        .entry = query_int(query, 1),
        .test = query_int(query, 2),
        .limits_id = query_int(query, 3),
        .purpose = text_index(query_text(query, 4), purpose_names),
        .result = {.verdict = VERDICT_UNSOLVED,
                   .objective = query_real(query, 6),
                   .objective_text = query_copy(query, 21),
                   .cpu_ms = query_int(query, 7),
                   .allowance_ms = query_int(query, 8),
                   .wall_ms = query_int(query, 9),
                   .disturbance_ms = query_int(query, 19),
                   .disturbed = query_int(query, 20),
                   .memory_kib = query_int(query, 10),
                   .exit_status = query_int(query, 11),
                   .message = query_copy(query, 12),
                   .console = query_copy(query, 13)},
        .output_hash = query_hash(query, 14),
        .checker_digest = query_hash(query, 18),
        .node = query_copy(query, 15),
        .ended_at = query_int(query, 16),
        .counts = !query_is_null(query, 17),
        .counted_cpu_ms = query_int(query, 17),
    };
    verdict_parse(query_text(query, 5), &run.result.verdict);
    return run;
}

GArray *runs_list(struct db *db, int64_t entry, int64_t test, struct error *error)
{
    g_autoptr(GArray) runs = runs_new();
    scoped(query) struct query query = query_start(
        db,
        "SELECT id, entry, test, limits, purpose, verdict, objective, cpu_ms, allowance_ms, wall_ms, memory_kib,"
        " exit_status, nullif(message, ''), nullif(console, ''), output_hash, node, ended_at,"
        " (SELECT c.cpu_ms FROM counted_runs AS c WHERE c.limits = (SELECT limits FROM contest)"
        "  AND c.test = runs.test AND c.entry = runs.entry AND c.run = runs.id), checker_digest, disturbance_ms,"
        " disturbed, objective_text"
        " FROM runs WHERE entry = ? AND ? IN (0, test) ORDER BY id",
        sql_int(entry), sql_int(test));
    while (query_next(&query)) {
        const struct run run = read_run(&query);
        g_array_append_val(runs, run);
    }
    return query_succeeded(&query, error) ? g_steal_pointer(&runs) : NULL;
}

bool run_add(struct db *db, struct run *run, struct error *error)
{
    const struct run_result *result = &run->result;
    const bool added = sql_get_int(
        db, &run->id, error,
        "INSERT INTO runs (entry, test, limits, purpose, verdict, objective, cpu_ms, allowance_ms, wall_ms, memory_kib,"
        " exit_status, message, console, output_hash, node, ended_at, checker_digest, disturbance_ms, disturbed,"
        " objective_text)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        sql_int(run->entry), sql_int(run->test), sql_int(run->limits_id), sql_text(purpose_names[run->purpose]),
        sql_text(verdict_name(result->verdict)), sql_objective_if(result->verdict == VERDICT_SOLVED, result->objective),
        sql_int(result->cpu_ms), sql_int(result->allowance_ms), sql_int(result->wall_ms), sql_int(result->memory_kib),
        sql_int(result->exit_status), sql_text(result->message ?: ""), sql_text(result->console ?: ""),
        sql_hash(&run->output_hash), sql_text(run->node ?: ""), sql_int(run->ended_at), sql_hash(&run->checker_digest),
        sql_int(result->disturbance_ms), sql_int(result->disturbed), sql_text(result->objective_text));
    return added &&
           (!run->counts || sql_run(db, error,
                                    "INSERT OR REPLACE INTO counted_runs"
                                    " SELECT limits, test, entry, id, objective, cpu_ms FROM runs WHERE id = ?",
                                    sql_int(run->id)));
}

bool runs_discount(struct db *db, int64_t entry, int64_t test, struct error *error)
{
    return sql_run(db, error, "DELETE FROM counted_runs WHERE ? IN (0, entry) AND ? IN (0, test)", sql_int(entry),
                   sql_int(test));
}
