/* Points as text. They are held as whole millionths. */
#pragma once

#include "base/units.h"

#include <stddef.h>

/* Rounded to `decimals` places, from 0 to 6: "97.31". */
struct label points_format(int64_t points, int decimals);

/* Exact, with no more decimals than it needs, but at least one: "100.0", "97.310042". */
struct label points_exact(int64_t points);

/* The same with a sign: "+2.5". */
struct label points_signed(int64_t points);

/* A whole number with a point before its last `decimals` digits: 1500 and 3 give "1.500". */
struct label scaled_format(int64_t value, int decimals);

/* scaled_format and points_exact, straight into a buffer with the room of a label. They add no NUL, and give the
 * length. */
size_t scaled_write(char *text, int64_t value, int decimals);
size_t points_write(char *text, int64_t points);
