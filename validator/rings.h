/* The board as the lazy and the dense engine share it. Private to them and to engine.c.
 *
 * Every column is a ring with an offset: the tile of row r lies in row (r + offset) % rows of `tiles`, so a column
 * moves without touching a tile. The engines differ in how a row moves. Because both work on this one store,
 * changing over costs next to nothing. */
#pragma once

#include "validator/simd/kernels.h"

enum {
    MOST_LINES = 1 << MOVE_LINE_BITS,
    LIST_HEAD = MOST_LINES - 1, /* no board has this line */
};

/* All the rows, or all the columns. */
struct lines {
    uint16_t offset[MOST_LINES];
    /* For the lazy engine: a circular list by time of last move, and that time; 0 for a row that it does not hold. */
    uint16_t older[MOST_LINES], newer[MOST_LINES];
    int64_t moved_at[MOST_LINES];
};

struct rings {
    int columns, rows;
    size_t stride; /* between rows of `tiles` and of `held` */
    uint8_t *tiles;
    const struct kernels *kernels;
    struct lines row, column;

    /* The lazy engine's. */
    uint8_t *held; /* each row that it holds, as a ring */
    int64_t clock;

    /* The dense engine's. */
    uint8_t *lean; /* each column's enum lean */
    struct far_column {
        uint32_t column, top; /* `top` is where in `tiles` its tile of row 0 lies */
    } far[MOST_LINES];
    uint16_t place_in_far[MOST_LINES];
    int far_count;
    int64_t debt; /* what the far columns have cost, less what straightening them has */
};

/* `place` modulo `length`, where it is less than twice that. */
static inline uint32_t wrap(uint32_t place, uint32_t length)
{
    return MIN(place, place - length);
}

/* What the run adds to the offset of a ring of this length: from 0 to `length`. */
static inline uint32_t run_turn(struct move_run run, uint32_t length)
{
    const uint32_t steps = G_LIKELY(run.length < length) ? run.length : run.length % length;
    const uint32_t backwards = -(uint32_t)(move_direction(run.move) & 1); /* a mask, since a branch would be a guess */
    return steps + (backwards & (length - 2 * steps));
}

/* Where the column's ring keeps its tile of this row. */
static inline uint8_t *column_tile(const struct rings *rings, int row, int column)
{
    return rings->tiles + wrap(row + rings->column.offset[column], rings->rows) * rings->stride + column;
}

/* The lazy engine makes rows rings too. A tile then lives in whichever of its two lines moved last, and before a line
 * moves it copies in the tiles of the lines across it that have moved since it did. Real solvers need one or two copies
 * a move; random moves need hundreds. A line that only goes out and back, round one run across it, is not moved at all:
 * two of its tiles are exchanged before that run and after it. */

void lazy_prepare(struct rings *rings);

/* Carries out runs while `credit` lasts, and returns how many. Each earns `income`, and pays one for each copy.
 * Taking up a row for the first time is free: it happens once, and says nothing of what later moves will cost. */
size_t lazy_run(struct rings *rings, const struct move_run *runs, size_t count, int64_t income, int64_t *credit);

uint8_t lazy_tile(const struct rings *rings, int row, int column);

/* Gives every tile back to its column. */
void lazy_release(struct rings *rings);

/* The dense engine moves a row at once. While the columns' offsets are 0 or 1, a row lies within two rows of `tiles`,
 * and vectors gather and scatter it. Columns with other offsets are "far", and are served one by one until that has
 * cost about as much as straightening them in passes over the whole board. */

/* Needed whenever the lazy engine has run, after lazy_release. */
void dense_prepare(struct rings *rings);

void dense_run(struct rings *rings, const struct move_run *runs, size_t count);

/* Makes every column's offset 0, so that `tiles` is the board. */
void dense_straighten(struct rings *rings);
