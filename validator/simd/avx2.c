/* The kernels for AVX2. */
#include "validator/simd/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL static inline __attribute__((target("avx2,bmi,bmi2,popcnt")))
typedef int8_t bytes __attribute__((vector_size(32)));

KERNEL uint64_t top_bits(bytes v)
{
    return (uint32_t)_mm256_movemask_epi8((__m256i)v);
}

KERNEL bytes blend(bytes tops, bytes yes, bytes no)
{
    return (bytes)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)tops);
}

KERNEL uint64_t lowest_bit(uint64_t bits)
{
    return _tzcnt_u64(bits);
}

static bool usable(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

#include "validator/simd/body.h"

const struct kernels kernels_avx2 = KERNELS_NAMED("avx2");
#endif
