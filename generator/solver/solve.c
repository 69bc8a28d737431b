#include "methods.h"

#include <stdlib.h>

enum {
    FEW_CELLS = 40000,     /* up to here, every method is quick enough to try */
    EXACT_BUDGET = 800000, /* boards; enough for 10 moves on 4 × 4 */
    BEAM_TILES = 60000,    /* at level 0, the beam's width times the square of the cells */
};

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

static void try_one_pass(const struct grid *start, bool transposed, int balanced_percent, struct solution *best)
{
    struct grid grid = copy_facing(start, transposed);
    if (balanced_percent)
        balance_rows(&grid, (grid.columns - 1) * balanced_percent / 100);
    const bool passed = belt_pass(&grid, true);
    if (passed)
        belt_sort_row(&grid);
    solution_offer(best, &grid, passed && cycles_finish(&grid, best->length));
}

static void try_three_passes(const struct grid *start, bool transposed, struct solution *best)
{
    struct grid grid = copy_facing(start, transposed);
    solution_offer(best, &grid, route_in_three_passes(&grid));
}

/* A long belt serves more columns at once, so the longer side goes first. */
static void try_belts(const struct grid *start, bool thorough, const struct effort *effort, struct solution *best)
{
    static const int balanced_percents[] = {12, 0, 25, 50, 100};
    const size_t cells = grid_cells(start);
    const bool tall = start->rows > start->columns;
    for (int i = 0; i < (thorough ? 10 : 1) && best->length > cells && !effort_expired(effort); i++)
        try_one_pass(start, tall != (i >= 5), balanced_percents[i % 5], best);
    for (int i = 0; i < (thorough ? 2 : 1) && best->length > 3 * cells && !effort_expired(effort); i++)
        try_three_passes(start, tall != i, best);
}

static void construct(const struct grid *start, const struct effort *effort, struct solution *best)
{
    const size_t cells = grid_cells(start);
    if (effort->level == 0) {
        try_cycles(start, true, cells <= FEW_CELLS ? 4 * cells : cells, best);
        if (best->length > best->needed)
            try_belts(start, cells <= FEW_CELLS, effort, best);
        if (best->length > best->needed)
            try_cycles(start, false, SIZE_MAX, best);
    } else if (effort->level == 1 && cells > FEW_CELLS) {
        try_belts(start, true, effort, best);
    }
}

static void search(const struct grid *start, const struct effort *effort, struct solution *best)
{
    const int cells = grid_cells(start), scale = 1 << 2 * effort->level;
    if (cells > 9 && cells <= MOST_SEARCHED_CELLS && best->length > best->needed)
        beam_search(start, 1 + BEAM_TILES * scale / cells / cells, effort, best);
    if (cells <= MOST_SEARCHED_CELLS && best->length > best->needed) {
        struct grid grid = grid_copy(start);
        const size_t budget = (size_t)scale * (cells <= 16 ? EXACT_BUDGET : EXACT_BUDGET / cells);
        const size_t needed = search_shortest(&grid, best->length, budget, effort);
        best->needed = needed > best->needed ? needed : best->needed;
        solution_offer(best, &grid, !grid_wrong_tiles(&grid));
    }
}

void solve_board(const struct grid *start, const struct effort *effort, struct solution *best)
{
    for (struct effort now = {0}; now.level <= effort->level && best->length > best->needed && !effort_expired(&now);
         now = (struct effort){now.level + 1, effort->expired, effort->context}) {
        construct(start, &now, best);
        search(start, &now, best);
    }
}
