/* Solves any reachable board, by trying the methods that suit its size and keeping the shortest answer. */
#pragma once

#include "grid.h"

enum {
    MOST_EFFORT = 5
};

/* Work is counted in boards visited, so without `expired` the answer does not depend on the machine. */
struct effort {
    int level;                            /* 0 to MOST_EFFORT; each searches about four times as much as the last */
    bool (*expired)(const void *context); /* may be NULL */
    const void *context;
};

struct solution {
    uint16_t *moves; /* from malloc */
    size_t length;   /* SIZE_MAX until there is a solution */
    size_t needed;   /* a proven lower bound. The work stops when the length reaches it */
};

#define NO_SOLUTION ((struct solution){.length = SIZE_MAX})

/* Improves `best`, which is NO_SOLUTION or what is already known, through every level up to the effort's.
 * However soon the effort expires, it solves every reachable board, and finds a shortest solution for boards of up to
 * 9 cells, and for 4 × 4 boards that need up to 10 moves. */
void solve_board(const struct grid *start, const struct effort *effort, struct solution *best);
