#include "methods.h"

#include <stdlib.h>

enum {
    FEW_CELLS = 40000,  /* up to here, every method is quick enough to try */
    THOROUGH_LEVEL = 3, /* where larger boards get every method too */
    BEAM_WORK = 300000, /* at level 0, the beam's width times the square of the cells */
    WIDEST_BEAM = 1 << 17,
};

static const struct effort never_expires = {0};

void solution_offer(struct solution *best, struct grid *grid, bool solved)
{
    if (solved && grid->move_count < best->length) {
        free(best->moves);
        best->moves = grid->moves;
        best->length = grid->move_count;
        grid->moves = NULL;
    }
    grid_clear(grid);
}

static struct grid copy_facing(const struct grid *start, bool transposed)
{
    struct grid grid = grid_copy(start);
    if (transposed)
        grid_transpose(&grid);
    return grid;
}

static void try_cycles(const struct grid *start, bool unwind, size_t most_moves, struct solution *best)
{
    struct grid grid = grid_copy(start);
    if (unwind)
        unwind_lines(&grid);
    solution_offer(best, &grid, cycles_finish(&grid, most_moves < best->length ? most_moves : best->length));
}

static void try_one_pass(const struct grid *start, bool transposed, int depth, const struct effort *effort,
                         struct solution *best)
{
    struct grid grid = copy_facing(start, transposed);
    if (depth)
        balance_rows(&grid, depth < grid.columns ? depth : grid.columns - 1);
    const bool passed = belt_pass(&grid, true, effort);
    if (passed)
        belt_sort_row(&grid);
    solution_offer(best, &grid, passed && cycles_finish(&grid, best->length));
}

static void try_three_passes(const struct grid *start, bool transposed, const struct effort *effort,
                             struct solution *best)
{
    struct grid grid = copy_facing(start, transposed);
    solution_offer(best, &grid, route_in_three_passes(&grid, effort));
}

static int count_colours(const struct grid *grid)
{
    bool seen[COLOUR_SLOTS] = {0};
    int colours = 0;
    for (int cell = 0; cell < grid_cells(grid); cell++) {
        colours += !seen[grid->tiles[cell]];
        seen[grid->tiles[cell]] = true;
    }
    return colours;
}

/* Time cannot run out before there is a solution. */
static const struct effort *unless_unsolved(const struct effort *effort, const struct solution *best)
{
    return best->length == SIZE_MAX ? &never_expires : effort;
}

/* A long belt serves more columns at once, so the longer side goes first. One pass takes a move a tile at least,
 * and three passes three. In haste, only the likeliest depth of balancing is tried, and two moves a tile will do. */
static void try_belts(const struct grid *start, bool in_haste, const struct effort *effort, struct solution *best)
{
    const size_t cells = grid_cells(start), enough = in_haste ? 2 * cells : cells;
    const int colours = count_colours(start), depths[] = {colours + 8, 0, colours / 2, 2 * colours, LONGEST_LINE};
    const bool tall = start->rows > start->columns;
    for (int i = 0; i < (in_haste ? 2 : 10) && best->length > enough; i++) {
        const struct effort *allowed = i == 0 ? unless_unsolved(effort, best) : effort;
        if (!effort_expired(allowed))
            try_one_pass(start, tall != i % 2, depths[i / 2], allowed, best);
    }
    for (int i = 0; i < (in_haste ? 1 : 2) && best->length > 3 * cells; i++)
        if (!effort_expired(unless_unsolved(effort, best)))
            try_three_passes(start, tall != i, unless_unsolved(effort, best), best);
}

static void construct(const struct grid *start, const struct effort *effort, struct solution *best)
{
    const size_t cells = grid_cells(start);
    const bool large = cells > FEW_CELLS;
    if (effort->level == 0) {
        try_cycles(start, true, large ? cells : 4 * cells, best);
        if (best->length > best->needed)
            try_belts(start, large, effort, best);
        if (best->length > best->needed)
            try_cycles(start, false, SIZE_MAX, best);
    } else if (effort->level == THOROUGH_LEVEL && large) {
        try_belts(start, false, effort, best);
    }
}

/* Boards to visit at level 0: enough for every board of 9 cells, and for 10 moves on 4 × 4. */
static size_t search_budget(int cells)
{
    return cells <= 9 ? 64000 : cells <= 16 ? 1000000 : 1000000 / cells;
}

static void search(const struct grid *start, const struct effort *effort, struct solution *best)
{
    const int cells = grid_cells(start), scale = 1 << 2 * effort->level;
    const int width = 1 + BEAM_WORK * scale / cells / cells;
    if (cells > MOST_SEARCHED_CELLS)
        return;
    if (cells > 9 && best->length > best->needed)
        beam_search(start, width < WIDEST_BEAM ? width : WIDEST_BEAM, effort, best);
    if (best->length > best->needed) {
        struct grid grid = grid_copy(start);
        const size_t needed = search_shortest(&grid, best->length, scale * search_budget(cells),
                                              effort->level == 0 && cells <= 16 ? &never_expires : effort);
        best->needed = needed > best->needed ? needed : best->needed;
        solution_offer(best, &grid, !grid_wrong_tiles(&grid));
    }
}

void solve_board(const struct grid *start, const struct effort *effort, struct solution *best)
{
    for (struct effort now = {0, effort->expired, effort->context};
         now.level <= effort->level && best->length > best->needed; now.level++) {
        construct(start, &now, best);
        search(start, &now, best);
        if (effort_expired(effort))
            return;
    }
}
