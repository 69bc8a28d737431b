/* Every engine, with every set of kernels, against a replay that follows the rules word for word. */
#include "tests/support/all_kernels.h"
#include "tests/support/move_shapes.h"
#include "tests/support/unit.h"
#include "validator/engine.h"

static void shift_by_the_rules(packed_move move, uint8_t *board, int columns, int rows)
{
    const enum direction direction = move_direction(move);
    const bool column = direction == MOVE_UP || direction == MOVE_DOWN;
    const int length = column ? rows : columns, step = column ? columns : 1;
    const int turn = direction == MOVE_RIGHT || direction == MOVE_DOWN ? 1 : length - 1;
    uint8_t *line = board + move_line(move) * (column ? 1 : columns), old[PUZZLE_MOST_SIDE];
    for (int i = 0; i < length; i++)
        old[i] = line[i * step];
    for (int i = 0; i < length; i++)
        line[(i + turn - (i + turn >= length ? length : 0)) * step] = old[i];
}

static void follow_the_rules(struct puzzle *puzzle, const GArray *moves)
{
    memcpy(puzzle->target, puzzle->start, puzzle_cells(puzzle));
    for (size_t i = 0; i < moves->len; i++)
        shift_by_the_rules(g_array_index(moves, packed_move, i), puzzle->target, puzzle->columns, puzzle->rows);
}

/* Feeds the moves in batches of random sizes, and returns how often the engine changed. */
static int assert_reaches_target(GRand *random, const struct puzzle *puzzle, const GArray *moves, enum engine_kind kind,
                                 const struct kernels *kernels)
{
    scoped(engine) struct engine *engine = engine_new(puzzle->start, puzzle->columns, puzzle->rows, kind, kernels);
    int changes = 0;
    for (size_t done = 0, count; done < moves->len; done += count) {
        const int most = g_rand_boolean(random) ? 70 : MIN(moves->len / 2 + 1, ENGINE_MOST_MOVES);
        const size_t wanted = g_rand_int_range(random, 0, most + 1);
        const enum engine_kind before = engine_current(engine);
        count = MIN(wanted, moves->len - done);
        engine_apply(engine, &g_array_index(moves, packed_move, done), count);
        changes += engine_current(engine) != before;
        if (g_rand_int_range(random, 0, 8) == 0)
            engine_board(engine); /* looking must change nothing */
    }
    for (int row = 0; row < puzzle->rows; row += 1 + puzzle->rows / 40)
        for (int column = 0; column < puzzle->columns; column++)
            if (engine_tile(engine, row, column) != puzzle->target[row * puzzle->columns + column])
                FAIL("engine %d, %s, %d x %d: wrong tile", kind, kernels->name, puzzle->columns, puzzle->rows);
    if (memcmp(engine_board(engine), puzzle->target, puzzle_cells(puzzle)) != 0)
        FAIL("engine %d, %s, %d x %d: wrong board", kind, kernels->name, puzzle->columns, puzzle->rows);
    return changes;
}

static void assert_all_engines_agree(GRand *random, struct puzzle *puzzle, const GArray *moves)
{
    follow_the_rules(puzzle, moves);
    assert_reaches_target(random, puzzle, moves, ENGINE_DIRECT, kernels_best());
    assert_reaches_target(random, puzzle, moves, ENGINE_LAZY, kernels_best());
    assert_reaches_target(random, puzzle, moves, ENGINE_AUTOMATIC, kernels_best());
    for (const struct kernels *kernels = NULL; (kernels = next_kernels(kernels));)
        assert_reaches_target(random, puzzle, moves, ENGINE_DENSE, kernels);
}

TEST(engines_agree_at_sizes_around_every_vector_edge)
{
    static const int widths[] = {2, 3, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 256, 257, 960, 961, 999};
    static const int heights[] = {2, 3, 4, 7, 8, 9, 10, 17, 27, 81, 100, 101};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++)
        for (size_t j = i % 3; j < G_N_ELEMENTS(heights); j += 3) {
            scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, widths[i], heights[j], 99);
            g_autoptr(GArray) moves = alternating_moves(random, puzzle, g_rand_int_range(random, 1, 200), 800);
            assert_all_engines_agree(random, puzzle, moves);
        }
}

TEST(engines_agree_on_every_shape_of_moves)
{
    static const int sizes[][2] = {{2, 999}, {999, 2}, {16, 16}, {70, 729}, {300, 243}};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        for (enum move_shape shape = 0; shape < SHAPE_COUNT; shape++) {
            scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, sizes[i][0], sizes[i][1], 99);
            g_autoptr(GArray) moves = shaped_moves(random, puzzle, shape, 3000);
            assert_all_engines_agree(random, puzzle, moves);
        }
}

