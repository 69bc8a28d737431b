/* A board on its way to a goal, with the moves made so far.
 *
 * This folder is also the reference entry's source, so it uses nothing but the C library and includes its headers
 * by their bare names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    COLOUR_SLOTS = 100, /* colours run from 1 to 99 */
    LONGEST_LINE = 999,
    GRID_LINE_BITS = 10, /* a move is its place in "LRUD", above this many bits of line counted from 0 */
};

enum axis {
    AXIS_ROW,
    AXIS_COLUMN
};

struct grid {
    int columns, rows;
    uint8_t *tiles, *goal; /* row after row */
    bool transposed;       /* rows stand for columns; the moves are recorded as the real board needs them */
    uint16_t *moves;
    size_t move_count, move_room;
};

/* Zeroed memory. Aborts when there is none. */
void *allocate_zeroed(size_t count, size_t size);

/* Copies both boards. */
struct grid grid_make(int columns, int rows, const uint8_t *tiles, const uint8_t *goal);
struct grid grid_copy(const struct grid *grid);
void grid_clear(struct grid *grid);

void grid_transpose(struct grid *grid);

/* Writes down a shift, to the right or down when `steps` is positive, by the shorter way round.
 * The caller moves the tiles. A move that undoes the last one cancels it. */
void grid_record(struct grid *grid, enum axis axis, int line, int steps);

/* Moves the tiles of one line of any board of the grid's shape. */
void grid_rotate(const struct grid *grid, uint8_t *board, enum axis axis, int line, int steps);

/* Moves the grid's tiles and writes the shift down. */
void grid_shift(struct grid *grid, enum axis axis, int line, int steps);

/* The cell of `board` nearest to `centre`, other than itself, that holds `colour`; or -1 if there is
 * none within `radius`. */
int grid_nearest(const struct grid *grid, const uint8_t *board, int centre, int colour, int radius);

size_t grid_wrong_tiles(const struct grid *grid);

uint64_t board_hash(const uint8_t *board, int cells);

/* A shift by one cell. */
struct step {
    enum axis axis;
    int line, direction;
};

/* Lists the different single moves and returns their number. On a line of two cells both directions are one move. */
int grid_list_steps(const struct grid *grid, struct step *steps);

static inline int grid_cells(const struct grid *grid)
{
    return grid->columns * grid->rows;
}

static inline int line_length(const struct grid *grid, enum axis axis)
{
    return axis == AXIS_ROW ? grid->columns : grid->rows;
}

static inline int line_count(const struct grid *grid, enum axis axis)
{
    return axis == AXIS_ROW ? grid->rows : grid->columns;
}

static inline int line_cell(const struct grid *grid, enum axis axis, int line, int place)
{
    return axis == AXIS_ROW ? line * grid->columns + place : place * grid->columns + line;
}

/* A place on a ring, for any `place` less than one turn outside it. */
static inline int ring_wrap(int place, int length)
{
    return place < 0 ? place + length : place >= length ? place - length : place;
}

/* The length of the shorter way round, for less than one turn in either direction. */
static inline int ring_distance(int steps, int length)
{
    const int forward = ring_wrap(steps, length);
    return forward < length - forward ? forward : length - forward;
}

static inline int grid_distance(const struct grid *grid, int a, int b)
{
    return ring_distance(a % grid->columns - b % grid->columns, grid->columns) +
           ring_distance(a / grid->columns - b / grid->columns, grid->rows);
}
