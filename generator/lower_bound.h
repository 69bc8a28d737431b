/* A number of moves that every solution needs, proven by how far the tiles must travel. */
#pragma once

#include "generator/solver/grid.h"

size_t lower_bound_by_travel(const struct grid *grid);
