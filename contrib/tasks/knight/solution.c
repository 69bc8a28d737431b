/* Warnsdorff's rule: go to the free square that can be reached from the fewest free squares. On a tie it looks a move
 * further ahead. If the knight is stuck all the same, it starts again, and breaks the remaining ties in another way. */
#include "moves.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARGIN = 2,
    SIDE = MOST_SIZE + 2 * MARGIN,
    MOST_ATTEMPTS = 10000
};

struct tour {
    int size;
    char is_free[SIDE * SIDE];
    char moves[MOST_SIZE * MOST_SIZE];
};

static int square_at(int column, int row)
{
    return (row - 1 + MARGIN) * SIDE + column - 1 + MARGIN;
}

static int after(int square, int move)
{
    return square + rows_down[move] * SIDE + columns_right[move];
}

static int ways_in(const struct tour *tour, int square)
{
    int ways = 0;
    for (int move = 0; move < MOVES; move++)
        ways += tour->is_free[after(square, move)];
    return ways;
}

/* The fewest ways into a square that the knight could go on to. */
static int ways_further(const struct tour *tour, int square)
{
    int fewest = MOVES;
    for (int move = 0; move < MOVES; move++)
        if (tour->is_free[after(square, move)] && ways_in(tour, after(square, move)) < fewest)
            fewest = ways_in(tour, after(square, move));
    return fewest;
}

/* Lower is better. The last ties go to the square farthest from the centre, blurred more with each attempt. */
static long rating(const struct tour *tour, int square, int attempt)
{
    const int centre = tour->size - 1 + 2 * MARGIN, x = 2 * (square % SIDE) - centre, y = 2 * (square / SIDE) - centre;
    const long further = attempt % 2 ? 0 : ways_further(tour, square);
    return (ways_in(tour, square) * 16L + further) * 10000000 - x * x - y * y + rand() % (1 + attempt * tour->size);
}

static int try_tour(struct tour *tour, int square, int attempt)
{
    for (int row = 1; row <= tour->size; row++)
        memset(tour->is_free + square_at(1, row), 1, tour->size);
    for (int made = 0; made < tour->size * tour->size - 1; made++) {
        tour->is_free[square] = 0;
        int best = -1;
        long lowest = 0;
        for (int move = 0; move < MOVES; move++) {
            if (!tour->is_free[after(square, move)])
                continue;
            const long rated = rating(tour, after(square, move), attempt);
            if (best < 0 || rated < lowest) {
                best = move;
                lowest = rated;
            }
        }
        if (best < 0)
            return 0;
        tour->moves[made] = (char)('0' + best);
        square = after(square, best);
    }
    return 1;
}

int main(void)
{
    struct tour tour = {0};
    int column, row;
    if (!freopen("KNIGHT.INP", "r", stdin) || !freopen("KNIGHT.OUT", "w", stdout) ||
        scanf("%d %d %d", &tour.size, &column, &row) != 3)
        return 1;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++)
        if (try_tour(&tour, square_at(column, row), attempt))
            return puts(tour.moves) < 0;
    return 1;
}
