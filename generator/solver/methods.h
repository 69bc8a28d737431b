/* The ways of moving tiles that solve.c combines. A grid on which one gave up is of no further use. */
#pragma once

#include "solve.h"

/* The limits of search.c and beam.c. A board of three rows has the most moves for its cells. */
enum {
    MOST_SEARCHED_CELLS = 256,
    MOST_SEARCHED_STEPS = MOST_SEARCHED_CELLS / 3 * 2 + 6
};

/* Clears the grid, having taken its moves if they solve the board and are the fewest so far. */
void solution_offer(struct solution *best, struct grid *grid, bool solved);

static inline bool effort_expired(const struct effort *effort)
{
    return effort->expired && effort->expired(effort->context);
}

/* belt.c: row 0 circles, and every column takes from it the colours of its goal, one after another. All rows but
 * row 0 end right if each row held the colours of the goal's next row. Where that is only nearly so, set `lend`:
 * then a few tiles may end wrong. False when it gave up. */
bool belt_pass(struct grid *grid, bool lend, const struct effort *effort);

/* belt_row.c: puts most of row 0 in order, and leaves the other rows as they were. */
void belt_sort_row(struct grid *grid);

/* balance.c: exchanges up to `depth` tiles of every row, so that the rows come close to what belt_pass needs. */
void balance_rows(struct grid *grid, int depth);

/* routing.c: reaches the goal in three belt passes. Given the time, it can fail only when no two tiles are alike. */
bool route_in_three_passes(struct grid *grid, const struct effort *effort);

/* cycles.c: reaches the goal by exchanging three tiles at a time. It gives up when the moves pass `most_moves`, when
 * tens of thousands of tiles are wrong, or when the goal is unreachable. */
bool cycles_finish(struct grid *grid, size_t most_moves);

/* unwind.c: shifts back the lines that look shifted. */
void unwind_lines(struct grid *grid);

/* search.c: looks for a shortest solution of fewer than `known` moves, visiting up to `budget` boards, and makes its
 * moves if there is one. Returns a number of moves that every solution needs. */
size_t search_shortest(struct grid *grid, size_t known, size_t budget, const struct effort *effort);

/* beam.c: follows the `width` most promising boards, and offers what it finds to `best`. */
void beam_search(const struct grid *start, int width, const struct effort *effort, struct solution *best);
