#include "db/tests.h"

#include "base/text.h"
#include "db/sql.h"

#include <string.h>

#define SELECT_TESTS                                                                                                   \
    "SELECT id, name, role, generated, weight, family, columns, rows, colours, bound, reference,"                      \
    " input_hash, solution_hash, recipe, seed, answer_given, reference_text FROM tests"

static const char *const role_names[] = {"secret", "sample", "live", "withdrawn", NULL};

static struct test *read_test(const struct query *query)
{
    struct test *test = g_new(struct test, 1);
    *test = (struct test){
        .id = query_int(query, 0),
        .name = query_copy(query, 1),
        .role = text_index(query_text(query, 2), role_names),
        .generated = query_int(query, 3),
        .weight = query_real(query, 4),
        .family = query_copy(query, 5),
        .columns = query_int(query, 6),
        .rows = query_int(query, 7),
        .colours = query_int(query, 8),
        .bound = query_int_or(query, 9, -1),
        .reference = query_is_null(query, 10) ? -1 : query_real(query, 10),
        .input_hash = query_hash(query, 11),
        .solution_hash = query_hash(query, 12),
        .recipe = query_copy(query, 13),
        .seed = query_copy(query, 14),
        .answer_given = query_int(query, 15),
        .reference_text = query_copy(query, 16),
    };
    return test;
}

void test_free(struct test *test)
{
    g_free(test->name);
    g_free(test->family);
    g_free(test->recipe);
    g_free(test->seed);
    g_free(test->reference_text);
    g_free(test);
}

static GPtrArray *read_tests(struct query *query, struct error *error)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    while (query_next(query))
        g_ptr_array_add(tests, read_test(query));
    return query_succeeded(query, error) ? g_steal_pointer(&tests) : NULL;
}

GPtrArray *tests_list(struct db *db, enum test_role role, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, SELECT_TESTS " WHERE role = ? ORDER BY name", sql_text(role_names[role]));
    return read_tests(&query, error);
}

GPtrArray *tests_list_all(struct db *db, struct error *error)
{
    scoped(query) struct query query = query_start(db, SELECT_TESTS " WHERE role <> 'retired' ORDER BY name");
    return read_tests(&query, error);
}

GPtrArray *tests_list_committed(struct db *db, struct error *error)
{
    GPtrArray *tests = tests_list_all(db, error);
    for (guint i = tests ? tests->len : 0; i-- > 0;)
        if (!test_is_committed(tests->pdata[i]))
            g_ptr_array_remove_index(tests, i);
    return tests;
}

const struct test *tests_named(const GPtrArray *tests, const char *name)
{
    for (guint i = 0; i < tests->len; i++)
        if (g_strcmp0(((const struct test *)tests->pdata[i])->name, name) == 0)
            return tests->pdata[i];
    return NULL;
}

const struct test *tests_holding(const GPtrArray *tests, const struct hash *input)
{
    for (guint i = 0; i < tests->len; i++)
        if (hash_equal(&((const struct test *)tests->pdata[i])->input_hash, input))
            return tests->pdata[i];
    return NULL;
}

struct test *test_find(struct db *db, const char *name, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, SELECT_TESTS " WHERE name = ? AND role <> 'retired'", sql_text(name));
    if (query_next(&query))
        return read_test(&query);
    if (query_succeeded(&query, error))
        error_not_found(error, "there is no test '%s'; 'shiftjudge tests' lists them", name);
    return NULL;
}

bool test_add(struct db *db, const struct test *test, struct error *error)
{
    int64_t id;
    return sql_run(db, error,
                   "DELETE FROM counted_runs WHERE limits IN (SELECT id FROM limits) AND test = (SELECT id FROM tests"
                   " WHERE input_hash = ? AND role = 'retired' AND (answer_given OR ?) AND solution_hash IS NOT ?)",
                   sql_hash(&test->input_hash), sql_int(test->answer_given), sql_hash(&test->solution_hash)) &&
           sql_get_int(
               db, &id, error,
               "INSERT INTO tests (name, role, generated, weight, family, recipe, seed, input_hash, solution_hash,"
               " columns, rows, colours, bound, reference, answer_given, reference_text)"
               " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?, ?, ?, ?, ?14, ?15, ?16)"
               " ON CONFLICT (input_hash) DO UPDATE SET (name, role, generated, weight, family, recipe, seed) ="
               " (?1, ?2, ?3, ?4, ?5, ?6, ?7), answer_given = ?15,"
               " solution_hash = iif(?15 OR answer_given, ?9, coalesce(solution_hash, ?9)),"
               " reference = iif(?15 OR answer_given, ?14, coalesce(reference, ?14)),"
               " reference_text = iif(?15 OR answer_given OR reference IS NULL, ?16, reference_text)"
               " WHERE role = 'retired' RETURNING id",
               sql_text(test->name), sql_text(role_names[test->role]), sql_int(test->generated), sql_real(test->weight),
               sql_text(test->family), sql_text(test->recipe), sql_text(test->seed), sql_hash(&test->input_hash),
               sql_hash(&test->solution_hash), sql_int_if(test->columns, test->columns),
               sql_int_if(test->rows, test->rows), sql_int_if(test->colours, test->colours),
               sql_int_if(test->bound != -1, test->bound), sql_objective_if(test->reference != -1, test->reference),
               sql_int(test->answer_given), sql_text(test->reference_text)) &&
           (id || error_refuse(error, "test %s is the same as another", test->name));
}

bool test_retire(struct db *db, const struct test *test, struct error *error)
{
    return sql_run(db, error, "UPDATE tests SET role = 'retired' WHERE id = ?", sql_int(test->id));
}

bool test_set_role(struct db *db, const struct test *test, enum test_role role, struct error *error)
{
    return sql_run(db, error, "UPDATE tests SET role = ? WHERE id = ?", sql_text(role_names[role]), sql_int(test->id));
}

bool test_has_runs(struct db *db, const struct test *test, bool *has_runs, struct error *error)
{
    int64_t found = 0;
    const bool done = sql_get_int(
        db, &found, error, "SELECT 1 FROM counted_runs WHERE limits IN (SELECT id FROM limits) AND test = ? LIMIT 1",
        sql_int(test->id));
    *has_runs = found;
    return done;
}
