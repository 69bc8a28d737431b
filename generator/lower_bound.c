/* A row's move carries M tiles one cell sideways and none up or down; a column's carries N the other way. So the
 * sideways travel that the tiles need gives a least number of row moves, and the rest a least number of column moves.
 */
#include "generator/lower_bound.h"

#include <glib.h>
#include <stdlib.h>

enum {
    MOST_LOOKS = 16 << 20 /* at cells, in the search for each tile's nearest place */
};

static int64_t divide_up(int64_t dividend, int64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

/* The least travel that evens out the surpluses round a ring. The flow past each place is the sum of the surpluses
 * before it, less whatever goes right round, and that is cheapest at the median. */
static int64_t ring_travel(int *surplus, int length)
{
    for (int place = 1; place < length; place++)
        surplus[place] += surplus[place - 1];
    qsort(surplus, length, sizeof *surplus, compare_ints);
    int64_t travel = 0;
    for (int place = 0; place < length; place++)
        travel += abs(surplus[place] - surplus[length / 2]);
    return travel;
}

static int64_t least_moves_along(const struct grid *grid, enum axis axis)
{
    const int length = line_length(grid, axis);
    g_autofree int *surplus = g_new0(int, COLOUR_SLOTS *length);
    int tiles[COLOUR_SLOTS] = {0};
    for (int y = 0, cell = 0; y < grid->rows; y++) {
        for (int x = 0; x < grid->columns; x++, cell++) {
            const int place = axis == AXIS_ROW ? x : y;
            surplus[grid->tiles[cell] * length + place]++;
            surplus[grid->goal[cell] * length + place]--;
            tiles[grid->tiles[cell]]++;
        }
    }
    int64_t total = 0, moves = 0;
    for (int colour = 1; colour < COLOUR_SLOTS; colour++) {
        if (!tiles[colour])
            continue;
        const int64_t travel = ring_travel(surplus + colour * length, length);
        total += travel;
        /* A move carries no more tiles of a colour than there are. */
        moves = MAX(moves, divide_up(travel, tiles[colour]));
    }
    return MAX(moves, divide_up(total, length));
}

/* Every tile must at least reach the nearest cell that wants its colour. */
static int64_t travel_to_nearest(const struct grid *grid)
{
    const int64_t wrong = (int64_t)grid_wrong_tiles(grid);
    int radius = 1;
    while (radius < LONGEST_LINE && wrong * 2 * (radius + 1) * (radius + 2) <= MOST_LOOKS)
        radius++;
    int64_t travel = 0;
    for (int cell = 0; cell < grid_cells(grid); cell++) {
        if (grid->tiles[cell] == grid->goal[cell])
            continue;
        const int nearest = grid_nearest(grid, grid->goal, cell, grid->tiles[cell], radius);
        travel += nearest < 0 ? radius + 1 : grid_distance(grid, cell, nearest);
    }
    return travel;
}

size_t lower_bound_by_travel(const struct grid *grid)
{
    const int64_t row_moves = least_moves_along(grid, AXIS_ROW), column_moves = least_moves_along(grid, AXIS_COLUMN);
    const int64_t uncovered = travel_to_nearest(grid) - row_moves * grid->columns - column_moves * grid->rows;
    return row_moves + column_moves + divide_up(MAX(uncovered, 0), MAX(grid->columns, grid->rows));
}
