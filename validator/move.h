/* One move, packed into 16 bits, and what it does to a board. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum direction {
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_UP,
    MOVE_DOWN
};

#define MOVE_LETTERS "LRUD"

/* The direction above 10 bits of line. Lines count from 0 here, and from 1 in files and messages. */
typedef uint16_t packed_move;

enum {
    MOVE_LINE_BITS = 10,
    MOVE_LINE_MASK = (1 << MOVE_LINE_BITS) - 1
};

static inline packed_move move_make(enum direction direction, int line)
{
    return direction << MOVE_LINE_BITS | line;
}

static inline enum direction move_direction(packed_move move)
{
    return move >> MOVE_LINE_BITS;
}

static inline int move_line(packed_move move)
{
    return move & MOVE_LINE_MASK;
}

static inline bool move_shifts_column(packed_move move)
{
    return move_direction(move) >= MOVE_UP;
}

/* The move that undoes this one. */
static inline packed_move move_inverse(packed_move move)
{
    return move ^ 1 << MOVE_LINE_BITS;
}

/* Carries out the move tile by tile. For many moves on a large board, replay.h is far quicker. */
void move_apply(packed_move move, uint8_t *board, int columns, int rows);

/* The clean SHIFTING.OUT: "U2 R3 D4" and a line feed. */
GBytes *moves_format(const packed_move *moves, size_t count);
