#include "db/private_copies.h"

#include "db/sql.h"

bool private_copy_note(struct db *db, const char *kind, const char *path, struct error *error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return sql_run(db, error, "REPLACE INTO private_copies (path, kind, written_at) VALUES (?, ?, unixepoch())",
                   sql_text(absolute), sql_text(kind));
}

static void clear_copy(void *copy)
{
    g_free(((struct private_copy *)copy)->kind);
    g_free(((struct private_copy *)copy)->path);
}

GArray *private_copies_list(struct db *db, struct error *error)
{
    g_autoptr(GArray) copies = g_array_new(false, false, sizeof(struct private_copy));
    g_array_set_clear_func(copies, clear_copy);
    scoped(query) struct query query =
        query_start(db, "SELECT kind, path, written_at FROM private_copies ORDER BY written_at, path");
    while (query_next(&query)) {
        const struct private_copy copy = {query_copy(&query, 0), query_copy(&query, 1), query_int(&query, 2)};
        g_array_append_val(copies, copy);
    }
    return query_succeeded(&query, error) ? g_steal_pointer(&copies) : NULL;
}
