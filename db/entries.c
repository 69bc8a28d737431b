#include "db/entries.h"

#include "base/text.h"
#include "db/sql.h"

#include <inttypes.h>

#define SELECT_ENTRIES_WITH(replaced_by)                                                                               \
    "SELECT number, id, name, status, " replaced_by ", received_at, dated, bundle_hash, program_path, program_kind,"   \
    " program_digest, program_choice, doc_path, build_status, author, language, artefact_hash, run_command, "          \
    "coalesce(artefact_hash, bundle_hash)"                                                                             \
    " FROM entries JOIN entry_status USING (number) LEFT JOIN programs ON entry = number"
#define SELECT_ENTRIES SELECT_ENTRIES_WITH("replaced_by")

/* Finding what replaced an entry can take a search of its author's. The answer is the same for all of them that the
 * jury has not restored, so lists leave it to read_with_successors, which asks once. */
#define SELECT_MANY_ENTRIES                                                                                            \
    SELECT_ENTRIES_WITH("iif(status = 'replaced' AND NOT EXISTS "                                                      \
                        "(SELECT 1 FROM log WHERE log.entry = number AND action = 'restore'), 0, replaced_by)")

static const char *const status_names[ENTRY_STATUS_COUNT + 1] = {
    [ENTRY_COUNTED] = "counted",   [ENTRY_REJECTED] = "rejected",         [ENTRY_LATE] = "late",
    [ENTRY_REPLACED] = "replaced", [ENTRY_DISQUALIFIED] = "disqualified", [ENTRY_EXHIBITION] = "exhibition",
    [ENTRY_QUEUED] = "queued",
};

const char *entry_status_name(enum entry_status status)
{
    return status_names[status];
}

static struct entry *read_entry(const struct query *query)
{
    struct entry *entry = g_new(struct entry, 1);
    *entry = (struct entry){
        .number = query_int(query, 0),
        .id = query_copy(query, 1),
        .name = query_copy(query, 2),
        .author = query_int(query, 14),
        .status = text_index(query_text(query, 3), status_names),
        .replaced_by = query_int(query, 4),
        .received_at = query_int(query, 5),
        .dated = query_int(query, 6),
        .bundle_hash = query_hash(query, 7),
        .language = query_copy(query, 15),
        .artefact_hash = query_hash(query, 16),
        .run_command = query_copy(query, 17),
        .run_hash = query_hash(query, 18),
        .program_path = query_copy(query, 8),
        .program_digest = query_hash(query, 10),
        .program_choice = query_copy(query, 11),
        .doc_path = query_copy(query, 12),
        .build_status = query_copy(query, 13),
    };
    program_kind_parse(query_text(query, 9), &entry->program_kind);
    return entry;
}

void entry_free(struct entry *entry)
{
    g_free(entry->id);
    g_free(entry->name);
    g_free(entry->run_command);
    g_free(entry->language);
    g_free(entry->program_path);
    g_free(entry->program_choice);
    g_free(entry->doc_path);
    g_free(entry->build_status);
    g_free(entry);
}

static GPtrArray *read_entries(struct query *query, struct error *error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    while (query_next(query))
        g_ptr_array_add(entries, read_entry(query));
    return query_succeeded(query, error) ? g_steal_pointer(&entries) : NULL;
}

static GPtrArray *read_with_successors(struct query *query, struct error *error)
{
    g_autoptr(GPtrArray) entries = read_entries(query, error);
    g_autoptr(GHashTable) asked = g_hash_table_new(g_int64_hash, g_int64_equal); /* an entry for each author */
    for (guint i = 0; entries && i < entries->len; i++) {
        struct entry *entry = entries->pdata[i];
        if (entry->status != ENTRY_REPLACED || entry->replaced_by)
            continue;
        const struct entry *earlier = g_hash_table_lookup(asked, &entry->author);
        if (earlier)
            entry->replaced_by = earlier->replaced_by;
        else if (sql_get_int(query->db, &entry->replaced_by, error,
                             "SELECT replaced_by FROM entry_status WHERE number = ?", sql_int(entry->number)))
            g_hash_table_insert(asked, &entry->author, entry);
        else
            return NULL;
    }
    return g_steal_pointer(&entries);
}

GPtrArray *entries_list(struct db *db, struct error *error)
{
    scoped(query) struct query query = query_start(db, SELECT_MANY_ENTRIES " ORDER BY number");
    return read_with_successors(&query, error);
}

