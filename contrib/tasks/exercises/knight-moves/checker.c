#include "exercise.h"

#include <stdlib.h>

static bool is_move(const long *from, long h, long v)
{
    return labs((h - from[0]) * (v - from[1])) == 2;
}

static long read_square(struct reader *output, const long *from)
{
    const long h = read_integer(output, "H", 1, 8), v = read_integer(output, "V", 1, 8);
    if (!is_move(from, h, v))
        refuse(output, "the knight cannot reach this square");
    return 8 * h + v;
}

void check_exercise(struct reader *input, struct reader *output)
{
    const long h = read_integer(input, "H", 1, 8), v = read_integer(input, "V", 1, 8), from[] = {h, v};
    read_end(input);
    long count = 0;
    for (int square = 0; square < 64; square++)
        count += is_move(from, square / 8 + 1, square % 8 + 1);
    expect_list(output, count, read_square, from);
}
