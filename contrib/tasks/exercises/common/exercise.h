/* The frame of an exercise's checker. It works the answer out for itself, and so checks the reference solution too. */
#pragma once

#include "checking.h"

/* Each exercise defines this. It returns if the output is right as far as it has read. */
void check_exercise(struct reader *input, struct reader *output);

void expect_integer(struct reader *output, const char *what, long expected);

/* Reads one item and refuses it unless it belongs in the list. Gives a number that only the same item would. */
typedef long item_reader(struct reader *output, const long *given);

/* The output must be `count` different items, in any order. */
void expect_list(struct reader *output, long count, item_reader *read_item, const long *given);

/* The number of ways to choose k of n, for n up to 60. */
long binomial(long n, long k);
