#include "generator/board.h"
#include "generator/plan.h"
#include "tests/support/unit.h"

static struct recipe recipe_of(const char *text)
{
    struct plan_line line;
    struct error error;
    assert_ok(plan_line_parse(text, &line, &error), &error);
    return line.recipe;
}

static struct puzzle *draw(const char *text, int seed)
{
    const struct recipe recipe = recipe_of(text);
    return board_draw(&recipe, seed_derive("families", text, seed).hex);
}

static size_t wrong_tiles(const struct puzzle *puzzle)
{
    size_t wrong = 0;
    for (size_t cell = 0; cell < puzzle_cells(puzzle); cell++)
        wrong += puzzle->start[cell] != puzzle->target[cell];
    return wrong;
}

TEST(every_family_is_reachable_and_unsolved_at_every_small_size)
{
    static const int colours[] = {2, 3, 9, 99};
    for (const struct family *family = families; family->name; family++) {
        for (int i = 0; i < 6 * 6 * 4; i++) {
            const bool distinct = strcmp(family->name, "distinct") == 0;
            const struct recipe recipe = {.family = family,
                                          .columns = 2 + i % 6,
                                          .rows = 2 + i / 6 % 6,
                                          .colours = distinct ? 99 : colours[i / 36]};
            scoped(puzzle) struct puzzle *puzzle = board_draw(&recipe, seed_derive("sizes", "", i).hex);
            g_autoptr(GBytes) text = puzzle_format(puzzle);
            struct error error;
            scoped(puzzle) struct puzzle *read =
                puzzle_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), family->name, &error);
            assert_ok(read && puzzle_check_reachable(read, &error), &error);
            assert_true(wrong_tiles(read) > 0);
        }
    }
}

/* Where each start tile goes: 2 × 2 has 23 unsolved outcomes. Chi-squared with 22 degrees of freedom passes 48.3
 * once in a thousand times. */
TEST(shuffle_is_uniform)
{
    const struct recipe recipe = recipe_of("shuffle 2x2 colours=4");
    const int each = 200;
    int counts[256] = {0}, outcomes = 0;
    for (int i = 0; i < 23 * each; i++) {
        scoped(puzzle) struct puzzle *puzzle = board_draw(&recipe, seed_derive("uniform", "", i).hex);
        int code = 0;
        for (int cell = 0; cell < 4; cell++)
            code = 4 * code + (int)((uint8_t *)memchr(puzzle->target, puzzle->start[cell], 4) - puzzle->target);
        outcomes += !counts[code]++;
    }
    double chi_squared = 0;
    for (int code = 0; code < 256; code++)
        chi_squared += counts[code] ? (double)(counts[code] - each) * (counts[code] - each) / each : 0;
    assert_int_equal(outcomes, 23);
    assert_true(chi_squared < 48.3);
}

TEST(scramble_never_undoes_its_last_move)
{
    const struct recipe recipe = recipe_of("scramble 2x3 colours=6 moves=2000");
    struct random random = random_from_seed("undo");
    scoped(puzzle) struct puzzle *puzzle = puzzle_new(2, 3, 6);
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(packed_move));
    recipe.family->draw(&recipe, &random, puzzle, moves);
    assert_int_equal(moves->len, 2000);
    for (guint i = 1; i < moves->len; i++) {
        uint8_t board[] = "123456";
        move_apply(g_array_index(moves, packed_move, i - 1), board, 2, 3);
        move_apply(g_array_index(moves, packed_move, i), board, 2, 3);
        assert_string_not_equal((char *)board, "123456");
    }
}

static void count_colours(const char *text, int *used, int *commonest)
{
    scoped(puzzle) struct puzzle *puzzle = draw(text, 0);
    int counts[PUZZLE_MOST_COLOURS + 1] = {0};
    *used = *commonest = 0;
    for (size_t cell = 0; cell < puzzle_cells(puzzle); cell++) {
        *used += !counts[puzzle->target[cell]]++;
        *commonest = MAX(*commonest, counts[puzzle->target[cell]]);
    }
}

