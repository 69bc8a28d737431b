/* The public sample boards. They are the same in every contest, so they can reveal nothing of a secret seed. */
#pragma once

#include "generator/board.h"

#include <stddef.h>

enum {
    SAMPLE_COUNT = 5
};

/* Makes sample number `index`, from 0, with a solution and bounds. The smallest comes first and a 999 × 999 one
 * last. Its name is "sample-N", with N counted from 1. */
bool sample_make(int index, struct proven_board *board, struct error *error);
