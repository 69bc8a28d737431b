/* Every set of the checker's kernels that can be tested here. */
#pragma once

#include "validator/simd/kernels.h"

/* Goes through those that this CPU can run, then the AVX-512 ones on emulated intrinsics. NULL is both before the first
 * and after the last. */
const struct kernels *next_kernels(const struct kernels *previous);
