/* workload SHAPE COLUMNS ROWS MOVES INP OUT: writes a puzzle, and moves of that shape that solve it.
 * SHAPE is solver, circling, runs or random, or a number: the period at which all four alternate.
 * The target comes from the engine under test, so only the plain checker's agreement shows that it is right. */
#include "base/files.h"
#include "base/text.h"
#include "tests/support/move_shapes.h"
#include "validator/engine.h"

#include <stdlib.h>
#include <string.h>

static bool write_bytes(const char *path, GBytes *bytes, struct error *error)
{
    return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

int main(int argc, char **argv)
{
    if (argc != 7) {
        fputs("usage: workload SHAPE COLUMNS ROWS MOVES INP OUT\n", stderr);
        return 2;
    }
    const int shape = text_index(argv[1], (const char *[]){"solver", "circling", "runs", "random", NULL});
    const size_t count = atoll(argv[4]);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, atoi(argv[2]), atoi(argv[3]), PUZZLE_MOST_COLOURS);
    g_autoptr(GArray) moves = shape >= 0 ? shaped_moves(random, puzzle, shape, count)
                                         : alternating_moves(random, puzzle, MAX(atoll(argv[1]), 1), count);

    scoped(engine) struct engine *engine =
        engine_new(puzzle->start, puzzle->columns, puzzle->rows, ENGINE_AUTOMATIC, kernels_best());
    for (size_t done = 0; done < count; done += ENGINE_MOST_MOVES)
        engine_apply(engine, &g_array_index(moves, packed_move, done), MIN(count - done, ENGINE_MOST_MOVES));
    memcpy(puzzle->target, engine_board(engine), puzzle_cells(puzzle));

    g_autoptr(GBytes) input = puzzle_format(puzzle);
    g_autoptr(GBytes) output = moves_format(&g_array_index(moves, packed_move, 0), count);
    struct error error;
    if (write_bytes(argv[5], input, &error) && write_bytes(argv[6], output, &error))
        return 0;
    fprintf(stderr, "workload: %s\n", error.message);
    return 2;
}
