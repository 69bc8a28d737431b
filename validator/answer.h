/* The answer file that other judges hand to a checker, and the score against it. */
#pragma once

#include "validator/puzzle.h"

/* The file holds the best known solution, which must solve the puzzle, or only its length. */
bool answer_read(const struct puzzle *puzzle, const char *path, int64_t *best, struct error *error);

/* best ÷ moves, at most 1. */
double answer_score(int64_t best, int64_t moves);
