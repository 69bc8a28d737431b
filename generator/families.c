/* The families of boards. A seed must give the same board in every release: to change how one is drawn, add a new
 * family. Draw one random number a statement, since C leaves the order of a call's arguments open. */
#include "generator/recipe.h"

#include <stdlib.h>
#include <string.h>

/* The colours 1 to C in a random order. */
static void draw_palette(struct random *random, int colours, uint8_t *palette)
{
    for (int i = 0; i < colours; i++)
        palette[i] = i + 1;
    random_shuffle(random, palette, colours);
}

/* Every colour is used equally often, give or take a tile. */
static void deal(struct random *random, const struct puzzle *puzzle, uint8_t *board)
{
    uint8_t palette[PUZZLE_MOST_COLOURS];
    draw_palette(random, puzzle->colours, palette);
    for (size_t cell = 0; cell < puzzle_cells(puzzle); cell += puzzle->colours)
        memcpy(board + cell, palette, MIN((size_t)puzzle->colours, puzzle_cells(puzzle) - cell));
    random_shuffle(random, board, puzzle_cells(puzzle));
}

static void shuffle_into(struct random *random, const struct puzzle *puzzle, uint8_t *to, const uint8_t *from)
{
    memcpy(to, from, puzzle_cells(puzzle));
    random_shuffle(random, to, puzzle_cells(puzzle));
}

#define DRAW(name)                                                                                                     \
    static void name(const struct recipe *recipe G_GNUC_UNUSED, struct random *random, struct puzzle *puzzle,          \
                     GArray *solution G_GNUC_UNUSED)

DRAW(draw_shuffle)
{
    deal(random, puzzle, puzzle->start);
    shuffle_into(random, puzzle, puzzle->target, puzzle->start);
}

static packed_move draw_move(struct random *random, const struct puzzle *puzzle)
{
    const int line = random_below(random, puzzle->rows + puzzle->columns), back = random_below(random, 2);
    return line < puzzle->rows ? move_make(back ? MOVE_LEFT : MOVE_RIGHT, line)
                               : move_make(back ? MOVE_UP : MOVE_DOWN, line - puzzle->rows);
}

/* On a line of two cells a move also undoes itself. */
static bool undoes(const struct puzzle *puzzle, packed_move move, packed_move last)
{
    return move == move_inverse(last) ||
           (move == last && (move_shifts_column(move) ? puzzle->rows : puzzle->columns) == 2);
}

DRAW(draw_scramble)
{
    deal(random, puzzle, puzzle->start);
    memcpy(puzzle->target, puzzle->start, puzzle_cells(puzzle));
    const guint moves = recipe->moves ? recipe->moves : puzzle->columns + puzzle->rows;
    while (solution->len < moves) {
        const packed_move move = draw_move(random, puzzle);
        if (solution->len && undoes(puzzle, move, g_array_index(solution, packed_move, solution->len - 1)))
            continue;
        move_apply(move, puzzle->target, puzzle->columns, puzzle->rows);
        g_array_append_val(solution, move);
    }
}

DRAW(draw_distinct)
{
    for (size_t cell = 0; cell < puzzle_cells(puzzle); cell++)
        puzzle->target[cell] = cell + 1;
    shuffle_into(random, puzzle, puzzle->start, puzzle->target);
}

DRAW(draw_skewed)
{
    uint8_t palette[PUZZLE_MOST_COLOURS] = {0};
    draw_palette(random, puzzle->colours, palette);
    const size_t cells = puzzle_cells(puzzle), rare = (cells + 9) / 10;
    for (size_t cell = 0; cell < cells; cell++)
        puzzle->start[cell] = palette[cell < rare ? 1 + cell % (puzzle->colours - 1) : 0];
    random_shuffle(random, puzzle->start, cells);
    shuffle_into(random, puzzle, puzzle->target, puzzle->start);
}

/* Which of up to `bands` equal bands of `extent` places holds `place`. */
static int band_of(int place, int extent, int bands)
{
    return place * MIN(bands, extent) / extent;
}

static int picture_shade(const struct puzzle *puzzle, enum pattern pattern, bool upright, int x, int y)
{
    if (pattern == PATTERN_STRIPES)
        return upright ? band_of(x, puzzle->columns, puzzle->colours) : band_of(y, puzzle->rows, puzzle->colours);
    if (pattern == PATTERN_RINGS) {
        const int radius = MAX(abs(x - puzzle->columns / 2), abs(y - puzzle->rows / 2));
        return band_of(radius, MAX(puzzle->columns, puzzle->rows) / 2 + 1, puzzle->colours);
    }
    int side = 2;
    while (side * side < puzzle->colours)
        side++;
    /* A stride that is a multiple of the colours would make stripes. */
    const int stride = puzzle->colours == 2 ? 1 : side;
    return (band_of(y, puzzle->rows, side) * stride + band_of(x, puzzle->columns, side)) % puzzle->colours;
}

