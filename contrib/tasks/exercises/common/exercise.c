#include "exercise.h"

#include <err.h>
#include <limits.h>
#include <stdlib.h>

void expect_integer(struct reader *output, const char *what, long expected)
{
    if (read_integer(output, what, LONG_MIN, LONG_MAX) != expected)
        refuse(output, "%s is wrong", what);
}

static int compare(const void *a, const void *b)
{
    return (*(const long *)a > *(const long *)b) - (*(const long *)a < *(const long *)b);
}

void expect_list(struct reader *output, long count, item_reader *read_item, const long *given)
{
    /* One item too many is enough to show a repeat. */
    long *items = calloc(count + 1, sizeof *items), found = 0;
    if (!items)
        err(2, "cannot hold the list");
    while (found <= count && reader_peek(output) != EOF)
        items[found++] = read_item(output, given);
    qsort(items, found, sizeof *items, compare);
    for (long i = 1; i < found; i++)
        if (items[i] == items[i - 1])
            refuse(&(struct reader){.is_output = true, .ahead = EOF}, "an item is listed twice");
    if (found != count)
        refuse(output, "the list is not complete");
    free(items);
}

long binomial(long n, long k)
{
    long ways = 1;
    for (long i = 1; i <= k; i++)
        ways = ways * (n - i + 1) / i;
    return ways;
}

int main(int argc, char **argv)
{
    struct reader input, output;
    checker_start(argc, argv, &input, &output);
    check_exercise(&input, &output);
    read_end(&output);
    return EXIT_RIGHT;
}
