/* Seeded sequences of moves in the shapes that matter to the checker's engines. For tests and benchmarks. */
#pragma once

#include "validator/move.h"
#include "validator/puzzle.h"

enum move_shape {
    SHAPE_SOLVER,   /* a nearest-tile solver at work */
    SHAPE_CIRCLING, /* one row circles while many columns take single steps */
    SHAPE_RUNS,     /* long runs of the same move */
    SHAPE_RANDOM,
    SHAPE_COUNT
};

/* A puzzle with random tiles, whose target is a shuffle of its start. */
struct puzzle *random_puzzle(GRand *random, int columns, int rows, int colours);

/* `count` moves, as a GArray of packed_move. The solver starts again whenever it has finished. */
GArray *shaped_moves(GRand *random, const struct puzzle *puzzle, enum move_shape shape, size_t count);

/* `count` moves that go from one shape to the next after every `period`. */
GArray *alternating_moves(GRand *random, const struct puzzle *puzzle, size_t period, size_t count);

/* Makes the target what the moves lead to, tile by tile. */
void aim_at_result(struct puzzle *puzzle, const GArray *moves);
