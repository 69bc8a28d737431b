/* Schema versions. db/assets/schema-N.sql takes a database from version N - 1 to N; a released one never changes. */
#pragma once

#include "db/db.h"

struct schema {
    int version;
    const char *steps[32]; /* steps[n] leads from version n to n + 1 */
};

struct schema schema_of_this_release(void);

/* Refuses another program's database, a newer one, and an empty one unless `may_be_empty`. Writes nothing. */
bool schema_check(struct db *db, const struct schema *schema, bool may_be_empty, struct error *error);

/* Takes all the missing steps in one transaction, after copying the database to PATH.vN, N being its old version. */
bool schema_migrate(struct db *db, const struct schema *schema, struct error *error);

/* The paths of the copies that migrations left beside the database at `path`. */
GPtrArray *migration_copies(const char *path);

/* Writes what the connection sees to a new file, and flushes it to disk. */
bool db_copy(struct db *db, const char *path, struct error *error);
