#include "tests/support/move_shapes.h"

#include <stdlib.h>
#include <string.h>

struct puzzle *random_puzzle(GRand *random, int columns, int rows, int colours)
{
    struct puzzle *puzzle = puzzle_new(columns, rows, colours);
    for (int i = 0; i < columns * rows; i++) {
        const int other = g_rand_int_range(random, 0, i + 1);
        puzzle->start[i] = g_rand_int_range(random, 1, colours + 1);
        puzzle->target[i] = puzzle->target[other];
        puzzle->target[other] = puzzle->start[i];
    }
    return puzzle;
}

/* Shifts a line right or down by `steps`, or the other way if that is negative. */
static void add_steps(GArray *moves, bool column, int line, int steps)
{
    const packed_move move = move_make((column ? MOVE_UP : MOVE_LEFT) + (steps > 0), line);
    for (int i = 0; i < abs(steps); i++)
        g_array_append_val(moves, move);
}

struct solver {
    const struct puzzle *puzzle;
    uint8_t *board;
    GArray *moves;
};

static uint8_t *tile_at(const struct solver *solver, int row, int column)
{
    const int columns = solver->puzzle->columns, rows = solver->puzzle->rows;
    return solver->board + (row % rows + rows) % rows * columns + (column % columns + columns) % columns;
}

/* Brings the tile `down` rows below and `across` columns beside a cell into it, and leaves all above in place:
 * the column dips, the tile's row slides under it, and the column comes back. */
static void fetch(struct solver *solver, int row, int column, int down, int across)
{
    const int columns = solver->puzzle->columns;
    add_steps(solver->moves, true, column, down);
    add_steps(solver->moves, false, row + down, -across);
    add_steps(solver->moves, true, column, -down);

    uint8_t line[PUZZLE_MOST_SIDE], *lower = tile_at(solver, row + down, 0);
    uint8_t *cell = tile_at(solver, row, column);
    const uint8_t passed_over = lower[column];
    const int turn = (across + columns) % columns;
    lower[column] = *cell;
    memcpy(mempcpy(line, lower + turn, columns - turn), lower, turn);
    memcpy(lower, line, columns);
    *cell = lower[column];
    lower[column] = passed_over;
}

static void fetch_nearest(struct solver *solver, int row, int column)
{
    const struct puzzle *puzzle = solver->puzzle;
    const uint8_t colour = puzzle->target[row * puzzle->columns + column];
    const int most_down = puzzle->rows - 1 - row, most_across = puzzle->columns / 2;
    for (int cost = 3; *tile_at(solver, row, column) != colour && cost <= 2 * most_down + most_across; cost++)
        for (int down = 1; down <= most_down && 2 * down < cost; down++)
            for (int sign = -1, across = cost - 2 * down; sign <= 1 && across <= most_across; sign += 2)
                if (*tile_at(solver, row + down, column + sign * across) == colour) {
                    fetch(solver, row, column, down, sign * across);
                    return;
                }
}

/* Places the tiles of every row but the last, in reading order. */
static void add_solver_moves(GRand *random G_GNUC_UNUSED, const struct puzzle *puzzle, GArray *moves, size_t count)
{
    g_autofree uint8_t *board = g_memdup2(puzzle->start, puzzle_cells(puzzle));
    struct solver solver = {puzzle, board, moves};
    for (int cell = 0; cell < puzzle->columns * (puzzle->rows - 1) && moves->len < count; cell++)
        fetch_nearest(&solver, cell / puzzle->columns, cell % puzzle->columns);
    add_steps(moves, false, puzzle->rows - 1, 1);
}

static void add_circling(GRand *random, const struct puzzle *puzzle, GArray *moves, size_t count)
{
    const int row = g_rand_int_range(random, 0, puzzle->rows);
    for (int step = 0; step < puzzle->columns && moves->len < count; step++) {
        add_steps(moves, false, row, 1);
        for (int i = g_rand_int_range(random, 1, 20); i > 0; i--)
            add_steps(moves, true, g_rand_int_range(random, 0, puzzle->columns), g_rand_boolean(random) ? 1 : -1);
    }
}

static void add_random_run(GRand *random, const struct puzzle *puzzle, GArray *moves, int length)
{
    const bool column = g_rand_boolean(random);
    const int line = g_rand_int_range(random, 0, column ? puzzle->columns : puzzle->rows);
    add_steps(moves, column, line, g_rand_boolean(random) ? length : -length);
}

static void add_long_run(GRand *random, const struct puzzle *puzzle, GArray *moves, size_t count G_GNUC_UNUSED)
{
    add_random_run(random, puzzle, moves, g_rand_int_range(random, 20, 500));
}

static void add_random_move(GRand *random, const struct puzzle *puzzle, GArray *moves, size_t count G_GNUC_UNUSED)
{
    add_random_run(random, puzzle, moves, 1);
}

GArray *shaped_moves(GRand *random, const struct puzzle *puzzle, enum move_shape shape, size_t count)
{
    static void (*const add_more[SHAPE_COUNT])(GRand *, const struct puzzle *, GArray *, size_t) = {
        add_solver_moves, add_circling, add_long_run, add_random_move};
    GArray *moves = g_array_sized_new(false, false, sizeof(packed_move), count + 1);
    while (moves->len < count)
        add_more[shape](random, puzzle, moves, count);
    return g_array_set_size(moves, count);
}

GArray *alternating_moves(GRand *random, const struct puzzle *puzzle, size_t period, size_t count)
{
    const size_t turns = count / (period * SHAPE_COUNT) + 1;
    GArray *moves = g_array_new(false, false, sizeof(packed_move));
    g_array_set_size(moves, turns * period * SHAPE_COUNT);
    for (enum move_shape shape = 0; shape < SHAPE_COUNT; shape++) {
        g_autoptr(GArray) part = shaped_moves(random, puzzle, shape, turns * period);
        for (size_t i = 0; i < part->len; i++)
            g_array_index(moves, packed_move, (i / period * SHAPE_COUNT + shape) * period + i % period) =
                g_array_index(part, packed_move, i);
    }
    return g_array_set_size(moves, count);
}

void aim_at_result(struct puzzle *puzzle, const GArray *moves)
{
    memcpy(puzzle->target, puzzle->start, puzzle_cells(puzzle));
    for (size_t i = 0; i < moves->len; i++)
        move_apply(g_array_index(moves, packed_move, i), puzzle->target, puzzle->columns, puzzle->rows);
}
