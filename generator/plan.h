/* A test plan: lines such as "shuffle 100x100 colours=10 count=3 weight=2". */
#pragma once

#include "generator/recipe.h"

enum {
    MOST_TESTS = 10000
};

struct plan_line {
    struct recipe recipe;
    int count;
    double weight;
};

bool plan_line_parse(const char *text, struct plan_line *line, struct error *error);

/* A number from 0.000001 to 1,000,000. */
bool weight_parse(const char *text, double *weight, struct error *error);

/* The lines of the standard set of 20 tests, NULL-ended. */
extern const char *const standard_plan[];
