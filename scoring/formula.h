/* The organiser's formula: the points for one solved run. It is a preset or an SQL expression (docs/scoring.md). */
#pragma once

#include "scoring/standings.h"

#define MOST_SUM 1e12 /* points, in a run or in all */

/* What a formula's variables stand for. The objectives may be NOT_KNOWN; times are beyond the free time. */
struct formula_inputs {
    double objective, best, lower_bound, reference;
    int64_t time_ms, fastest_ms;
};

/* Uses the rules' formula, objective and time limit. */
struct formula *formula_compile(const struct scoring_rules *rules, struct error *error);
void formula_free(struct formula *formula);
SCOPED_POINTER(formula, formula_free)

/* In millionths. NULL, a negative value and one above a million points (MOST_SUM for `sum`)
 * are errors. Not for two threads at once. */
bool formula_points(const struct formula *formula, const struct formula_inputs *inputs, int64_t *points,
                    struct error *error);

/* A score's first 15 digits, so that no binary fraction shows in a sum. */
__int128 score_in_quadrillionths(double score);

/* To millionths. */
static inline int64_t quadrillionths_round(__int128 quadrillionths)
{
    return (int64_t)MIN((quadrillionths + 500000000) / 1000000000, INT64_MAX / 2);
}

/* For readers: "100 × best ÷ moves × (1 − 0.2 × time ÷ time_limit)", or the organiser's own expression. */
const char *formula_text(const struct formula *formula);

/* The same with the values in place of the variables. */
char *formula_working(const struct formula *formula, const struct formula_inputs *inputs);

/* Whether the tests' weighted points are added up, rather than averaged. */
bool formula_adds(const struct formula *formula);

/* Whether less total time orders entries with equal points. */
bool formula_breaks_ties_by_time(const struct formula *formula);

/* Whether `name`, in any case, is one of the variables that it could use. */
bool formula_has_variable(const struct formula *formula, const char *name);
