#include "generating.h"
#include "moves.h"

#include <err.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    generator_start(argc, argv, "size column row");
    const long size = option("size", LEAST_SIZE, MOST_SIZE, 8);
    for (;;) {
        const long column = option("column", 1, size, random_between(1, size));
        const long row = option("row", 1, size, random_between(1, size));
        if (has_tour(size, column, row))
            return printf("%ld %ld %ld\n", size, column, row) < 0;
        if (option_text("column") && option_text("row"))
            errx(2, "no tour starts there: on a board of odd size, column + row must be even");
    }
}
