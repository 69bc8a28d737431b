/* Tests an unsolved solution for the slips that entrants usually make. */
#pragma once

#include "validator/puzzle.h"

struct slip {
    const char *code; /* stable: "directions-reversed", "cut-short" and so on. NULL when no slip fits */
    char text[256];   /* "the moves solve the board when read from last to first" */
};

/* `fd` is a regular file whose verdict was unsolved; it is read from its start, several times and in constant memory.
 * False means that it could not be read. */
bool slip_find(const struct puzzle *puzzle, int fd, struct slip *slip, struct error *error);
