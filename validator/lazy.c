/* The lazy engine, which rings.h describes. */
#include "validator/rings.h"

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
size_t lazy_run(struct rings *rings, const struct move_run *runs, size_t count, int64_t income, int64_t *credit)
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

uint8_t lazy_tile(const struct rings *rings, int row, int column)
{
    const bool held = rings->row.moved_at[row] > rings->column.moved_at[column];
    return held ? *row_tile(rings, row, column) : *column_tile(rings, row, column);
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
