/* Any rearrangement is one within the rows, then one within the columns, then one within the rows again. Join each
 * tile's row to the row where it must end: that graph is regular and bipartite, so it splits into perfect matchings
 * (König's theorem), and the tiles of one matching can travel in the same column.
 *
 * A belt pass also moves every row down by one, which the two boards in between allow for. */
#include "methods.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNMATCHED = -1
};

struct journey {
    uint16_t destination; /* a row of the goal */
    uint8_t colour;
};

struct router {
    int columns, rows;
    struct journey *journeys; /* by row; the first `open` of each row have no column yet */
    int open;
    int chosen[LONGEST_LINE];  /* by row: its journey in the matching */
    int sender[LONGEST_LINE];  /* by destination: the row matched to it */
    int way_out[LONGEST_LINE]; /* by row: the journey that the present walk took last */
    uint32_t random;
};

/* The n-th tile of a colour goes to the goal's n-th cell of that colour. */
static struct journey *plan_journeys(const struct grid *grid)
{
    const int cells = grid_cells(grid);
    int first[COLOUR_SLOTS] = {0}, *next = allocate_zeroed(cells, sizeof *next);
    for (int cell = cells - 1; cell >= 0; cell--) {
        next[cell] = first[grid->goal[cell]];
        first[grid->goal[cell]] = cell;
    }
    struct journey *journeys = allocate_zeroed(cells, sizeof *journeys);
    for (int cell = 0; cell < cells; cell++) {
        const uint8_t colour = grid->tiles[cell];
        journeys[cell] = (struct journey){first[colour] / grid->columns, colour};
        first[colour] = next[first[colour]];
    }
    free(next);
    return journeys;
}

static int random_below(struct router *router, int limit)
{
    router->random ^= router->random << 13;
    router->random ^= router->random >> 17;
    router->random ^= router->random << 5;
    return (int)((uint64_t)router->random * limit >> 32);
}

/* Walks at random until a free destination turns up, which in a regular graph is soon. Keeping only the last way
 * out of each row erases the walk's loops. */
static void match_row(struct router *router, int first_row)
{
    int *way_out = router->way_out;
    for (int row = first_row; row != UNMATCHED;) {
        way_out[row] = random_below(router, router->open);
        row = router->sender[router->journeys[row * router->columns + way_out[row]].destination];
    }
    for (int row = first_row; row != UNMATCHED;) {
        int *sender = &router->sender[router->journeys[row * router->columns + way_out[row]].destination];
        const int displaced = *sender;
        router->chosen[row] = way_out[row];
        *sender = row;
        row = displaced;
    }
}

/* The walks are short only when the rows come in a random order. */
static void match_rows(struct router *router)
{
    int unmatched[LONGEST_LINE] = {0};
    for (int row = 0; row < router->rows; row++) {
        router->sender[row] = UNMATCHED;
        unmatched[row] = row;
    }
    for (int left = router->rows; left > 0; left--) {
        const int pick = random_below(router, left);
        match_row(router, unmatched[pick]);
        unmatched[pick] = unmatched[left - 1];
    }
}

static void plan_stages(const struct grid *grid, uint8_t *after_rows, uint8_t *after_columns)
{
    const int columns = grid->columns, rows = grid->rows;
    struct router router = {.columns = columns, .rows = rows, .journeys = plan_journeys(grid), .random = 2006};
    for (router.open = columns; router.open > 0; router.open--) {
        match_rows(&router);
        const int x = router.open - 1;
        for (int row = 0; row < rows; row++) {
            struct journey *journeys = router.journeys + row * columns;
            const struct journey journey = journeys[router.chosen[row]];
            journeys[router.chosen[row]] = journeys[x];
            after_rows[ring_wrap(row + 1, rows) * columns + x] = journey.colour;
            after_columns[ring_wrap(journey.destination - 1, rows) * columns + ring_wrap(x + 1, columns)] =
                journey.colour;
        }
    }
    free(router.journeys);
}

static bool pass_to(struct grid *grid, const uint8_t *goal, enum axis axis, const struct effort *effort)
{
    memcpy(grid->goal, goal, grid_cells(grid));
    if (axis == AXIS_COLUMN)
        grid_transpose(grid);
    bool reached = belt_pass(grid, false, effort);
    if (reached) {
        belt_sort_row(grid);
        reached = cycles_finish(grid, SIZE_MAX);
    }
    if (axis == AXIS_COLUMN)
        grid_transpose(grid);
    return reached;
}

bool route_in_three_passes(struct grid *grid, const struct effort *effort)
{
    const size_t cells = grid_cells(grid);
    uint8_t *stages = allocate_zeroed(3, cells);
    plan_stages(grid, stages, stages + cells);
    memcpy(stages + 2 * cells, grid->goal, cells);
    const bool reached = pass_to(grid, stages, AXIS_ROW, effort) &&
                         pass_to(grid, stages + cells, AXIS_COLUMN, effort) &&
                         pass_to(grid, stages + 2 * cells, AXIS_ROW, effort);
    free(stages);
    return reached;
}