TEST(engines_agree_on_the_largest_board)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, 999, 999, 99);
    g_autoptr(GArray) moves = alternating_moves(random, puzzle, 1500, 9000);
    assert_all_engines_agree(random, puzzle, moves);
}

TEST(a_run_may_go_round_its_line_many_times)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, 300, 5, 99);
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(packed_move));
    for (int i = 0; i < 4 * 20001; i++)
        g_array_append_vals(moves, &(packed_move){move_make(i / 20001 * 3 % 4, i / 20001)}, 1);
    assert_all_engines_agree(random, puzzle, moves);
}

/* The way back is sometimes a step off, and the run between is sometimes along the line and not across it. */
TEST(a_line_may_go_out_and_back_round_another_run)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, 7, 5, 99);
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(packed_move));
    for (int i = 0; i < 3000; i++) {
        const packed_move out = move_make(g_rand_int_range(random, 0, 4), g_rand_int_range(random, 0, 5));
        const packed_move between = move_make(g_rand_int_range(random, 0, 4), g_rand_int_range(random, 0, 5));
        const int length = g_rand_int_range(random, 1, 16);
        const struct move_run runs[] = {
            {out, length}, {between, g_rand_int_range(random, 1, 9)}, {move_inverse(out), length + (i % 10 == 0)}};
        for (size_t j = 0; j < G_N_ELEMENTS(runs); j++)
            for (int step = 0; step < runs[j].length; step++)
                g_array_append_val(moves, runs[j].move);
    }
    assert_all_engines_agree(random, puzzle, moves);
}

TEST(the_automatic_engine_changes_over_and_back)
{
    static const int sizes[][2] = {{70, 110}, {40, 60}}; /* to the dense engine, and to the direct one */
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, sizes[i][0], sizes[i][1], 99);
        g_autoptr(GArray) moves = alternating_moves(random, puzzle, 40000, 480000);
        follow_the_rules(puzzle, moves);
        for (const struct kernels *kernels = NULL; (kernels = next_kernels(kernels));)
            assert_true(assert_reaches_target(random, puzzle, moves, ENGINE_AUTOMATIC, kernels) >= 3);
    }
}

TEST(a_solver_keeps_the_lazy_engine_and_random_moves_get_the_dense_one)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, 400, 400, 99);
    const enum engine_kind expected[] = {ENGINE_LAZY, ENGINE_LAZY, ENGINE_DENSE};
    const enum move_shape shapes[] = {SHAPE_SOLVER, SHAPE_CIRCLING, SHAPE_RANDOM};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(GArray) moves = shaped_moves(random, puzzle, shapes[i], ENGINE_MOST_MOVES);
        scoped(engine) struct engine *engine = engine_new(puzzle->start, 400, 400, ENGINE_AUTOMATIC, kernels_best());
        engine_apply(engine, &g_array_index(moves, packed_move, 0), moves->len);
        assert_int_equal(engine_current(engine), expected[i]);
    }
}

TEST(a_circling_column_keeps_the_lazy_engine_though_it_takes_up_every_row)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    scoped(puzzle) struct puzzle *puzzle = random_puzzle(random, 400, 400, 99);
    g_autoptr(GArray) moves = shaped_moves(random, puzzle, SHAPE_CIRCLING, 4000);
    for (packed_move *move = &g_array_index(moves, packed_move, 0), *end = move + moves->len; move < end; move++)
        *move = move_make(move_direction(*move) ^ MOVE_UP, move_line(*move));
    follow_the_rules(puzzle, moves);
    assert_int_equal(assert_reaches_target(random, puzzle, moves, ENGINE_AUTOMATIC, kernels_best()), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(engines_agree_at_sizes_around_every_vector_edge),
        cmocka_unit_test(engines_agree_on_every_shape_of_moves),
        cmocka_unit_test(engines_agree_on_the_largest_board),
        cmocka_unit_test(a_run_may_go_round_its_line_many_times),
        cmocka_unit_test(a_line_may_go_out_and_back_round_another_run),
        cmocka_unit_test(the_automatic_engine_changes_over_and_back),
        cmocka_unit_test(a_solver_keeps_the_lazy_engine_and_random_moves_get_the_dense_one),
        cmocka_unit_test(a_circling_column_keeps_the_lazy_engine_though_it_takes_up_every_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
