#include "generator/board.h"

#include <string.h>

/* Drawing again until a board will do keeps a uniform family uniform among those that do. */
static struct puzzle *draw(const struct recipe *recipe, const char *seed, GArray *solution)
{
    struct random random = random_from_seed(seed);
    struct puzzle *puzzle = puzzle_new(recipe->columns, recipe->rows, recipe->colours);
    struct error ignored;
    do {
        g_array_set_size(solution, 0);
        recipe->family->draw(recipe, &random, puzzle, solution);
    } while (!memcmp(puzzle->start, puzzle->target, puzzle_cells(puzzle)) || !puzzle_check_reachable(puzzle, &ignored));
    return puzzle;
}

struct puzzle *board_draw(const struct recipe *recipe, const char *seed)
{
    g_autoptr(GArray) solution = g_array_new(false, false, sizeof(packed_move));
    return draw(recipe, seed, solution);
}

bool board_make(const struct recipe *recipe, const char *seed, struct proven_board *board, struct error *error)
{
    g_autoptr(GArray) solution = g_array_new(false, false, sizeof(packed_move));
    board->puzzle = draw(recipe, seed, solution);
    const struct bounds_options options = {.known_solution = solution->len ? solution : NULL};
    return bounds_find(board->puzzle, &options, &board->bounds, error);
}

void proven_board_clear(struct proven_board *board)
{
    g_clear_pointer(&board->puzzle, puzzle_free);
    bounds_clear(&board->bounds);
}
