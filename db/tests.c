#include "db/tests.h"

#include "db/sql.h"

#define SELECT_TESTS                                                                                                   \
    "SELECT id, name, role = 'sample', generated, weight, family, columns, rows, colours, bound, reference,"           \
    " input_hash, solution_hash FROM tests"

static const char *role_name(enum test_role role)
{
    return role == TEST_SAMPLE ? "sample" : "secret";
}

static struct test *read_test(const struct query *query)
{
    struct test *test = g_new(struct test, 1);
    *test = (struct test){
        .id = query_int(query, 0),
        .name = query_copy(query, 1),
        .role = query_int(query, 2) ? TEST_SAMPLE : TEST_SECRET,
        .generated = query_int(query, 3),
        .weight = query_real(query, 4),
        .family = query_copy(query, 5),
        .columns = query_int(query, 6),
        .rows = query_int(query, 7),
        .colours = query_int(query, 8),
        .bound = query_int_or(query, 9, -1),
        .reference = query_int_or(query, 10, -1),
        .input_hash = query_hash(query, 11),
        .solution_hash = query_hash(query, 12),
    };
    return test;
}

void test_free(struct test *test)
{
    g_free(test->name);
    g_free(test->family);
    g_free(test);
}

GPtrArray *tests_list(struct db *db, enum test_role role, struct error *error)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    scoped(query) struct query query =
        query_start(db, SELECT_TESTS " WHERE role = ? ORDER BY name", sql_text(role_name(role)));
    while (query_next(&query))
        g_ptr_array_add(tests, read_test(&query));
    return query_succeeded(&query, error) ? g_steal_pointer(&tests) : NULL;
}

struct test *test_find(struct db *db, const char *name, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, SELECT_TESTS " WHERE name = ? AND role <> 'retired'", sql_text(name));
    if (query_next(&query))
        return read_test(&query);
    if (query_succeeded(&query, error))
        error_set(error, "there is no test '%s'; 'shiftjudge tests' lists them", name);
    return NULL;
}
