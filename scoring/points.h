/* Points as text. They are held as whole millionths. */
#pragma once

#include "base/units.h"

/* Rounded to `decimals` places, from 1 to 6: "97.31". */
struct label points_format(int64_t points, int decimals);

/* Exact, with no more decimals than it needs, but at least one: "100.0", "97.310042". */
struct label points_exact(int64_t points);
