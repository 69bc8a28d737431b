/* Seeded boards that prove themselves. */
#pragma once

#include "generator/bounds.h"

struct proven_board {
    struct puzzle *puzzle;
    struct bounds bounds;
};

void proven_board_clear(struct proven_board *board);
SCOPED_VALUE(proven_board, proven_board_clear)
