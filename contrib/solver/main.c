/* The reference entry: reads SHIFTING.INP and writes SHIFTING.OUT. generator/solver/ does the solving. */
#include "generator/solver/solve.h"

#include <stdio.h>
#include <stdlib.h>

/* A second of time costs 2% of the points, which more effort would seldom win back. */
enum {
    EFFORT_LEVEL = 1
};

struct reader {
    FILE *file;
    size_t next, end;
    unsigned char buffer[1 << 16];
};

static int read_byte(struct reader *reader)
{
    if (reader->next == reader->end) {
        reader->next = 0;
        reader->end = fread(reader->buffer, 1, sizeof reader->buffer, reader->file);
    }
    return reader->next < reader->end ? reader->buffer[reader->next++] : EOF;
}

/* The next number if it is from `least` to `most`, otherwise 0. */
static int read_number(struct reader *reader, int least, int most)
{
    int c, number = 0;
    do
        c = read_byte(reader);
    while (c != EOF && (c < '0' || c > '9'));
    for (; c >= '0' && c <= '9' && number <= most; c = read_byte(reader))
        number = 10 * number + c - '0';
    return number >= least && number <= most ? number : 0;
}

static bool read_grid(FILE *file, struct grid *grid)
{
    struct reader reader = {.file = file};
    grid->columns = read_number(&reader, 2, LONGEST_LINE);
    grid->rows = read_number(&reader, 2, LONGEST_LINE);
    const int colours = read_number(&reader, 2, COLOUR_SLOTS - 1), cells = grid_cells(grid);
    grid->tiles = allocate_zeroed(cells, 1);
    grid->goal = allocate_zeroed(cells, 1);
    int surplus[COLOUR_SLOTS] = {0};
    for (int cell = 0; cell < cells; cell++)
        surplus[grid->tiles[cell] = read_number(&reader, 1, colours)]++;
    const bool start_is_whole = cells && !surplus[0];
    for (int cell = 0; cell < cells; cell++)
        if (surplus[grid->goal[cell] = read_number(&reader, 1, colours)]-- == 0)
            return false;
    return start_is_whole;
}

static bool write_moves(FILE *file, const struct solution *solution)
{
    char *text = allocate_zeroed(solution->length + 1, sizeof " R999"), *end = text;
    for (size_t i = 0; i < solution->length; i++) {
        const int line = 1 + (solution->moves[i] & ((1 << GRID_LINE_BITS) - 1));
        if (i)
            *end++ = ' ';
        *end++ = "LRUD"[solution->moves[i] >> GRID_LINE_BITS];
        if (line >= 100)
            *end++ = (char)('0' + line / 100);
        if (line >= 10)
            *end++ = (char)('0' + line / 10 % 10);
        *end++ = (char)('0' + line % 10);
    }
    *end++ = '\n';
    const size_t size = end - text, written = fwrite(text, 1, size, file);
    free(text);
    return fclose(file) == 0 && written == size;
}

static int fail(const char *why)
{
    fprintf(stderr, "%s\n", why);
    return EXIT_FAILURE;
}

int main(void)
{
    FILE *input = fopen("SHIFTING.INP", "rb");
    if (!input)
        return fail("cannot open SHIFTING.INP");
    struct grid grid = {0};
    const bool is_puzzle = read_grid(input, &grid);
    fclose(input);
    if (!is_puzzle)
        return fail("SHIFTING.INP does not hold two boards of the same tiles");

    struct solution best = NO_SOLUTION;
    solve_board(&grid, &(struct effort){.level = EFFORT_LEVEL}, &best);
    if (best.length == SIZE_MAX)
        return fail("the target cannot be reached");
    FILE *output = fopen("SHIFTING.OUT", "wb");
    return output && write_moves(output, &best) ? EXIT_SUCCESS : fail("cannot write SHIFTING.OUT");
}
