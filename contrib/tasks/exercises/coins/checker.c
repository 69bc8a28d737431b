#include "exercise.h"

static long read_way(struct reader *output, const long *sum)
{
    const long x = read_integer(output, "x", 0, *sum), y = read_integer(output, "y", 0, *sum);
    if (3 * x + 5 * y != *sum)
        refuse(output, "these coins make another sum");
    return x;
}

void check_exercise(struct reader *input, struct reader *output)
{
    const long sum = read_integer(input, "N", 8, 1000000);
    read_end(input);
    long count = 0;
    for (long rest = sum; rest >= 0; rest -= 3)
        count += rest % 5 == 0;
    expect_list(output, count, read_way, &sum);
}
