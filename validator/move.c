#include "validator/move.h"

#include <string.h>

void move_apply(packed_move move, uint8_t *board, int columns, int rows)
{
    const ptrdiff_t backwards = move_direction(move) & 1, forwards = !backwards;
    if (!move_shifts_column(move)) {
        uint8_t *row = board + move_line(move) * columns;
        const uint8_t fallen = row[backwards * (columns - 1)];
        memmove(row + backwards, row + forwards, columns - 1);
        row[forwards * (columns - 1)] = fallen;
        return;
    }
    const ptrdiff_t step = (forwards - backwards) * columns;
    uint8_t *tile = board + move_line(move) + backwards * (rows - 1) * columns;
    const uint8_t fallen = *tile;
#pragma GCC unroll 4
    for (int i = 1; i < rows; i++, tile += step)
        *tile = tile[step];
    *tile = fallen;
}

GBytes *moves_format(const packed_move *moves, size_t count)
{
    char *text = g_malloc(count * strlen("R999 ") + 1), *out = text;
    for (size_t i = 0; i < count; i++) {
        const int number = move_line(moves[i]) + 1;
        if (i > 0)
            *out++ = ' ';
        *out++ = MOVE_LETTERS[move_direction(moves[i])];
        if (number >= 100)
            *out++ = '0' + number / 100;
        if (number >= 10)
            *out++ = '0' + number / 10 % 10;
        *out++ = '0' + number % 10;
    }
    *out++ = '\n';
    return g_bytes_new_take(text, out - text);
}
