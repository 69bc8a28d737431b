#include "db/build_logs.h"

#include "db/sql.h"

bool build_log_get(struct db *db, int64_t entry, char **log, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, "SELECT nullif(build_log, '') FROM entries WHERE number = ?", sql_int(entry));
    *log = query_next(&query) ? query_copy(&query, 0) : NULL;
    return query_succeeded(&query, error);
}
