/* Before a belt pass, row y should hold about the colours of the goal's row y + 1. On a random board most of its
 * tiles will do as they are. Here column 0 is the belt: each row gives up its first few tiles, and takes instead
 * the colours in which the rows so far have fallen furthest behind the goal. */
#include "methods.h"

#include <stdlib.h>
#include <string.h>

typedef int16_t colour_counts[COLOUR_SLOTS];

static int furthest_behind(const int *shortage, const int *pool)
{
    int best = 0;
    for (int colour = 1; colour < COLOUR_SLOTS; colour++)
        if (pool[colour] && (!best || shortage[colour] > shortage[best]))
            best = colour;
    return best;
}

/* Shares out the tiles of columns 0 to `depth` among the rows. */
static colour_counts *plan_wishes(const struct grid *grid, int depth)
{
    int pool[COLOUR_SLOTS] = {0}, shortage[COLOUR_SLOTS] = {0};
    for (int y = 0; y < grid->rows; y++)
        for (int x = 0; x <= depth; x++)
            pool[grid->tiles[y * grid->columns + x]]++;

    colour_counts *wishes = allocate_zeroed(grid->rows, sizeof *wishes);
    for (int y = 0; y < grid->rows; y++) {
        const uint8_t *goal = grid->goal + ring_wrap(y + 1, grid->rows) * grid->columns;
        for (int x = 0; x < grid->columns; x++) {
            shortage[goal[x]]++;
            shortage[grid->tiles[y * grid->columns + x]] -= x > depth;
        }
        for (int x = 0; x <= depth; x++) {
            const int colour = furthest_behind(shortage, pool);
            wishes[y][colour]++;
            shortage[colour]--;
            pool[colour]--;
        }
    }
    return wishes;
}

/* Turns the belt until every row has taken `depth` tiles, a whole turn brings nothing or the going is too slow. A tile
 * taken is stored in the place of the one given up. */
static void exchange(struct grid *grid, int depth, colour_counts *wishes, int *taken)
{
    uint8_t belt[LONGEST_LINE] = {0};
    for (int y = 0; y < grid->rows; y++)
        belt[y] = grid->tiles[y * grid->columns];
    int idle = 0;
    for (int steps_left = 2 * COLOUR_SLOTS * depth + 4 * grid->rows; steps_left && idle < grid->rows;
         steps_left--, idle++) {
        for (int y = 0; y < grid->rows; y++) {
            while (taken[y] < depth && wishes[y][belt[y]]) {
                grid_record(grid, AXIS_COLUMN, 0, idle);
                grid_record(grid, AXIS_ROW, y, -1);
                idle = 0;
                wishes[y][belt[y]]--;
                uint8_t *tile = grid->tiles + y * grid->columns + ++taken[y];
                const uint8_t given = *tile;
                *tile = belt[y];
                belt[y] = given;
            }
        }
        const uint8_t fallen = belt[grid->rows - 1];
        memmove(belt + 1, belt, grid->rows - 1);
        belt[0] = fallen;
    }
    grid_record(grid, AXIS_COLUMN, 0, idle);
    for (int y = 0; y < grid->rows; y++)
        grid->tiles[y * grid->columns] = belt[y];
}

void balance_rows(struct grid *grid, int depth)
{
    colour_counts *wishes = plan_wishes(grid, depth);
    int taken[LONGEST_LINE] = {0};
    exchange(grid, depth, wishes, taken);
    free(wishes);
    for (int y = 0; y < grid->rows; y++) {
        uint8_t *row = grid->tiles + y * grid->columns + 1, new_tiles[LONGEST_LINE];
        const int kept = grid->columns - 1 - taken[y];
        memcpy(new_tiles, row, taken[y]);
        memmove(row, row + taken[y], kept);
        memcpy(row + kept, new_tiles, taken[y]);
    }
}
