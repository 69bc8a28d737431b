/* The direct engine, for boards with few rows. A column moves tile by tile. A long row has room to drift either way,
 * so it moves by copying one tile to its other end. Private to engine.c. */
#pragma once

#include "validator/move.h"

struct direct {
    int columns, rows;
    int margin; /* on each side of a row; 0 when rows are short, and `room` is an ordinary board */
    uint8_t *room;
    uint8_t *row[1 << MOVE_LINE_BITS]; /* where each begins */
};

/* `direct` is zeroed or has been loaded before, with the same size. Free its `room` with g_free. */
void direct_load(struct direct *direct, const uint8_t *board, int columns, int rows);

void direct_run(struct direct *direct, const packed_move *moves, size_t count);
