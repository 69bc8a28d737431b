#include "validator/puzzle.h"

#include "base/text.h"

#include <string.h>

struct puzzle *puzzle_new(int columns, int rows, int colours)
{
    struct puzzle *puzzle = g_new(struct puzzle, 1);
    const size_t cells = (size_t)columns * rows;
    *puzzle = (struct puzzle){columns, rows, colours, g_malloc0(cells), g_malloc0(cells)};
    return puzzle;
}

void puzzle_free(struct puzzle *puzzle)
{
    g_free(puzzle->start);
    g_free(puzzle->target);
    g_free(puzzle);
}

size_t puzzle_count_wrong(const struct puzzle *puzzle, const uint8_t *board)
{
    size_t wrong = 0;
    for (size_t i = 0; i < puzzle_cells(puzzle); i++)
        wrong += board[i] != puzzle->target[i];
    return wrong;
}

/* Whether sorting the board takes an odd number of swaps. Only for boards with no two tiles alike. */
static bool is_odd(const uint8_t *board, size_t cells)
{
    bool odd = false;
    for (size_t i = 0; i < cells; i++)
        for (size_t j = 0; j < i; j++)
            odd ^= board[j] > board[i];
    return odd;
}

bool puzzle_check_reachable(const struct puzzle *puzzle, struct error *error)
{
    const size_t cells = puzzle_cells(puzzle);
    int in_start[UINT8_MAX + 1] = {0}, in_target[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < cells; i++) {
        in_start[puzzle->start[i]]++;
        in_target[puzzle->target[i]]++;
    }
    bool distinct = true;
    for (int colour = 0; colour <= UINT8_MAX; colour++) {
        if (in_start[colour] != in_target[colour])
            return error_set(error,
                             "the target cannot be reached: the colours differ in number; the start has %d %s of "
                             "colour %d and the target has %d",
                             in_start[colour], text_plural(in_start[colour], "tile", "tiles"), colour,
                             in_target[colour]);
        distinct &= in_start[colour] <= 1;
    }
    if (distinct && cells % 2 == 1 && is_odd(puzzle->start, cells) != is_odd(puzzle->target, cells))
        return error_set(error, "the target cannot be reached: odd parity. With both sides odd and no two tiles alike, "
                                "moves make only even permutations; swap any two tiles of the target");
    return true;
}

static char *write_board(char *out, const uint8_t *tile, int columns, int rows)
{
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++, tile++) {
            const int colour = *tile;
            *out = '0' + colour / 10;
            out += colour >= 10;
            *out++ = '0' + colour % 10;
            *out++ = ' ';
        }
        out[-1] = '\n';
    }
    return out;
}

GBytes *puzzle_format(const struct puzzle *puzzle)
{
    const size_t room = sizeof "999 999 99\n" + 2 * puzzle_cells(puzzle) * strlen("99 ");
    char *text = g_malloc(room);
    char *out = text + snprintf(text, room, "%d %d %d\n", puzzle->columns, puzzle->rows, puzzle->colours);
    out = write_board(out, puzzle->start, puzzle->columns, puzzle->rows);
    out = write_board(out, puzzle->target, puzzle->columns, puzzle->rows);
    *out = '\0';
    return g_bytes_new_take(text, out - text);
}
