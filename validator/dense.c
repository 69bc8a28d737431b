/* The dense engine, which rings.h describes. */
#include "validator/rings.h"

#include <stdlib.h>
#include <string.h>

enum {
    TILES_PER_DEBT = 280,         /* a pass over this many tiles is worth one far tile in one row move */
    PASS_OVERHEAD_TILES = 300000, /* what planning a pass costs, whatever the board */
    MOST_PASSES = 7,              /* steps of 729, 243, ... 1 */
};

#define ALIGNED __attribute__((aligned(WIDEST_VECTOR)))

/* The loops over all MOST_LINES columns are in 16 bits and have no branch, so that they compile to vectors. */

/* An offset the short way round: negative when the line has moved down or right. */
static inline int16_t signed_offset(int16_t offset, int16_t length)
{
    return offset - (offset > (int16_t)(length >> 1) ? length : 0);
}

static inline uint8_t lean_of(int16_t offset)
{
    return (-(offset == 0) & LEAN_UPPER) | (-(offset == 1) & LEAN_LOWER);
}

static inline void set_far(struct rings *rings, int column, int place)
{
    rings->place_in_far[column] = place;
    rings->far[place] = (struct far_column){column, rings->column.offset[column] * rings->stride + column};
}

void dense_prepare(struct rings *restrict rings)
{
    ALIGNED uint8_t lean[MOST_LINES];
    for (int column = 0; column < MOST_LINES; column++)
        lean[column] = lean_of(rings->column.offset[column]);
    memcpy(rings->lean, lean, MOST_LINES);
    rings->far_count = 0;
    for (const uint8_t *far = lean; (far = memchr(far, LEAN_NEITHER, lean + MOST_LINES - far)); far++)
        set_far(rings, far - lean, rings->far_count++);
}

static inline uint8_t *stored_row(const struct rings *rings, uint32_t row)
{
    return rings->tiles + wrap(row, rings->rows) * rings->stride;
}

/* One pass over the board, which moves the tiles of each column by `step` rows, from the side that it leans to.
 * Going `step` rows at a time leads round the board in one cycle or several. */
static void slide_columns(const struct rings *rings, const uint8_t *lean, int step)
{
    ALIGNED uint8_t first[MOST_LINES], before[MOST_LINES];
    const int rows = rings->rows, width = MIN(rings->stride, MOST_LINES);
    const struct slide slide = {before, lean, rings->columns, step * rings->stride};
    for (int start = 0, visited = 0; visited < rows; start++) {
        memcpy(first, stored_row(rings, start), width);
        memcpy(before, stored_row(rings, start + rows - step), width);
        int row = start;
        do {
            const int count = (rows - row + step - 1) / step, next = row + count * step - rows;
            rings->kernels->slide(&slide, stored_row(rings, row), count,
                                  next == start ? first : stored_row(rings, next));
            visited += count;
            row = next;
        } while (row != start);
    }
}

/* Takes `step` off the offset of every column that this brings nearer to its goal, which is 0 or 1. */
static void straighten_by(struct rings *restrict rings, int16_t step, const uint8_t *restrict goal)
{
    ALIGNED uint8_t lean[MOST_LINES];
    const int16_t rows = rings->rows;
    for (int column = 0; column < MOST_LINES; column++) {
        const int16_t offset = signed_offset(rings->column.offset[column], rows), excess = 2 * (offset - goal[column]);
        const int16_t sign = (excess > step) - (excess < (int16_t)-step), rest = offset - sign * step;
        lean[column] = (-(sign < 0) & LEAN_UPPER) | (-(sign > 0) & LEAN_LOWER);
        rings->column.offset[column] = rest + (rest < 0 ? rows : 0);
    }
    slide_columns(rings, lean, step);
    rings->debt -= (rings->rows * rings->columns + PASS_OVERHEAD_TILES) / TILES_PER_DEBT;
}

/* How many passes bring a column this far to its goal. Each takes off one digit of balanced ternary. */
static int passes_for(int distance)
{
    int passes = 1;
    for (int reach = 1; reach < distance; reach = 3 * reach + 1)
        passes++;
    return passes;
}

