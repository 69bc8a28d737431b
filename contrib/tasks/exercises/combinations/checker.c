#include "exercise.h"

void check_exercise(struct reader *input, struct reader *output)
{
    const long m = read_integer(input, "M", 0, 60), n = read_integer(input, "N", m, 60);
    read_end(input);
    expect_integer(output, "the number of combinations", binomial(n, m));
}