GPtrArray *entries_list_brief(struct db *db, struct error *error)
{
    scoped(query) struct query query = query_start(db, SELECT_ENTRIES_WITH("0") " ORDER BY number");
    return read_entries(&query, error);
}

GPtrArray *entries_by_author(struct db *db, int64_t author, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, SELECT_MANY_ENTRIES " WHERE author = ? ORDER BY number", sql_int(author));
    return read_with_successors(&query, error);
}

static void explain_unknown(struct db *db, const char *wanted, struct error *error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    scoped(query) struct query query = query_start(db, "SELECT id FROM entries");
    while (query_next(&query))
        g_strv_builder_add(builder, query_text(&query, 0));
    g_auto(GStrv) ids = g_strv_builder_end(builder);
    const char *nearest = text_nearest(wanted, (const char *const *)ids);
    if (nearest)
        error_not_found(error, "there is no entry '%s'; did you mean '%s'?", wanted, nearest);
    else
        error_not_found(error, "there is no entry '%s'; 'shiftjudge rank' lists their numbers and ids", wanted);
}

struct entry *entry_find(struct db *db, const char *number_or_id, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, SELECT_ENTRIES " WHERE number = coalesce((SELECT number FROM entries WHERE id = ?1), ?1)",
                    sql_text(number_or_id));
    if (query_next(&query))
        return read_entry(&query);
    if (query_succeeded(&query, error))
        explain_unknown(db, number_or_id, error);
    return NULL;
}

struct entry *entry_get(struct db *db, int64_t number, struct error *error)
{
    g_autofree char *text = g_strdup_printf("%" PRId64, number);
    return entry_find(db, text, error);
}

bool entry_number_of(struct db *db, const struct hash *fingerprint, int64_t *number, struct error *error)
{
    return sql_get_int(db, number, error, "SELECT number FROM entries WHERE fingerprint = ?", sql_hash(fingerprint));
}

bool entry_add(struct db *db, const char *id, const struct hash *fingerprint, int64_t received_at, bool dated,
               int64_t *number, struct error *error)
{
    if (!sql_get_int(db, number, error, "SELECT coalesce(max(number), 0) + 1 FROM entries"))
        return false;
    g_autoptr(GString) unique = g_string_new(id);
    for (int64_t added = 0; !added; g_string_append_printf(unique, "-%" PRId64, *number))
        if (!sql_get_int(db, &added, error,
                         "INSERT INTO entries (number, id, fingerprint, received_at, dated) VALUES (?, ?, ?, ?, ?)"
                         " ON CONFLICT (id) DO NOTHING RETURNING 1",
                         sql_int(*number), sql_text(unique->str), sql_hash(fingerprint), sql_int(received_at),
                         sql_int(dated)))
            return false;
    return true;
}

static bool set_built_program(struct db *db, const struct entry *entry, struct error *error)
{
    if (!entry->artefact_hash.hex[0])
        return sql_run(db, error, "DELETE FROM programs WHERE entry = ?", sql_int(entry->number));
    return sql_run(db, error, "REPLACE INTO programs (entry, artefact_hash, run_command) VALUES (?, ?, ?)",
                   sql_int(entry->number), sql_hash(&entry->artefact_hash), sql_text(entry->run_command));
}

bool entry_set_contents(struct db *db, const struct entry *entry, const char *build_log, struct error *error)
{
    return sql_run(db, error,
                   "UPDATE entries SET bundle_hash = ?, program_path = ?, program_kind = ?, program_digest = ?,"
                   " program_choice = ?, doc_path = ?, build_status = ?, build_log = ?, language = ? WHERE number = ?",
                   sql_hash(&entry->bundle_hash), sql_text(entry->program_path),
                   sql_text(entry->program_path ? program_kind_name(entry->program_kind) : NULL),
                   sql_hash(&entry->program_digest), sql_text(entry->program_choice), sql_text(entry->doc_path),
                   sql_text(entry->build_status), sql_text(build_log), sql_text(entry->language),
                   sql_int(entry->number)) &&
           set_built_program(db, entry, error);
}

bool entry_set_received(struct db *db, int64_t number, int64_t received_at, struct error *error)
{
    return sql_run(db, error, "UPDATE entries SET received_at = ?, dated = 1 WHERE number = ?", sql_int(received_at),
                   sql_int(number));
}
