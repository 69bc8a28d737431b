/* The tests of a contest. */
#pragma once

#include "base/hash.h"
#include "db/db.h"

#include <stdint.h>

enum test_role {
    TEST_SECRET,   /* counts for the standings */
    TEST_SAMPLE,   /* public; counts for nothing */
    TEST_LIVE,     /* hidden; counts for the live standings alone */
    TEST_WITHDRAWN /* was secret, and is still in the commitment; counts for nothing */
};

/* The columns of the tests table, which db/assets/ explains. */
struct test {
    int64_t id;
    char *name;
    enum test_role role;
    bool generated;
    double weight;
    char *family;
    char *recipe, *seed;        /* NULL for the organiser's own. The seed is a secret */
    int columns, rows, colours; /* 0 for a task pack */
    int64_t bound;              /* this and the next are -1 when not known */
    double reference;
    char *reference_text; /* may be NULL */
    struct hash input_hash, solution_hash;
    bool answer_given; /* the solution came with the input, and the commitment covers it */
};

/* Of `struct test *`, by name. */
GPtrArray *tests_list(struct db *db, enum test_role role, struct error *error);

/* Those of every role. */
GPtrArray *tests_list_all(struct db *db, struct error *error);

/* Those that the commitment covers. */
GPtrArray *tests_list_committed(struct db *db, struct error *error);

static inline bool test_is_committed(const struct test *test)
{
    return test->role == TEST_SECRET || test->role == TEST_WITHDRAWN;
}

/* The test of a list that has the name, or the input; or NULL. */
const struct test *tests_named(const GPtrArray *tests, const char *name);
const struct test *tests_holding(const GPtrArray *tests, const struct hash *input);

/* A test of any role. An unknown name is an error. */
struct test *test_find(struct db *db, const char *name, struct error *error);

/* A retired test with the same input comes back, with its runs unless it is given another answer. */
bool test_add(struct db *db, const struct test *test, struct error *error);
bool test_retire(struct db *db, const struct test *test, struct error *error);
bool test_set_role(struct db *db, const struct test *test, enum test_role role, struct error *error);

bool test_has_runs(struct db *db, const struct test *test, bool *has_runs, struct error *error);

void test_free(struct test *test);
SCOPED_POINTER(test, test_free)
