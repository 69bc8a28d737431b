/* What the standings are worked out from. The runs are handed over one by one, since there may be millions.
 * A visitor must not use the database. */
#pragma once

#include "base/verdict.h"
#include "db/tests.h"

#include <stdint.h>

/* A run that counts under the present limits. */
struct counted_run {
    int64_t id, entry, test;
    enum verdict verdict;
    double objective;
    int64_t cpu_ms;
};

typedef void counted_run_visitor(void *context, const struct counted_run *run);

/* Those on the tests of one role. Call it within a transaction. */
bool counted_runs_visit(struct db *db, enum test_role role, counted_run_visitor *visit, void *context,
                        struct error *error);

/* What few attempts have, and so is read apart. */
struct rare_run {
    int64_t id, entry, test;
    bool disturbed;
    const char *objective_text; /* may be NULL */
};

/* Every attempt with either, whether or not it counts. One with both comes twice, with one each time. */
typedef void rare_run_visitor(void *context, const struct rare_run *run);
bool rare_runs_visit(struct db *db, rare_run_visitor *visit, void *context, struct error *error);
