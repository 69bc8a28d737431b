#include "exercise.h"

#include <math.h>

/* The terms shrink like the root of 3 ÷ n. With the lowest bound, neighbours still differ by more than twice the
 * tolerance. */
enum {
    MOST_TERMS = 4000
};

static double terms[MOST_TERMS];

static long read_term(struct reader *output, const long *count)
{
    const double term = read_real(output, "a term");
    for (long i = 0; i < *count; i++)
        if (fabs(term - terms[i]) <= 1e-6)
            return i;
    refuse(output, "this is not one of the terms");
}

void check_exercise(struct reader *input, struct reader *output)
{
    double x = read_real(input, "x");
    const double bound = read_real(input, "the bound");
    if (fabs(x) > 100 || bound < 0.03 || bound > 1)
        refuse(input, "x must be from -100 to 100, and the bound from 0.03 to 1");
    read_end(input);
    long count = 0;
    do
        terms[count++] = x = sin(x);
    while (fabs(x) >= bound);
    expect_list(output, count, read_term, &count);
}
