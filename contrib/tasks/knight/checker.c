#include "checking.h"
#include "moves.h"

int main(int argc, char **argv)
{
    struct reader input, output;
    checker_start(argc, argv, &input, &output);
    const long size = read_integer(&input, "the size", LEAST_SIZE, MOST_SIZE);
    long column = read_integer(&input, "the column", 1, size), row = read_integer(&input, "the row", 1, size);
    read_end(&input);
    if (!has_tour(size, column, row))
        refuse(&input, "no tour starts there: on a board of odd size, column + row must be even");

    bool visited[MOST_SIZE + 1][MOST_SIZE + 1] = {0};
    for (long number = 1; number < size * size; number++) {
        visited[row][column] = true;
        if (reader_peek(&output) == EOF)
            refuse(&output, "the tour stops after %ld moves, with squares left to visit", number - 1);
        const int move = reader_take(&output) - '0';
        if (move < 0 || move >= MOVES)
            refuse(&output, "move %ld is not a digit from 0 to 7", number);
        column += columns_right[move];
        row += rows_down[move];
        if (column < 1 || column > size || row < 1 || row > size)
            refuse(&output, "move %ld leaves the board", number);
        if (visited[row][column])
            refuse(&output, "move %ld comes back to a square already visited", number);
    }
    read_end(&output);
    return EXIT_RIGHT;
}