DRAW(draw_picture)
{
    uint8_t palette[PUZZLE_MOST_COLOURS] = {0};
    draw_palette(random, puzzle->colours, palette);
    const enum pattern any = PATTERN_STRIPES + random_below(random, 3);
    const bool upright = random_below(random, 2);
    for (int y = 0; y < puzzle->rows; y++)
        for (int x = 0; x < puzzle->columns; x++)
            puzzle->target[y * puzzle->columns + x] =
                palette[picture_shade(puzzle, recipe->pattern ? recipe->pattern : any, upright, x, y)];
    shuffle_into(random, puzzle, puzzle->start, puzzle->target);
}

/* Swaps two unlike tiles that lie at most three rows and three columns apart. */
static void swap_neighbours(struct random *random, struct puzzle *puzzle)
{
    for (;;) {
        const int x = random_below(random, puzzle->columns), y = random_below(random, puzzle->rows);
        const int other_x = (x + 3 * puzzle->columns - 3 + random_below(random, 7)) % puzzle->columns;
        const int other_y = (y + 3 * puzzle->rows - 3 + random_below(random, 7)) % puzzle->rows;
        uint8_t *one = &puzzle->start[y * puzzle->columns + x];
        uint8_t *other = &puzzle->start[other_y * puzzle->columns + other_x];
        const uint8_t tile = *one;
        *one = *other;
        *other = tile;
        if (*one != *other)
            return;
    }
}

DRAW(draw_local)
{
    deal(random, puzzle, puzzle->target);
    memcpy(puzzle->start, puzzle->target, puzzle_cells(puzzle));
    const int swaps = recipe->swaps ? recipe->swaps : CLAMP((int)puzzle_cells(puzzle) / 16, 1, 20);
    for (int i = 0; i < swaps; i++)
        swap_neighbours(random, puzzle);
    /* Where the number of swaps has the wrong parity, drawing again would never help. */
    struct error ignored;
    while (!memcmp(puzzle->start, puzzle->target, puzzle_cells(puzzle)) || !puzzle_check_reachable(puzzle, &ignored))
        swap_neighbours(random, puzzle);
}

/* The longest period that divides `length` and has enough colours; 1 if there is none. */
static int longest_period(int length, int colours)
{
    int period = MIN(length, colours);
    while (length % period)
        period--;
    return period;
}

/* Stripes one cell wide, with the lines that cross them shifted by less than half the period: each tile is then as
 * far from a stripe of its colour as its line was shifted. Where no period divides either side, fewer lines than
 * they have tiles are shifted by one, and the number of wrong tiles is the proof. */
DRAW(draw_planted)
{
    uint8_t palette[PUZZLE_MOST_COLOURS] = {0};
    draw_palette(random, puzzle->colours, palette);
    const int across = longest_period(puzzle->columns, puzzle->colours);
    const int down = longest_period(puzzle->rows, puzzle->colours);
    const bool by_rows = across == down ? puzzle->columns >= puzzle->rows : across > down;
    const int length = by_rows ? puzzle->columns : puzzle->rows, lines = by_rows ? puzzle->rows : puzzle->columns;
    const bool divides = MAX(across, down) > 1;
    const int period = divides ? MAX(across, down) : puzzle->colours, reach = divides ? MAX((period - 1) / 2, 1) : 1;
    for (int line = 0; line < lines; line++) {
        const int shift = divides || line < length - 1 ? random_below(random, 2 * reach + 1) - reach : 0;
        for (int place = 0; place < length; place++) {
            const int cell = by_rows ? line * length + place : place * lines + line;
            puzzle->target[cell] = palette[place % period];
            puzzle->start[cell] = palette[(place + length + shift) % length % period];
        }
    }
}

const struct family families[] = {
    {"shuffle", "a random start, and any target that it can reach", NULL, draw_shuffle},
    {"scramble", "some random moves, none undoing the last", "moves", draw_scramble},
    {"distinct", "no two tiles alike, to be put in order; up to 99 cells", NULL, draw_distinct},
    {"skewed", "one common colour, and a tenth of the tiles in rare ones", NULL, draw_skewed},
    {"picture", "stripes, blocks or rings, to be restored", "pattern", draw_picture},
    {"local", "a few pairs of nearby tiles swapped", "swaps", draw_local},
    {"planted", "shifted stripes, whose shortest solution is proven", NULL, draw_planted},
    {0},
};