static void straighten(struct rings *rings, int passes, const uint8_t *goal)
{
    static const int16_t steps[MOST_PASSES] = {1, 3, 9, 27, 81, 243, 729};
    while (passes-- > 0)
        straighten_by(rings, steps[passes], goal);
    dense_prepare(rings);
}

void dense_straighten(struct rings *rings)
{
    straighten(rings, passes_for(rings->rows / 2), (const uint8_t[MOST_LINES]){0});
}

/* The number of passes that brings the most far columns near for each pass. */
static int best_passes(const struct rings *rings)
{
    int needing[MOST_PASSES + 1] = {0}, best = 1, best_served = 0;
    for (int i = 0; i < rings->far_count; i++) {
        const int offset = signed_offset(rings->column.offset[rings->far[i].column], rings->rows);
        needing[passes_for(offset > 0 ? offset - 1 : -offset)]++;
    }
    for (int passes = 1, served = 0; passes <= MOST_PASSES; passes++)
        if ((served += needing[passes]) * best > best_served * passes) {
            best = passes;
            best_served = served;
        }
    return best;
}

/* A column that will next move down is left at offset 1, and one that will move up at 0, so that it is still near
 * after that move. */
static void straighten_most(struct rings *rings, const struct move_run *coming, size_t count)
{
    uint8_t goal[4 * MOST_LINES] = {0}; /* by the move's leftward or upward form; having rows too spares a branch */
    for (size_t i = MIN(count, (size_t)rings->columns); i-- > 0;) {
        const bool backwards = move_direction(coming[i].move) & 1;
        goal[coming[i].move & ~move_make(MOVE_RIGHT, 0)] = backwards;
    }
    rings->debt = 0;
    straighten(rings, best_passes(rings), goal + move_make(MOVE_UP, 0));
}

static inline void shift_row(struct rings *restrict rings, struct move_run run)
{
    ALIGNED uint8_t room[3 * MOST_LINES];
    uint8_t *line = room + MOST_LINES, *far_tiles[MOST_LINES];
    const int row = move_line(run.move), columns = rings->columns, far_count = rings->far_count;
    const struct band band = {stored_row(rings, row), stored_row(rings, row + 1), rings->lean, columns};

    const uint32_t top = row * rings->stride, size = rings->rows * rings->stride;
    uint8_t *const tiles = rings->tiles;
    rings->kernels->gather(&band, line);
    for (int i = 0; i < far_count; i++) {
        far_tiles[i] = tiles + wrap(top + rings->far[i].top, size);
        line[rings->far[i].column] = *far_tiles[i];
    }

    /* With each end copied round to the other, the shifted row is the same line read from another place. */
    const int shift = signed_offset(run_turn(run, columns), columns), overhang = abs(shift);
    if (overhang == 1) {
        line[columns] = line[0];
        line[-1] = line[columns - 1];
    } else {
        memcpy(line + columns, line, overhang);
        memcpy(line - overhang, line + columns - overhang, overhang);
    }
    line += shift;

    rings->kernels->scatter(&band, line);
    for (int i = 0; i < far_count; i++)
        *far_tiles[i] = line[rings->far[i].column];
}

static inline void shift_column(struct rings *rings, struct move_run run)
{
    const int column = move_line(run.move), rows = rings->rows;
    rings->column.offset[column] = wrap(rings->column.offset[column] + run_turn(run, rows), rows);
    const uint8_t before = rings->lean[column], now = lean_of(rings->column.offset[column]);
    rings->lean[column] = now;
    if (now == LEAN_NEITHER)
        set_far(rings, column, before == LEAN_NEITHER ? rings->place_in_far[column] : rings->far_count++);
    else if (before == LEAN_NEITHER)
        set_far(rings, rings->far[--rings->far_count].column, rings->place_in_far[column]);
}

void dense_run(struct rings *rings, const struct move_run *runs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (move_shifts_column(runs[i].move)) {
            shift_column(rings, runs[i]);
            continue;
        }
        if (rings->far_count > 0 && (rings->debt += rings->far_count) > 0)
            straighten_most(rings, runs + i, count - i);
        shift_row(rings, runs[i]);
    }
}
