/* A puzzle: a start and a target board, and SHIFTING.INP, the file that holds them. */
#pragma once

#include "base/error.h"
#include "base/scoped.h"

#include <stdint.h>

enum {
    PUZZLE_LEAST_SIDE = 2,
    PUZZLE_MOST_SIDE = 999,
    PUZZLE_LEAST_COLOURS = 2,
    PUZZLE_MOST_COLOURS = 99,
    PUZZLE_MOST_BYTES = 64 << 20, /* of a file; the largest board takes 12 MB in UTF-16 */
};

/* A board is one byte a tile, row after row. Colours count from 1. */
struct puzzle {
    int columns, rows, colours; /* M, N and C */
    uint8_t *start, *target;
};

/* Both boards are filled with zeros. */
struct puzzle *puzzle_new(int columns, int rows, int colours);
void puzzle_free(struct puzzle *puzzle);
SCOPED_POINTER(puzzle, puzzle_free)

static inline size_t puzzle_cells(const struct puzzle *puzzle)
{
    return (size_t)puzzle->columns * (size_t)puzzle->rows;
}

/* How many tiles of `board` differ from the target. */
size_t puzzle_count_wrong(const struct puzzle *puzzle, const uint8_t *board);

/* Reads SHIFTING.INP however it was saved. An error begins with "`name`:LINE" and gives the cause.
 * The puzzle is well-formed, but may be unreachable. */
struct puzzle *puzzle_parse(const void *data, size_t size, const char *name, struct error *error);
struct puzzle *puzzle_read(const char *path, struct error *error);

/* False, with the reason, when no moves turn the start into the target. */
bool puzzle_check_reachable(const struct puzzle *puzzle, struct error *error);

/* The clean SHIFTING.INP: single spaces, and a line feed after every line. */
GBytes *puzzle_format(const struct puzzle *puzzle);
