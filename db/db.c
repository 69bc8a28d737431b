#include "db/db.h"

#include "db/migrations.h"
#include "db/snapshot.h"
#include "db/sql.h"

enum {
    PATIENCE_MS = 10 * 60 * 1000
};

/* SQLite otherwise counts each allocation, under one lock for all threads. This must precede any use of it. */
static void __attribute__((constructor)) stop_counting_memory(void)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

static void finalize_statement(void *statement)
{
    sqlite3_finalize(statement);
}

/* Changing the journal mode does not wait for other connections, so it is retried here. */
static bool use_write_ahead_log(struct db *db, struct error *error)
{
    for (int waited_ms = 0; !sql_script(db, "PRAGMA journal_mode = WAL", error); waited_ms += 10) {
        if (sqlite3_errcode(db->handle) != SQLITE_BUSY || waited_ms > PATIENCE_MS)
            return false;
        sqlite3_sleep(10);
    }
    return true;
}

/* `file` is what is really opened, and `path` is its name in errors. */
static struct db *connect_to(const char *file, const char *path, int flags, struct error *error)
{
    scoped(db) struct db *db = g_new0(struct db, 1);
    db->path = g_strdup(path);
    db->idle_statements = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, finalize_statement);
    /* Some builds of SQLite take a name that begins with "file:" for a URI. */
    g_autofree char *name = g_strconcat(g_str_has_prefix(file, "file:") ? "./" : "", file, NULL);
    if (sqlite3_open_v2(name, &db->handle, flags | SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        sql_failure(db, error);
        return NULL;
    }
    sqlite3_busy_timeout(db->handle, PATIENCE_MS);
    return sql_define_visit(db, error) ? g_steal_pointer(&db) : NULL;
}

/* Foreign keys come last, since a migration may drop a table and make it anew. */
static bool make_ready(struct db *db, bool may_be_empty, struct error *error)
{
    const struct schema schema = schema_of_this_release();
    return schema_check(db, &schema, may_be_empty, error) &&
           sql_script(db, "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON", error) &&
           use_write_ahead_log(db, error) && schema_migrate(db, &schema, error) &&
           sql_script(db, "PRAGMA foreign_keys = ON", error);
}

struct db *db_open(const char *path, struct error *error)
{
    scoped(db) struct db *db = connect_to(path, path, 0, error);
    return db && make_ready(db, false, error) ? g_steal_pointer(&db) : NULL;
}

struct db *db_create(const char *path, struct error *error)
{
    scoped(db) struct db *db = connect_to(path, path, SQLITE_OPEN_CREATE, error);
    return db && make_ready(db, true, error) ? g_steal_pointer(&db) : NULL;
}

struct db *db_open_snapshot(const char *path, struct error *error)
{
    scoped(db) struct db *db = connect_to(":memory:", path, 0, error);
    return db && snapshot_read(path, db->handle, error) && sql_script(db, "PRAGMA temp_store = MEMORY", error) &&
                   make_ready(db, false, error)
               ? g_steal_pointer(&db)
               : NULL;
}

struct db *db_open_again(const struct db *db, struct error *error)
{
    return connect_to(sqlite3_db_filename(db->handle, "main"), db->path, 0, error);
}

bool db_is_snapshot(const struct db *db)
{
    return *sqlite3_db_filename(db->handle, "main") == '\0';
}

bool db_forbid_writes(struct db *db, struct error *error)
{
    return sql_script(db, "PRAGMA query_only = ON", error);
}

void db_set_actor(struct db *db, const char *actor)
{
    g_free(db->actor);
    db->actor = g_strdup(actor);
}

void db_close(struct db *db)
{
    g_hash_table_unref(db->idle_statements);
    sqlite3_close(db->handle);
    g_free(db->path);
    g_free(db->actor);
    g_free(db);
}

static bool begin(struct transaction *transaction, struct db *db, const char *sql, struct error *error)
{
    transaction->nested = !sqlite3_get_autocommit(db->handle);
    if (!sql_run(db, error, transaction->nested ? "SAVEPOINT nested" : sql))
        return false;
    transaction->db = db;
    return true;
}

bool transaction_begin(struct transaction *transaction, struct db *db, struct error *error)
{
    /* A read that is upgraded to a write fails at once, whatever the busy timeout. */
    return begin(transaction, db, "BEGIN IMMEDIATE", error);
}

bool transaction_begin_reading(struct transaction *transaction, struct db *db, struct error *error)
{
    return begin(transaction, db, "BEGIN", error);
}

bool transaction_commit(struct transaction *transaction, struct error *error)
{
    if (!sql_run(transaction->db, error, transaction->nested ? "RELEASE nested" : "COMMIT"))
        return false;
    transaction->db = NULL;
    return true;
}

void transaction_roll_back(struct transaction *transaction)
{
    struct error ignored; /* after some failures SQLite has rolled back already */
    struct db *db = g_steal_pointer(&transaction->db);
    if (db)
        sql_script(db, transaction->nested ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK", &ignored);
}
