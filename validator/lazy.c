/* The lazy engine, which rings.h describes. */
#include "validator/rings.h"

/* A solver makes detours all the time or never, so one that makes none is spared most of the search. */
enum {
    DETOUR_SEARCH = 12,
    PLAIN_STRETCH = 256
};

static void link_lines(struct lines *lines, int count, int64_t moved_at)
{
    for (int i = 0; i <= count; i++) {
        const int line = i < count ? i : LIST_HEAD, newer = i > 0 ? i - 1 : LIST_HEAD;
        lines->older[newer] = line;
        lines->newer[line] = newer;
        lines->moved_at[line] = i < count ? moved_at : 0;
    }
}

void lazy_prepare(struct rings *rings)
{
    link_lines(&rings->row, rings->rows, 0);
    link_lines(&rings->column, rings->columns, 1);
    rings->clock = 1;
}

static inline void move_to_front(struct lines *lines, size_t line, int64_t now)
{
    lines->moved_at[line] = now;
    const size_t older = lines->older[line], newer = lines->newer[line];
    lines->older[newer] = older;
    lines->newer[older] = newer;
    const size_t newest = lines->older[LIST_HEAD];
    lines->older[line] = newest;
    lines->newer[line] = LIST_HEAD;
    lines->newer[newest] = line;
    lines->older[LIST_HEAD] = line;
}

static inline uint8_t *row_tile(const struct rings *rings, int row, int column)
{
    return rings->held + row * rings->stride + wrap(column + rings->row.offset[row], rings->columns);
}

/* Everything is copied to locals, since the compiler must assume that storing a tile may change any memory. */
static size_t shift_lines(struct rings *rings, const struct move_run *runs, size_t count, int64_t income,
                          int64_t *credit)
{
    const uint32_t columns = rings->columns, rows = rings->rows;
    const size_t stride = rings->stride;
    uint8_t *const tiles = rings->tiles, *const held = rings->held;
    int64_t left = *credit, clock = rings->clock;
    const struct move_run *run = runs;
    for (; run < runs + count && left >= 0; run++, left += income) {
        const size_t line = move_line(run->move);
        if (move_shifts_column(run->move)) {
            const uint32_t offset = rings->column.offset[line];
            const int64_t since = rings->column.moved_at[line];
            for (size_t row = LIST_HEAD; rings->row.moved_at[row = rings->row.older[row]] > since; left--)
                tiles[wrap(row + offset, rows) * stride + line] =
                    held[row * stride + wrap(line + rings->row.offset[row], columns)];
            rings->column.offset[line] = wrap(offset + run_turn(*run, rows), rows);
            move_to_front(&rings->column, line, ++clock);
        } else {
            const uint32_t offset = rings->row.offset[line];
            const int64_t since = rings->row.moved_at[line];
            left += since == 0 ? columns : 0;
            for (size_t column = LIST_HEAD; rings->column.moved_at[column = rings->column.older[column]] > since;
                 left--)
                held[line * stride + wrap(column + offset, columns)] =
                    tiles[wrap(line + rings->column.offset[column], rows) * stride + column];
            rings->row.offset[line] = wrap(offset + run_turn(*run, columns), columns);
            move_to_front(&rings->row, line, ++clock);
        }
    }
    *credit = left;
    rings->clock = clock;
    return run - runs;
}

static inline uint8_t *living_tile(const struct rings *rings, int row, int column)
{
    const bool held = rings->row.moved_at[row] > rings->column.moved_at[column];
    return held ? row_tile(rings, row, column) : column_tile(rings, row, column);
}

/* A detour is three runs: a line goes out, one across it moves, and the first comes back. */
static inline size_t runs_before_detour(const struct move_run *runs, size_t count)
{
    for (size_t i = 0; i < DETOUR_SEARCH && i + 3 <= count; i++)
        if (runs[i + 2].move == move_inverse(runs[i].move) && runs[i + 2].length == runs[i].length &&
            move_shifts_column(runs[i + 1].move) != move_shifts_column(runs[i].move))
            return i;
    return MIN(count, PLAIN_STRETCH);
}

/* Exchanges the tile where a detour's lines cross with the one that going out would bring there. */
static inline void swap_at_crossing(struct rings *rings, const struct move_run *detour)
{
    const bool column = move_shifts_column(detour->move);
    const uint32_t length = column ? rings->rows : rings->columns;
    const int line = move_line(detour[0].move), near = move_line(detour[1].move);
    const int far = wrap(near + run_turn(*detour, length), length);
    uint8_t *a = column ? living_tile(rings, near, line) : living_tile(rings, line, near);
    uint8_t *b = column ? living_tile(rings, far, line) : living_tile(rings, line, far);
    const uint8_t tile = *a;
    *a = *b;
    *b = tile;
}

size_t lazy_run(struct rings *rings, const struct move_run *runs, size_t count, int64_t income, int64_t *credit)
{
    const struct move_run *run = runs, *const end = runs + count;
    while (run < end && *credit >= 0) {
        const size_t plain = runs_before_detour(run, end - run);
        if (plain > 0) {
            run += shift_lines(rings, run, plain, income, credit);
        } else {
            swap_at_crossing(rings, run);
            shift_lines(rings, run + 1, 1, 3 * income, credit);
            swap_at_crossing(rings, run);
            run += 3;
        }
    }
    return run - runs;
}

uint8_t lazy_tile(const struct rings *rings, int row, int column)
{
    return *living_tile(rings, row, column);
}

void lazy_release(struct rings *restrict rings)
{
    for (int row = rings->row.older[LIST_HEAD]; rings->row.moved_at[row] > 0; row = rings->row.older[row]) {
        for (int column = 0; column < rings->columns; column++)
            if (rings->row.moved_at[row] > rings->column.moved_at[column])
                *column_tile(rings, row, column) = *row_tile(rings, row, column);
        rings->row.moved_at[row] = 0;
    }
}
