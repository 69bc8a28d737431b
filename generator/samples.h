/* The public sample boards. Their seed is the same in every contest, so they can reveal nothing of a secret one. */
#pragma once

#include "generator/board.h"

#define PUBLIC_SEED "public samples"

enum {
    SAMPLE_COUNT = 5
};

/* Smallest first; the last is 999 × 999. */
struct recipe sample_recipe(int index);

/* Makes sample number `index`, from 0, with a solution and bounds. Its name is "sample-N", with N counted from 1. */
bool sample_make(int index, struct proven_board *board, struct error *error);
