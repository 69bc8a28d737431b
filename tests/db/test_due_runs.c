#include "db/due_runs.h"
#include "db/sql.h"
#include "db/state.h"
#include "tests/support/unit.h"

enum {
    FAILED = -1
};

static const struct entry the_entry = {.number = 1, .program_path = "a.exe"};
static const struct test the_test = {.id = 1};

static struct db *tiny_contest(void)
{
    struct error error;
    scoped(settings) const struct settings *settings = settings_parse("", "", &error);
    struct db *db = db_create(":memory:", &error);
    assert_ok(db && state_set_settings(db, settings, false, &error) &&
                  sql_script(db,
                             "INSERT INTO entries (number, id, fingerprint, received_at, dated, program_path)"
                             " VALUES (1, 'a', 'a', 0, 0, 'a.exe');"
                             "INSERT INTO tests (id, input_hash, name, role, generated, weight, family)"
                             " VALUES (1, '', '01', 'secret', 0, 1, '')",
                             &error),
              &error);
    return db;
}

static void add_attempt(GArray *attempts, int64_t moves, int64_t cpu_ms)
{
    const struct run run = {.result = {.verdict = moves == FAILED ? VERDICT_TIME_LIMIT : VERDICT_SOLVED,
                                       .objective = moves,
                                       .cpu_ms = cpu_ms}};
    g_array_append_val(attempts, run);
}

static bool record_all(struct db *db, int64_t attempts_before, bool settles, GArray *attempts)
{
    struct error error;
    bool recorded;
    const struct due_run due_run = {&the_entry, &the_test, 1, attempts_before, .settles = settles};
    assert_ok(due_run_record(db, &due_run, attempts, &recorded, &error), &error);
    return recorded;
}

static bool record(struct db *db, int64_t attempts_before, bool settles, int64_t moves, int64_t cpu_ms)
{
    g_autoptr(GArray) attempts = runs_new();
    add_attempt(attempts, moves, cpu_ms);
    return record_all(db, attempts_before, settles, attempts);
}

/* Such as "first retry*:3/900", where the star marks the one that counts, with its moves and the time that counts. */
static void assert_attempts(struct db *db, const char *expected)
{
    struct error error;
    g_autoptr(GArray) runs = runs_list(db, 1, 1, &error);
    assert_ok(runs, &error);
    static const char *const purposes[PURPOSE_COUNT] = {"first", "retry", "rejudge", "settle"};
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < runs->len; i++) {
        const struct run *run = &g_array_index(runs, struct run, i);
        g_string_append_printf(found, "%s%s", i ? " " : "", purposes[run->purpose]);
        if (run->counts)
            g_string_append_printf(found, "*:%d/%d", (int)run->result.objective, (int)run->counted_cpu_ms);
    }
    assert_string_equal(found->str, expected);
}

TEST(a_result_that_comes_twice_is_stored_once)
{
    struct error error;
    scoped(db) struct db *db = tiny_contest();
    assert_true(record(db, 0, false, 5, 10));
    assert_false(record(db, 0, false, 3, 10));
    assert_attempts(db, "first*:5/10");

    assert_ok(runs_discount(db, 1, 1, &error), &error);
    assert_false(record(db, 0, false, 3, 10));
    assert_true(record(db, 1, false, 7, 20));
    assert_attempts(db, "first rejudge*:7/20");
}

TEST(the_second_try_of_a_near_miss_counts)
{
    scoped(db) struct db *db = tiny_contest();
    g_autoptr(GArray) attempts = runs_new();
    add_attempt(attempts, FAILED, 10500);
    add_attempt(attempts, 3, 9900);
    assert_true(record_all(db, 0, false, attempts));
    assert_attempts(db, "first retry*:3/9900");
}

TEST(a_result_of_a_program_since_replaced_is_dropped)
{
    struct error error;
    scoped(db) struct db *db = tiny_contest();
    assert_ok(sql_script(db, "UPDATE entries SET program_path = 'b.exe'", &error), &error);
    assert_false(record(db, 0, false, 5, 10));
}

TEST(settling_keeps_the_moves_and_takes_the_median_of_attempts_no_worse)
{
    scoped(db) struct db *db = tiny_contest();
    assert_true(record(db, 0, false, 5, 900));
    assert_true(record(db, 1, true, 3, 500));
    assert_attempts(db, "first*:5/700 settle");
    assert_true(record(db, 2, true, 6, 1));
    assert_true(record(db, 3, true, FAILED, 10000));
    assert_true(record(db, 4, true, 5, 600));
    assert_attempts(db, "first*:5/600 settle settle settle settle");
}

static void record_disturbed(struct db *db, int64_t attempts_before, int64_t moves, int64_t cpu_ms, int64_t lost_ms)
{
    g_autoptr(GArray) attempts = runs_new();
    add_attempt(attempts, moves, cpu_ms);
    g_array_index(attempts, struct run, 0).result.disturbed = true;
    g_array_index(attempts, struct run, 0).result.disturbance_ms = lost_ms;
    assert_true(record_all(db, attempts_before, attempts_before > 0, attempts));
}

TEST(settling_replaces_a_disturbed_run_by_a_calmer_one_however_it_scores)
{
    scoped(db) struct db *db = tiny_contest();
    record_disturbed(db, 0, 5, 400, 500);
    record_disturbed(db, 1, 3, 300, 600);
    assert_attempts(db, "first*:5/400 settle");
    record_disturbed(db, 2, FAILED, 700, 200);
    assert_attempts(db, "first settle settle*:0/700");
    assert_true(record(db, 3, true, 9, 900));
    record_disturbed(db, 4, 9, 100, 800);
    assert_attempts(db, "first settle settle settle*:9/900 settle");
}

TEST(final_standings_take_no_late_result)
{
    struct error error;
    scoped(db) struct db *db = tiny_contest();
    assert_ok(state_set_final(db, true, &error), &error);
    g_autoptr(GArray) attempts = runs_new();
    add_attempt(attempts, 3, 1);
    bool recorded;
    assert_false(
        due_run_record(db, &(struct due_run){&the_entry, &the_test, .limits_id = 1}, attempts, &recorded, &error));
    assert_contains(error.message, "the standings are final");
    assert_attempts(db, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_that_comes_twice_is_stored_once),
        cmocka_unit_test(the_second_try_of_a_near_miss_counts),
        cmocka_unit_test(a_result_of_a_program_since_replaced_is_dropped),
        cmocka_unit_test(settling_keeps_the_moves_and_takes_the_median_of_attempts_no_worse),
        cmocka_unit_test(settling_replaces_a_disturbed_run_by_a_calmer_one_however_it_scores),
        cmocka_unit_test(final_standings_take_no_late_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
