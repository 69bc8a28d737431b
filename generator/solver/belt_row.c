/* Sorts the belt itself, with columns as carriers. A column that goes up and down in turn swaps a hidden tile with
 * the belt's tile each time. It picks up a wrong tile, trades it along the belt for as long as places that want what
 * it carries come by, and after a full turn gives the last tile to the first place, which restores the column.
 * Carriers that visit different places share the same turn of the belt. */
#include "methods.h"

#include <stdlib.h>

struct trade {
    int time; /* steps of the belt to the left */
    int column, direction;
};

struct turn {
    struct trade trades[2 * LONGEST_LINE];
    int trade_count;
    bool visited[LONGEST_LINE];
    int mended;
};

/* Fills `times` with when the carrier under place `home` trades, and returns how often: an even number of times
 * after the first, or the column would end shifted. */
static int plan_trades(const struct grid *grid, const struct turn *turn, int home, int *times)
{
    int count = 0, carried = grid->tiles[home];
    for (int time = 1; time < grid->columns; time++) {
        const int place = ring_wrap(home + time, grid->columns);
        if (grid->goal[place] == carried && grid->tiles[place] != carried && !turn->visited[place]) {
            times[count++] = time;
            carried = grid->tiles[place];
        }
    }
    /* Trading like for like changes nothing but the count. */
    for (int time = count % 2 ? times[count - 1] + 1 : grid->columns; time < grid->columns; time++) {
        const int place = ring_wrap(home + time, grid->columns);
        if (grid->tiles[place] == carried && !turn->visited[place]) {
            times[count++] = time;
            break;
        }
    }
    return count - count % 2;
}

static void add_carrier(struct grid *grid, struct turn *turn, int home)
{
    int times[LONGEST_LINE + 1] = {0};
    const int count = plan_trades(grid, turn, home, times + 1);
    if (!count)
        return;
    times[count + 1] = grid->columns;
    uint8_t carried = 0;
    for (int i = 0; i <= count + 1; i++) {
        const int place = ring_wrap(home + times[i], grid->columns);
        const uint8_t found = grid->tiles[place];
        turn->mended += (carried == grid->goal[place]) - (found == grid->goal[place]);
        grid->tiles[place] = carried;
        carried = found;
        turn->visited[place] = true;
        turn->trades[turn->trade_count++] = (struct trade){times[i], home, i % 2 ? 1 : -1};
    }
}

static int compare_trades(const void *a, const void *b)
{
    const struct trade *first = a, *second = b;
    return first->time != second->time ? first->time - second->time : first->column - second->column;
}

/* Returns how many tiles it put right. */
static int run_turn(struct grid *grid)
{
    struct turn turn = {0};
    for (int home = 0; home < grid->columns; home++)
        if (!turn.visited[home] && grid->tiles[home] != grid->goal[home])
            add_carrier(grid, &turn, home);
    qsort(turn.trades, turn.trade_count, sizeof *turn.trades, compare_trades);
    for (int i = 0, now = 0; i < turn.trade_count; now = turn.trades[i++].time) {
        grid_record(grid, AXIS_ROW, 0, now - turn.trades[i].time);
        grid_record(grid, AXIS_COLUMN, turn.trades[i].column, turn.trades[i].direction);
    }
    return turn.mended;
}

void belt_sort_row(struct grid *grid)
{
    while (run_turn(grid) > 2)
        continue;
}
