#include "validator/direct.h"

#include <string.h>

enum {
    MARGIN = 96,
    SHORT_ROW = 256,
};

static uint8_t *home_of(const struct direct *direct, size_t row)
{
    return direct->room + row * (direct->columns + 2 * direct->margin) + direct->margin;
}

void direct_load(struct direct *direct, const uint8_t *board, int columns, int rows)
{
    direct->columns = columns;
    direct->rows = rows;
    direct->margin = columns > SHORT_ROW ? MARGIN : 0;
    direct->room = direct->room ?: g_malloc_n(rows, columns + 2 * direct->margin);
    for (int row = 0; row < rows; row++)
        direct->row[row] = memcpy(home_of(direct, row), board + row * columns, columns);
}

/* Copying both ends round, and working out the step, spares the CPU from guessing the direction. */
static inline void shift_row(struct direct *direct, size_t index, ptrdiff_t step, ptrdiff_t columns)
{
    uint8_t *row = direct->row[index], *home = home_of(direct, index);
    row[columns] = row[0];
    row[-1] = row[columns - 1];
    row += step;
    direct->row[index] = G_LIKELY(row > home - MARGIN && row < home + MARGIN) ? row : memmove(home, row, columns);
}

static inline void shift_column(uint8_t *const *row, size_t column, ptrdiff_t step, int rows)
{
    uint8_t *tile = *row + column;
    const uint8_t fallen = *tile;
#pragma GCC unroll 4
    for (int i = 1; i < rows; i++) {
        uint8_t *next = *(row += step) + column;
        *tile = *next;
        tile = next;
    }
    *tile = fallen;
}

void direct_run(struct direct *direct, const packed_move *moves, size_t count)
{
    const int columns = direct->columns, rows = direct->rows;
    if (direct->margin == 0) {
        for (size_t i = 0; i < count; i++)
            move_apply(moves[i], direct->room, columns, rows);
        return;
    }
    for (const packed_move *move = moves; move < moves + count; move++) {
        const ptrdiff_t backwards = move_direction(*move) & 1, step = 1 - 2 * backwards;
        if (move_shifts_column(*move))
            shift_column(direct->row + backwards * (rows - 1), move_line(*move), step, rows);
        else
            shift_row(direct, move_line(*move), step, columns);
    }
}
