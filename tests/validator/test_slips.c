#include "tests/support/move_shapes.h"
#include "tests/support/unit.h"
#include "validator/slips.h"

/* A puzzle and a solution of it, for a test to spoil. */
struct solved {
    struct puzzle *puzzle;
    GArray *moves;
};

static void solved_clear(struct solved *solved)
{
    puzzle_free(solved->puzzle);
    g_array_unref(solved->moves);
}
SCOPED_VALUE(solved, solved_clear)

static struct solved make_solved(int side, enum move_shape shape, size_t count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(side);
    struct puzzle *puzzle = random_puzzle(random, side + 1, side, 99);
    GArray *moves = shaped_moves(random, puzzle, shape, count);
    aim_at_result(puzzle, moves);
    return (struct solved){puzzle, moves};
}

/* Leaves out the last `cut` bytes of the moves' text. `code` is NULL when no slip should fit. */
static void assert_slip(const struct solved *solved, size_t cut, const char *code, const char *part)
{
    g_autoptr(GBytes) text = moves_format(&g_array_index(solved->moves, packed_move, 0), solved->moves->len);
    struct error error;
    scoped_fd int fd = fd_from_memory(g_bytes_get_data(text, NULL), g_bytes_get_size(text) - cut, &error);
    struct slip slip;
    assert_ok(slip_find(solved->puzzle, fd, &slip, &error), &error);
    assert_string_equal(slip.code ?: "none", code ?: "none");
    assert_contains(slip.text, part);
}

TEST(each_misreading_is_recognised)
{
    static const struct {
        bool rows, columns, order;
        const char *code;
    } cases[] = {
        {true, true, false, "directions-reversed"}, {true, false, false, "rows-reversed"},
        {false, true, false, "columns-reversed"},   {false, false, true, "reverse-order"},
        {true, true, true, "target-to-start"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        scoped(solved) struct solved solved = make_solved(i % 2 ? 7 : 110, SHAPE_RANDOM, 16000);
        g_autoptr(GArray) right = g_array_copy(solved.moves);
        for (size_t n = 0; n < right->len; n++) {
            const packed_move move = g_array_index(right, packed_move, cases[i].order ? right->len - 1 - n : n);
            const bool inverted = move_shifts_column(move) ? cases[i].columns : cases[i].rows;
            g_array_index(solved.moves, packed_move, n) = inverted ? move_inverse(move) : move;
        }
        assert_slip(&solved, 0, cases[i].code, "");
    }
}

TEST(a_board_solved_and_then_spoilt_is_recognised_at_the_right_move)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (enum move_shape shape = 0; shape < SHAPE_COUNT; shape++)
        for (int side = 30; side <= 130; side += 100) {
            scoped(solved) struct solved solved = make_solved(side, shape, 20000);
            g_autoptr(GArray) more = shaped_moves(random, solved.puzzle, SHAPE_RANDOM, 500);
            /* A long run may pass through its own end, so the solution closes with a move of another line. */
            g_array_append_vals(solved.moves, (packed_move[]){move_make(MOVE_UP, 3), move_make(MOVE_LEFT, 4)}, 2);
            aim_at_result(solved.puzzle, solved.moves);
            g_array_append_vals(solved.moves, more->data, more->len);
            assert_slip(&solved, 0, "solved-earlier", "after move 20002,");
        }
}

TEST(a_few_missing_moves_are_found)
{
    for (int missing = 1; missing <= 3; missing++) {
        scoped(solved) struct solved solved = make_solved(8, SHAPE_RANDOM, 50);
        g_array_set_size(solved.moves, 50 - missing);
        assert_slip(&solved, 0, "cut-short", (char[]){'0' + missing, ' ', 'm', 'o', 'r', 'e', '\0'});
    }
}

TEST(a_missing_last_digit_is_found)
{
    scoped(solved) struct solved solved = make_solved(300, SHAPE_RANDOM, 50);
    g_array_append_vals(solved.moves, &(packed_move){move_make(MOVE_DOWN, 122)}, 1);
    aim_at_result(solved.puzzle, solved.moves);
    assert_slip(&solved, strlen("3\n"), "cut-short", "D123 would solve");
}

TEST(a_file_that_stops_half_way_is_suspected)
{
    scoped(solved) struct solved solved = make_solved(40, SHAPE_SOLVER, 9000);
    g_autoptr(GBytes) text = moves_format(&g_array_index(solved.moves, packed_move, 0), solved.moves->len);
    const char *begin = g_bytes_get_data(text, NULL);
    const size_t size = g_bytes_get_size(text);
    assert_slip(&solved, size - 16384, "cut-short", "at 16384 bytes, where a buffer would end");
    assert_slip(&solved, size - (strchr(begin + 20000, ' ') - begin), "cut-short", "the wrong tiles have fallen");
    assert_slip(&solved, size, "no-moves", "flushed");
}

TEST(other_mistakes_get_no_explanation)
{
    scoped(solved) struct solved solved = make_solved(20, SHAPE_RANDOM, 500);
    g_array_remove_index(solved.moves, 100);
    assert_slip(&solved, 0, NULL, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_misreading_is_recognised),
        cmocka_unit_test(a_board_solved_and_then_spoilt_is_recognised_at_the_right_move),
        cmocka_unit_test(a_few_missing_moves_are_found),
        cmocka_unit_test(a_missing_last_digit_is_found),
        cmocka_unit_test(a_file_that_stops_half_way_is_suspected),
        cmocka_unit_test(other_mistakes_get_no_explanation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
