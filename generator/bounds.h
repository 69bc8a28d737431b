/* How many moves a puzzle needs: a proven lower bound, and the best solution found. */
#pragma once

#include "validator/puzzle.h"

struct bounds {
    int64_t lower;
    int64_t upper;    /* the solution's length */
    GBytes *solution; /* a clean SHIFTING.OUT, which the checker has replayed */
};

static inline bool bounds_optimal(const struct bounds *bounds)
{
    return bounds->lower == bounds->upper;
}

void bounds_clear(struct bounds *bounds);
SCOPED_VALUE(bounds, bounds_clear)
