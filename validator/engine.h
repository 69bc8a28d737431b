/* Carries out moves on a board, by whichever of three engines suits the board and the moves of the moment.
 * rings.h describes the lazy and the dense one, and direct.h the third. */
#pragma once

#include "base/scoped.h"
#include "validator/simd/kernels.h"

enum engine_kind {
    ENGINE_AUTOMATIC,
    ENGINE_DIRECT,
    ENGINE_LAZY,
    ENGINE_DENSE,
};

enum {
    ENGINE_MOST_MOVES = 1 << 14 /* in one call */
};

/* The board is copied. */
struct engine *engine_new(const uint8_t *board, int columns, int rows, enum engine_kind kind,
                          const struct kernels *kernels);
void engine_free(struct engine *engine);
SCOPED_POINTER(engine, engine_free)

/* The moves must be legal. */
void engine_apply(struct engine *engine, const packed_move *moves, size_t count);

/* The engine that is at work. */
enum engine_kind engine_current(const struct engine *engine);

uint8_t engine_tile(const struct engine *engine, int row, int column);

/* The board as it now stands, valid until the next move. */
const uint8_t *engine_board(struct engine *engine);