TEST(colours_are_shared_out_as_each_family_says)
{
    static const struct {
        const char *recipe;
        int used, commonest;
    } cases[] = {
        {"shuffle 20x10 colours=8", 8, 25},
        {"distinct 9x11", 99, 1},
        {"skewed 20x10 colours=5", 5, 180},
        {"picture 12x12 colours=4 pattern=stripes", 4, 36},
        {"picture 12x12 colours=9 pattern=blocks", 9, 16},
        {"picture 5x5 colours=3 pattern=rings", 3, 16},
        {"planted 999x2 colours=40", 37, 54},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int used, commonest;
        count_colours(cases[i].recipe, &used, &commonest);
        if (used != cases[i].used || commonest != cases[i].commonest)
            FAIL("%s: %d colours, the commonest %d times", cases[i].recipe, used, commonest);
    }
}

TEST(local_swaps_few_tiles)
{
    scoped(puzzle) struct puzzle *large = draw("local 300x300 colours=9 swaps=7", 0);
    assert_int_equal(wrong_tiles(large), 14);
    /* One swap would be unreachable here. */
    scoped(puzzle) struct puzzle *odd = draw("local 5x5 colours=25 swaps=1", 0);
    assert_in_range(wrong_tiles(odd), 3, 4);
}

TEST(plan_lines_are_read_as_people_write_them)
{
    static const char *const spellings[] = {
        "picture 30x20 colours=5 pattern=rings count=3 weight=1.5",
        "Picture 30 X 20  weight = 1,5  COUNT=3\tcolors=5 pattern=Rings",
        "picture 30×20, colours=5, pattern=rings, count=3, weight=1.5",
        "picture 30х20 colours=05 pattern=rings count=3 weight=1.50",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        struct plan_line line;
        struct error error;
        assert_ok(plan_line_parse(spellings[i], &line, &error), &error);
        g_autofree char *text = recipe_format(&line.recipe);
        assert_string_equal(text, "picture 30x20 colours=5 pattern=rings");
        assert_true(line.count == 3 && line.weight == 1.5);
    }
}

TEST(bad_plan_lines_say_what_is_legal)
{
    static const char *const cases[][2] = {
        {"", "the families are shuffle, scramble"},
        {"shufle 4x4", "no family 'shufle'"},
        {"shuffle", "columns x rows"},
        {"shuffle 4 4 4", "columns x rows"},
        {"shuffle 1x4", "2 to 999"},
        {"shuffle 4x1000", "rows (N)"},
        {"shuffle 4x4 colours=100", "2 to 99"},
        {"shuffle 4x4 9", "'9' is not a setting"},
        {"shuffle 4x4 rows=9", "given twice"},
        {"shuffle 4x4 count=1 count=2", "given twice"},
        {"shuffle 4x4 count=0", "1 to 1"},
        {"shuffle 4x4 weight=0", "from 0.000001"},
        {"shuffle 4x4 size=3", "no setting 'size'"},
        {"shuffle 4x4 moves=3", "for the family scramble"},
        {"scramble 4x4 moves=0", "moves"},
        {"picture 4x4 pattern=dots", "stripes, blocks and rings"},
        {"distinct 10x10", "from 4 to 99 cells"},
        {"distinct 4x4 colours=15", "16 to 99"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct plan_line line;
        struct error error;
        assert_false(plan_line_parse(cases[i][0], &line, &error));
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_family_is_reachable_and_unsolved_at_every_small_size),
        cmocka_unit_test(shuffle_is_uniform),
        cmocka_unit_test(scramble_never_undoes_its_last_move),
        cmocka_unit_test(colours_are_shared_out_as_each_family_says),
        cmocka_unit_test(local_swaps_few_tiles),
        cmocka_unit_test(plan_lines_are_read_as_people_write_them),
        cmocka_unit_test(bad_plan_lines_say_what_is_legal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
