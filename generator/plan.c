#include "generator/plan.h"

#include "base/units.h"

/* A seed must give the same set in every release, so these lines never change. */
const char *const standard_plan[] = {
    "distinct 2x2",
    "shuffle 3x3 colours=3",
    "distinct 3x3",
    "scramble 4x4 colours=16 moves=10",
    "distinct 5x5",
    "picture 8x8 colours=4 pattern=rings",
    "distinct 9x11",
    "shuffle 16x16 colours=2",
    "scramble 30x20 colours=20 moves=25",
    "skewed 40x40 colours=8",
    "shuffle 2x500 colours=10",
    "shuffle 999x2 colours=99",
    "picture 100x100 colours=9 pattern=blocks",
    "shuffle 100x100 colours=99",
    "scramble 300x300 colours=50 moves=300",
    "picture 400x250 colours=12 pattern=stripes",
    "shuffle 500x500 colours=2",
    "local 999x999 colours=30 swaps=50",
    "planted 999x999 colours=37",
    "shuffle 999x999 colours=99",
    NULL,
};

bool weight_parse(const char *text, double *weight, struct error *error)
{
    if (!decimal_parse(text, weight, error))
        return error_wrap(error, "weight");
    return (*weight >= 1e-6 && *weight <= 1e6) ||
           error_set(error, "weight: '%s' is not from 0.000001 to 1000000", text);
}

bool plan_line_parse(const char *text, struct plan_line *line, struct error *error)
{
    struct recipe_extra extras[] = {{.key = "count"}, {.key = "weight"}, {0}};
    const bool parsed = recipe_parse(text, &line->recipe, extras, error);
    g_autofree char *count_text = extras[0].value;
    g_autofree char *weight_text = extras[1].value;
    int64_t count = 1;
    if (!parsed || (count_text && !integer_parse(count_text, 1, MOST_TESTS, &count, error)))
        return parsed && error_wrap(error, "count");
    line->count = (int)count;
    line->weight = 1;
    return !weight_text || weight_parse(weight_text, &line->weight, error);
}
