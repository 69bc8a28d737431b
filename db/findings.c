#include "db/findings.h"

#include "db/sql.h"

static void clear_finding(void *element)
{
    struct stored_finding *finding = element;
    g_free(finding->topic);
    g_free(finding->code);
    for (int language = 0; language < LANGUAGE_COUNT; language++)
        g_free(finding->text[language]);
}

GArray *stored_findings_list(struct db *db, int64_t entry, struct error *error)
{
    g_autoptr(GArray) findings = g_array_new(false, false, sizeof(struct stored_finding));
    g_array_set_clear_func(findings, clear_finding);
    scoped(query) struct query query = query_start(db,
                                                   "SELECT severity = 'problem', topic, code, message, message_bg"
                                                   " FROM findings WHERE entry = ? ORDER BY 1 DESC, id",
                                                   sql_int(entry));
    while (query_next(&query)) {
        const struct stored_finding finding = {
            .is_problem = query_int(&query, 0),
            .topic = query_copy(&query, 1),
            .code = query_copy(&query, 2),
            .text = {[LANGUAGE_EN] = query_copy(&query, 3), [LANGUAGE_BG] = query_copy(&query, 4)},
        };
        g_array_append_val(findings, finding);
    }
    return query_succeeded(&query, error) ? g_steal_pointer(&findings) : NULL;
}

bool stored_finding_add(struct db *db, int64_t entry, const struct stored_finding *finding, struct error *error)
{
    return sql_run(db, error,
                   "INSERT INTO findings (entry, severity, topic, code, message, message_bg) VALUES (?, ?, ?, ?, ?, ?)",
                   sql_int(entry), sql_text(finding->is_problem ? "problem" : "warning"), sql_text(finding->topic),
                   sql_text(finding->code), sql_text(finding->text[LANGUAGE_EN]), sql_text(finding->text[LANGUAGE_BG]));
}

bool stored_findings_remove(struct db *db, int64_t entry, const char *code, struct error *error)
{
    return sql_run(db, error, "DELETE FROM findings WHERE entry = ? AND code = coalesce(?, code)", sql_int(entry),
                   sql_text(code));
}
