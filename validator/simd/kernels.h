/* The inner loops of the readers and the engines. They are written once, in body.h, and compiled for each
 * instruction set; the best that the CPU has is chosen at run time. */
#pragma once

#include "validator/move.h"

enum {
    WIDEST_VECTOR = 64, /* kernels may touch this many elements past the end of any array they are given */
    SCAN_MOST_BYTES = 4096,
    SCAN_MOST_MOVES = SCAN_MOST_BYTES / 2,
};

/* What a solution may hold. */
struct move_rules {
    int columns, rows;
    bool strict_format;
};

/* The same move, `length` times. */
struct run {
    packed_move move;
    uint16_t length;
};

/* Three rows of storage, and for each column which of them is meant: a `lean` of -1 for the first, 0 for the second,
 * 1 for the third, and anything else for none. All are aligned to WIDEST_VECTOR. */
struct band {
    uint8_t *rows[3];
    const int8_t *lean;
    int columns;
};

struct kernels {
    const char *name;
    bool (*usable)(void);

    /* Reads moves in the usual spellings from text that begins between two, and returns how many bytes they took.
     * It stops short of anything unusual or wrong, and of the last move, which may go on past `size`. */
    size_t (*scan_moves)(const uint8_t *text, size_t size, const struct move_rules *rules, packed_move *moves,
                         size_t *count);

    size_t (*count_line_feeds)(const uint8_t *text, size_t size);

    /* Reads a line of a board, if it is exactly `columns` good colours of one or two digits. It may spoil bytes after
     * the row, as far as 2 * WIDEST_VECTOR. */
    bool (*scan_row)(const uint8_t *text, size_t size, int columns, int colours, uint8_t *row);

    /* Joins equal neighbours, and returns the number of runs. 0 < count < 65,536. */
    size_t (*find_runs)(const packed_move *moves, size_t count, struct run *runs);

    /* Copy the band's chosen tiles to a line, and back. `upcoming` is a band to fetch into the cache meanwhile. */
    void (*gather)(const struct band *band, uint8_t *line, const struct band *upcoming);
    void (*scatter)(const struct band *band, const uint8_t *line);

    /* Gathers the band into its own middle row, whose old tiles go to the first row. No lean may be "none". */
    void (*settle)(const struct band *band);
};

extern const struct kernels kernels_portable, kernels_avx2, kernels_avx512;

/* Those that this build has, slowest first, ending with NULL. Not all need be usable. */
extern const struct kernels *const kernels_all[];

const struct kernels *kernels_best(void);

/* NULL unless this CPU can run them. */
const struct kernels *kernels_named(const char *name);
