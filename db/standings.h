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

/* Every disturbed attempt, whether or not it counts. */
typedef void disturbed_run_visitor(void *context, int64_t id, int64_t entry, int64_t test);
bool disturbed_runs_visit(struct db *db, disturbed_run_visitor *visit, void *context, struct error *error);

/* Likewise every attempt whose objective has a text. */
typedef void objective_text_visitor(void *context, int64_t id, int64_t entry, int64_t test, const char *text);
bool objective_texts_visit(struct db *db, objective_text_visitor *visit, void *context, struct error *error);
