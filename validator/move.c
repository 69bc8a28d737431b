#include "validator/move.h"

#include <string.h>

void move_apply(packed_move move, uint8_t *board, int columns, int rows)
{
    const bool column = move_shifts_column(move), backwards = move_direction(move) & 1;
    const ptrdiff_t length = column ? rows : columns, along = column ? columns : 1;
    const ptrdiff_t step = backwards ? -along : along;
    uint8_t *tile = board + move_line(move) * (column ? 1 : columns) + (backwards ? (length - 1) * along : 0);
    const uint8_t fallen = *tile;
    for (ptrdiff_t i = 1; i < length; i++, tile += step)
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
