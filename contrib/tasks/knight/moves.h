/* The knight's moves, by their digits. */
#pragma once

enum {
    MOVES = 8,
    LEAST_SIZE = 5,
    MOST_SIZE = 100
};

static const int columns_right[MOVES] = {2, 1, -1, -2, -2, -1, 1, 2};
static const int rows_down[MOVES] = {-1, -2, -2, -1, 1, 2, 2, 1};

/* A knight changes colour with each move, so on a board of odd size a tour starts on the colour of the corners. */
static inline int has_tour(long size, long column, long row)
{
    return size % 2 == 0 || (column + row) % 2 == 0;
}
