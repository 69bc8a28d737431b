#include "db/migrations.h"
#include "db/sql.h"
#include "tests/support/unit.h"

static struct db *contest_with_a_seed(const char *path)
{
    struct error error;
    struct db *db = db_create(path, &error);
    assert_ok(db && sql_script(db, "UPDATE contest SET seed = '42'", &error), &error);
    return db;
}

static int64_t ask(struct db *db, const char *sql)
{
    struct error error;
    int64_t answer;
    assert_ok(sql_get_int(db, &answer, &error, sql), &error);
    return answer;
}

static struct schema future_schema(const char *last_step)
{
    struct schema schema = schema_of_this_release();
    schema.steps[schema.version++] = "ALTER TABLE contest ADD COLUMN edition INTEGER DEFAULT 7";
    schema.steps[schema.version++] = last_step;
    return schema;
}

TEST(a_migration_keeps_the_data_and_a_copy_of_the_old_database)
{
    struct error error;
    scoped(scratch) struct scratch *scratch = test_scratch();
    g_autofree char *path = g_build_filename(scratch->path, "contest.db", NULL);
    scoped(db) struct db *db = contest_with_a_seed(path);
    const struct schema future = future_schema("UPDATE contest SET edition = edition + seed");
    assert_ok(schema_migrate(db, &future, &error), &error);
    assert_int_equal(ask(db, "SELECT edition FROM contest"), 49);
    assert_int_equal(ask(db, "PRAGMA user_version"), future.version);

    g_autoptr(GPtrArray) copies = migration_copies(path);
    assert_int_equal(copies->len, 1);
    scoped(db) struct db *copy = db_open(copies->pdata[0], &error);
    assert_ok(copy, &error);
    assert_int_equal(ask(copy, "SELECT seed FROM contest"), 42);
}

TEST(a_migration_that_fails_changes_nothing)
{
    struct error error;
    scoped(scratch) struct scratch *scratch = test_scratch();
    g_autofree char *path = g_build_filename(scratch->path, "contest.db", NULL);
    scoped(db) struct db *db = contest_with_a_seed(path);
    const struct schema future = future_schema("UPDATE contest SET seed = '0'; UPDATE nowhere SET x = 1");
    assert_false(schema_migrate(db, &future, &error));
    assert_contains(error.message, "no such table: nowhere");
    assert_int_equal(ask(db, "SELECT seed FROM contest"), 42);
    assert_int_equal(ask(db, "SELECT count(*) FROM pragma_table_info('contest') WHERE name = 'edition'"), 0);
    assert_int_equal(ask(db, "PRAGMA user_version"), schema_of_this_release().version);
}

TEST(a_strange_database_is_refused_untouched)
{
    static const struct {
        const char *change, *message;
    } cases[] = {
        {"PRAGMA user_version = 999", "comes from a newer shiftjudge"},
        {"PRAGMA journal_mode = DELETE; PRAGMA user_version = 999", "comes from a newer shiftjudge"},
        {"PRAGMA application_id = 1", "is not a shiftjudge database"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct error error;
        scoped(scratch) struct scratch *scratch = test_scratch();
        g_autofree char *path = g_build_filename(scratch->path, "contest.db", NULL);
        struct db *db = contest_with_a_seed(path);
        assert_ok(sql_script(db, cases[i].change, &error), &error);
        db_close(db);

        g_autoptr(GBytes) before = file_read(path, 1 << 20, &error);
        assert_null(db_open(path, &error));
        assert_contains(error.message, cases[i].message);
        g_autoptr(GBytes) after = file_read(path, 1 << 20, &error);
        assert_true(g_bytes_equal(before, after));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_migration_keeps_the_data_and_a_copy_of_the_old_database),
        cmocka_unit_test(a_migration_that_fails_changes_nothing),
        cmocka_unit_test(a_strange_database_is_refused_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
