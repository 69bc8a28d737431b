#include "exercise.h"

static long read_subset(struct reader *output, const long *given)
{
    const long n = given[0], k = given[1];
    long members = 0;
    for (long i = 0; i < k; i++) {
        const long number = read_integer(output, "a number", 1, n);
        if (members >> number & 1)
            refuse(output, "a number stands twice in one subset");
        members |= 1L << number;
    }
    return members;
}

void check_exercise(struct reader *input, struct reader *output)
{
    const long n = read_integer(input, "N", 1, 20), k = read_integer(input, "K", 1, n);
    read_end(input);
    expect_list(output, binomial(n, k), read_subset, (const long[]){n, k});
}
