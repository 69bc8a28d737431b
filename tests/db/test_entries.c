#include "db/entries.h"
#include "db/sql.h"
#include "db/state.h"
#include "tests/support/unit.h"

enum {
    AUTHORS = 20,
    ENTRIES = 200
};

/* Some entries are rejected, some are chosen by their authors, and the jury has decided on some. */
static struct db *tangled_contest(GRand *random)
{
    static const char *const actions[] = {"restore", "disqualify", "exhibit"};
    struct error error;
    scoped(settings) const struct settings *settings = settings_parse("", "", &error);
    struct db *db = db_create(":memory:", &error);
    assert_ok(db && state_set_settings(db, settings, false, &error), &error);
    for (int author = 1; author <= AUTHORS; author++)
        assert_ok(sql_run(db, &error, "INSERT INTO authors (number) VALUES (?)", sql_int(author)), &error);
    for (int number = 1; number <= ENTRIES; number++) {
        const int earlier = g_rand_int_range(random, 1, number + 1), event = g_rand_int_range(random, 0, 20);
        assert_ok(sql_run(db, &error,
                          "INSERT INTO entries (number, id, fingerprint, received_at, dated, author)"
                          " VALUES (?1, 'e' || ?1, ?1, ?2, 0, ?3)",
                          sql_int(number), sql_int(g_rand_int_range(random, 0, 30)),
                          sql_int(g_rand_int_range(random, 1, AUTHORS + 1))),
                  &error);
        if (event < 3)
            assert_ok(sql_run(db, &error, "INSERT INTO log (action, entry, last_entry) VALUES (?, ?, ?)",
                              sql_text(actions[event]), sql_int(earlier), sql_int(number)),
                      &error);
        else if (event == 3)
            assert_ok(sql_run(db, &error,
                              "INSERT INTO choices (author, entry) SELECT author, number FROM entries WHERE number = ?",
                              sql_int(earlier)),
                      &error);
        else if (event < 8)
            assert_ok(sql_run(db, &error,
                              "INSERT INTO findings (entry, severity, topic, code, message_json)"
                              " VALUES (?, 'problem', 'doc', 'no-doc', '{}')",
                              sql_int(number)),
                      &error);
    }
    return db;
}

TEST(a_list_names_the_same_successors_as_the_view)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 10; round++) {
        struct error error;
        scoped(db) struct db *db = tangled_contest(random);
        g_autoptr(GPtrArray) entries = entries_list(db, &error);
        assert_ok(entries, &error);
        int replaced = 0;
        for (guint i = 0; i < entries->len; i++) {
            const struct entry *entry = entries->pdata[i];
            int64_t successor;
            assert_ok(sql_get_int(db, &successor, &error, "SELECT replaced_by FROM entry_status WHERE number = ?",
                                  sql_int(entry->number)),
                      &error);
            assert_int_equal(entry->replaced_by, successor);
            replaced += entry->status == ENTRY_REPLACED;
        }
        assert_true(replaced > AUTHORS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_names_the_same_successors_as_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
