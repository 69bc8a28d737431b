/* The dense engine, which rings.h describes. */
#include "validator/rings.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAN_FAR = 2,
    TILES_PER_FAR_COLUMN = 128, /* a pass straightens this many tiles in the time that one far column adds to a row */
    PASS_OVERHEAD_ROWS = 100,   /* choosing each column's step costs as much as a pass over this many rows */
};

#define ALIGNED __attribute__((aligned(WIDEST_VECTOR)))

/* The column's offset the short way round: negative when it has moved down. */
static inline int signed_offset(const struct rings *rings, int column)
{
    const int offset = rings->column[column].offset;
    return offset - (offset > rings->rows / 2 ? rings->rows : 0);
}

/* Brings `lean` and `far` up to date with the column's offset. */
static inline void note_offset(struct rings *rings, int column)
{
    const int offset = signed_offset(rings, column);
    const bool was_far = rings->lean[column] == LEAN_FAR, is_far = abs(offset) > 1;
    rings->lean[column] = is_far ? LEAN_FAR : offset;
    if (is_far == was_far)
        return;
    if (is_far) {
        rings->place_in_far[column] = rings->far_count;
        rings->far[rings->far_count++] = column;
    } else {
        const int place = rings->place_in_far[column], last = rings->far[--rings->far_count];
        rings->far[place] = last;
        rings->place_in_far[last] = place;
    }
}

void dense_prepare(struct rings *rings)
{
    for (int column = 0; column < rings->columns; column++)
        note_offset(rings, column);
}

static inline uint8_t *stored_row(const struct rings *rings, uint32_t row)
{
    return rings->tiles + wrap(row, rings->rows) * rings->stride;
}

/* One pass over the board, which takes `step` off the offset of every column that this brings nearer to 0.
 * The rows are visited `step` apart, so that each needs only the old tiles of the one before and the one after. */
static void straighten_by(struct rings *rings, int step)
{
    ALIGNED int8_t lean[MOST_LINES] = {0};
    ALIGNED uint8_t before[MOST_LINES], first[MOST_LINES];
    const int rows = rings->rows, width = MIN(rings->stride, MOST_LINES);
    for (int column = 0; column < rings->columns; column++) {
        const int offset = signed_offset(rings, column);
        lean[column] = (2 * offset > step) - (2 * offset < -step);
        rings->column[column].offset =
            wrap(wrap(rings->column[column].offset + rows - lean[column] * step, rows), rows);
    }
    for (int start = 0, visited = 0; visited < rows; start++) {
        memcpy(first, stored_row(rings, start), width);
        memcpy(before, stored_row(rings, start + rows - step), width);
        int row = start;
        do {
            const int next = wrap(row + step, rows);
            uint8_t *following = next == start ? first : stored_row(rings, next);
            rings->kernels->settle(&(struct band){{before, stored_row(rings, row), following}, lean, rings->columns});
            row = next;
            visited++;
        } while (row != start);
    }
}

/* Straightens the columns whose offsets are within `reach`, a digit of balanced ternary at a time. */
static void straighten(struct rings *rings, int reach)
{
    int step = 1;
    while (3 * step / 2 < reach)
        step *= 3;
    for (; step > 0; step /= 3) {
        straighten_by(rings, step);
        rings->debt -= (rings->rows + PASS_OVERHEAD_ROWS) * rings->columns / TILES_PER_FAR_COLUMN;
    }
    dense_prepare(rings);
}

static int furthest_offset(const struct rings *rings)
{
    int furthest = 0;
    for (int column = 0; column < rings->columns; column++)
        furthest = MAX(furthest, abs(signed_offset(rings, column)));
    return furthest;
}

void dense_straighten(struct rings *rings)
{
    straighten(rings, furthest_offset(rings));
}

/* Brings most of the far columns near; a few stragglers are not worth more passes. */
static void straighten_most(struct rings *rings)
{
    int total = 0;
    for (int i = 0; i < rings->far_count; i++)
        total += abs(signed_offset(rings, rings->far[i]));
    const int usual = total / rings->far_count * 2 - 2, furthest = furthest_offset(rings);
    rings->debt = 0;
    straighten(rings, MIN(usual, furthest) - 1);
}

static inline struct band band_of(const struct rings *rings, int row)
{
    return (struct band){{stored_row(rings, row + rings->rows - 1), stored_row(rings, row), stored_row(rings, row + 1)},
                         rings->lean,
                         rings->columns};
}

static inline void shift_row(struct rings *restrict rings, struct run run, int upcoming_row)
{
    ALIGNED uint8_t room[3 * MOST_LINES];
    uint8_t *line = room + MOST_LINES, *far_tiles[MOST_LINES];
    const int row = move_line(run.move), columns = rings->columns, far_count = rings->far_count;
    const struct band band = band_of(rings, row), upcoming = band_of(rings, upcoming_row);

    rings->kernels->gather(&band, line, &upcoming);
    for (int i = 0; i < far_count; i++) {
        far_tiles[i] = column_tile(rings, row, rings->far[i]);
        line[rings->far[i]] = *far_tiles[i];
    }

    /* With each end copied round to the other, the shifted row is the same line read from another place. */
    const int turn = run_turn(run, columns), shift = turn - (turn > columns / 2 ? columns : 0), overhang = abs(shift);
    memcpy(line + columns, line, overhang);
    memcpy(line - overhang, line + columns - overhang, overhang);
    line += shift;

    rings->kernels->scatter(&band, line);
    for (int i = 0; i < far_count; i++)
        *far_tiles[i] = line[rings->far[i]];
}

void dense_run(struct rings *rings, const struct run *runs, size_t count)
{
    for (size_t i = 0, upcoming = 0; i < count; i++) {
        const int index = move_line(runs[i].move);
        if (move_shifts_column(runs[i].move)) {
            struct ring *column = &rings->column[index];
            column->offset = wrap(column->offset + run_turn(runs[i], rings->rows), rings->rows);
            note_offset(rings, index);
            continue;
        }
        for (upcoming = i + 1; upcoming < count && move_shifts_column(runs[upcoming].move);)
            upcoming++;
        if (rings->far_count > 0 && (rings->debt += rings->far_count) > 0)
            straighten_most(rings);
        shift_row(rings, runs[i], upcoming < count ? move_line(runs[upcoming].move) : index);
    }
}
