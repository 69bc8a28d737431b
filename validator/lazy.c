/* The lazy engine, which rings.h describes. */
#include "validator/rings.h"

static void link_lines(struct ring *lines, int count, int64_t moved_at)
{
    for (int i = 0; i < count; i++)
        lines[i] = (struct ring){moved_at, 0, i + 1 < count ? i + 1 : LIST_HEAD, i > 0 ? i - 1 : LIST_HEAD};
    lines[LIST_HEAD] = (struct ring){.older = 0, .newer = count - 1};
}

void lazy_prepare(struct rings *rings)
{
    link_lines(rings->row, rings->rows, 0);
    link_lines(rings->column, rings->columns, 1);
    rings->clock = 1;
}

static inline void move_to_front(struct ring *lines, unsigned index)
{
    struct ring *line = &lines[index], *head = &lines[LIST_HEAD];
    const unsigned newest = head->older;
    if (newest == index)
        return;
    lines[line->newer].older = line->older;
    lines[line->older].newer = line->newer;
    line->older = newest;
    line->newer = LIST_HEAD;
    lines[newest].newer = index;
    head->older = index;
}

static inline uint8_t *row_tile(const struct rings *rings, int row, int column)
{
    return rings->held + row * rings->stride + wrap(column + rings->row[row].offset, rings->columns);
}

/* `restrict` tells the compiler that storing a tile changes nothing in `rings`. */
size_t lazy_run(struct rings *restrict rings, const struct run *runs, size_t count, int64_t income, int64_t *credit)
{
    int64_t left = *credit, clock = rings->clock;
    size_t done = 0;
    for (; done < count && left >= 0; done++, left += income) {
        const struct run run = runs[done];
        const unsigned index = move_line(run.move);
        if (move_shifts_column(run.move)) {
            struct ring *column = &rings->column[index];
            for (unsigned row = LIST_HEAD; rings->row[row = rings->row[row].older].moved_at > column->moved_at; left--)
                *column_tile(rings, row, index) = *row_tile(rings, row, index);
            column->offset = wrap(column->offset + run_turn(run, rings->rows), rings->rows);
            column->moved_at = ++clock;
            move_to_front(rings->column, index);
        } else {
            struct ring *row = &rings->row[index];
            for (unsigned column = LIST_HEAD;
                 rings->column[column = rings->column[column].older].moved_at > row->moved_at; left--)
                *row_tile(rings, index, column) = *column_tile(rings, index, column);
            row->offset = wrap(row->offset + run_turn(run, rings->columns), rings->columns);
            row->moved_at = ++clock;
            move_to_front(rings->row, index);
        }
    }
    *credit = left;
    rings->clock = clock;
    return done;
}

uint8_t lazy_tile(const struct rings *rings, int row, int column)
{
    const bool held = rings->row[row].moved_at > rings->column[column].moved_at;
    return held ? *row_tile(rings, row, column) : *column_tile(rings, row, column);
}

void lazy_release(struct rings *restrict rings)
{
    for (int row = rings->row[LIST_HEAD].older; rings->row[row].moved_at > 0; row = rings->row[row].older) {
        for (int column = 0; column < rings->columns; column++)
            if (rings->row[row].moved_at > rings->column[column].moved_at)
                *column_tile(rings, row, column) = *row_tile(rings, row, column);
        rings->row[row].moved_at = 0;
    }
}
