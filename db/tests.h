/* The tests of a contest. */
#pragma once

#include "base/hash.h"
#include "db/db.h"

#include <stdint.h>

enum test_role {
    TEST_SECRET, /* counts for the standings */
    TEST_SAMPLE  /* public; counts for nothing */
};

/* The columns of the tests table, which db/assets/schema-1.sql explains. */
struct test {
    int64_t id;
    char *name;
    enum test_role role;
    bool generated;
    double weight;
    char *family;
    int columns, rows, colours; /* 0 for a task pack */
    int64_t bound, reference;   /* -1 when not known */
    struct hash input_hash, solution_hash;
};

/* Of `struct test *`, by name. */
GPtrArray *tests_list(struct db *db, enum test_role role, struct error *error);

/* A secret test or a sample. An unknown name is an error. */
struct test *test_find(struct db *db, const char *name, struct error *error);

void test_free(struct test *test);
SCOPED_POINTER(test, test_free)
