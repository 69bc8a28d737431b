#include "exercise.h"

#include <math.h>

static long read_triple(struct reader *output, const long *bound)
{
    const long a = read_integer(output, "a", 1, *bound), b = read_integer(output, "b", 1, *bound);
    const long c = read_integer(output, "c", 1, *bound);
    if (a * a + b * b != c * c)
        refuse(output, "this is not a Pythagorean triple");
    return c * *bound + (a < b ? a : b);
}

void check_exercise(struct reader *input, struct reader *output)
{
    const long bound = read_integer(input, "N", 1, 5000);
    read_end(input);
    long count = 0;
    for (long a = 1; a < bound; a++)
        for (long b = a; a * a + b * b <= bound * bound; b++) {
            const long c = (long)sqrt((double)(a * a + b * b));
            count += c * c == a * a + b * b;
        }
    expect_list(output, count, read_triple, &bound);
}
