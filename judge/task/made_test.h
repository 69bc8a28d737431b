/* A test on its way from a task's plan to the store. */
#pragma once

#include "db/store.h"
#include "db/tests.h"

/* Adds a `struct test *` that is yet to be made. `family` is a word for its kind, which is published, and `recipe` is
 * all that `make` needs besides the seed. Tests are named 01, 02 and so on. Samples are public, and named sample-1,
 * sample-2. A task may name a test itself. */
void test_orders_add(GPtrArray *orders, const char *family, const char *recipe, double weight, enum test_role role);

/* How the recipe of a test begins that is a file of the task's, and not one of a kind that can be made. */
#define FIXED_RECIPE "file="

static inline bool test_is_fixed(const struct test *test)
{
    return test->recipe && g_str_has_prefix(test->recipe, FIXED_RECIPE);
}

/* The name of the test whose input is this file, or why it cannot be one. */
char *test_name_after(const char *path, struct error *error);

struct made_test {
    GBytes *input;
    GBytes *solution;           /* may be NULL */
    bool answer_given;          /* the solution came with the input */
    int64_t lower_bound;        /* this and the next are -1 when not known */
    double reference;           /* the solution's objective */
    char *reference_text;       /* may be NULL */
    int columns, rows, colours; /* 0 for an input that is no board */
};

static inline void made_test_clear(struct made_test *test)
{
    g_clear_pointer(&test->reference_text, g_free);
    g_clear_pointer(&test->input, g_bytes_unref);
    g_clear_pointer(&test->solution, g_bytes_unref);
}
SCOPED_VALUE(made_test, made_test_clear)

struct hash made_test_hash(const struct made_test *made);

/* Puts its facts, but no hash, in `test`. */
void made_test_describe(const struct made_test *made, struct test *test);

/* Puts its files in the store, and describes it in `test`. */
bool made_test_store(const struct made_test *made, const struct store *store, struct test *test, struct error *error);
