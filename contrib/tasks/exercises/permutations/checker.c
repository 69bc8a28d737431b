#include "exercise.h"

static long read_permutation(struct reader *output, const long *n)
{
    long digits = 0, seen = 0;
    for (long i = 0; i < *n; i++) {
        const long number = read_integer(output, "a number", 1, *n);
        if (seen >> number & 1)
            refuse(output, "a number stands twice in one permutation");
        seen |= 1L << number;
        digits = 10 * digits + number;
    }
    return digits;
}

void check_exercise(struct reader *input, struct reader *output)
{
    const long n = read_integer(input, "N", 1, 9);
    read_end(input);
    long count = 1;
    for (long i = 2; i <= n; i++)
        count *= i;
    expect_list(output, count, read_permutation, &n);
}
