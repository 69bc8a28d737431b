/* The kernels for AVX-512. */
#include "validator/simd/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx512f,avx512bw,bmi,bmi2,popcnt")))

/* VBMI2 is not used. It marks the CPUs, from Ice Lake and Zen 4 on, whose clock these instructions do not slow
 * by much, which would disturb the timing of the next entry on that core. */
static bool usable(void)
{
    return kernels_avx2.usable() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2");
}

KERNEL uint64_t lowest_bit(uint64_t bits)
{
    return _tzcnt_u64(bits);
}

#include "validator/simd/avx512.h"

const struct kernels kernels_avx512 = KERNELS_NAMED("avx512");
#endif
