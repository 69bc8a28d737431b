#include "base/files.h"
#include "cli/command.h"
#include "cli/print.h"
#include "generator/board.h"

static bool read_recipe(const struct invocation *invocation, struct recipe *recipe, struct error *error)
{
    static const char *const operands[] = {"columns", "rows", "colours"}, *const options[] = {"moves", "swaps",
                                                                                              "pattern"};
    if (!recipe_set(recipe, "family", option_text(invocation, "family", "shuffle"), error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(operands); i++)
        if (!recipe_set(recipe, operands[i], invocation->operands[i], error))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (option_given(invocation, options[i]) &&
            !recipe_set(recipe, options[i], option_text(invocation, options[i], NULL), error))
            return false;
    return true;
}

static bool make_with_solution(const struct recipe *recipe, const char *seed, const char *path,
                               struct proven_board *board, struct error *error)
{
    return board_make(recipe, seed, board, error) && file_write(path, g_bytes_get_data(board->bounds.solution, NULL),
                                                                g_bytes_get_size(board->bounds.solution), error);
}

static enum status run(const struct invocation *invocation, struct error *error)
{
    struct recipe recipe = {0};
    struct seed drawn;
    if (!read_recipe(invocation, &recipe, error) || !seed_draw(&drawn, error))
        return STATUS_FAILED;
    const char *seed = option_text(invocation, "seed", drawn.hex), *path = option_text(invocation, "solution", NULL);
    if (seed == drawn.hex)
        print_remark("to make this board again, add --seed %s", seed);

    scoped(proven_board) struct proven_board board = {0};
    if (!path)
        board.puzzle = board_draw(&recipe, seed);
    else if (!make_with_solution(&recipe, seed, path, &board, error))
        return STATUS_FAILED;
    g_autoptr(GBytes) text = puzzle_format(board.puzzle);
    return status_from(fd_write_all(STDOUT_FILENO, g_bytes_get_data(text, NULL), g_bytes_get_size(text), error) ||
                       error_wrap(error, "standard output"));
}

static void list_families(GString *text)
{
    g_string_append(text, "\nThe families:");
    for (const struct family *family = families; family->name; family++)
        g_string_append_printf(text, "\n  %-9s %s", family->name, family->summary);
}

const struct command command_board = {
    .name = "board",
    .group = GROUP_TESTS,
    .order = 40,
    .operands = "M N C",
    .least_operands = 3,
    .most_operands = 3,
    .summary = "write one board to standard output",
    .details = "The board has M columns and N rows (2 to 999) in C colours (2 to 99). It can be solved, and does not "
               "start solved. The same arguments and seed give the same board on every machine and in every release.",
    .more_details = list_families,
    .options =
        (const struct command_option[]){
            {"seed", "S", "any text; without it one is drawn and reported"},
            {"family", "F", "the kind of board (default: shuffle)"},
            {"solution", "FILE", "also write a solution, which has been replayed"},
            {"moves", "N", "for scramble: how many (default: M + N)"},
            {"swaps", "N", "for local: how many (default: up to 20)"},
            {"pattern", "stripes|blocks|rings", "for picture (default: the seed's choice)"},
            {0},
        },
    .examples = "shiftjudge board 999 999 99 --seed 1 > SHIFTING.INP\n"
                "shiftjudge board 4 4 16 --family scramble --moves 10 --solution best.out > SHIFTING.INP",
    .run = run,
};
