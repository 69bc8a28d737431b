#include "exercise.h"

enum {
    SIDE = 10,
    LONGEST = 4
};

void check_exercise(struct reader *input, struct reader *output)
{
    /* How many cells of its ship there are up to each cell, with water all round. */
    long so_far[SIDE + 1][SIDE + 2] = {0}, ships[LONGEST + 1] = {0};
    for (int row = 1; row <= SIDE; row++)
        for (int column = 1; column <= SIDE; column++) {
            if (!read_integer(input, "a cell", 0, 1))
                continue;
            const long before = so_far[row - 1][column] + so_far[row][column - 1];
            if (so_far[row - 1][column - 1] || so_far[row - 1][column + 1] || before >= LONGEST)
                refuse(input, "ships must be straight, at most 4 cells long, and must not touch");
            so_far[row][column] = before + 1;
            ships[before]--;
            ships[before + 1]++;
        }
    read_end(input);
    for (int size = 1; size <= LONGEST; size++)
        expect_integer(output, "a number of ships", ships[size]);
}
