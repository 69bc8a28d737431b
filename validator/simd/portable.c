/* The kernels for any little-endian CPU. The compiler maps the vectors to SSE2, NEON or plain integers. */
#include "validator/simd/kernels.h"

#define KERNEL static inline
typedef int8_t bytes __attribute__((vector_size(16)));

KERNEL uint64_t top_bits(bytes v)
{
    typedef uint64_t halves __attribute__((vector_size(16)));
    /* The product brings the top bit of each byte to its own place in the highest byte. */
    const halves tops = (halves)v & 0x8080808080808080;
    return tops[0] * 0x0002040810204081 >> 56 | tops[1] * 0x0002040810204081 >> 56 << 8;
}

KERNEL bytes blend(bytes tops, bytes yes, bytes no)
{
    return (yes & (tops < 0)) | (no & (tops >= 0));
}

KERNEL uint64_t lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits | 1ULL << 63);
}

static bool usable(void)
{
    return true;
}

#include "validator/simd/body.h"

const struct kernels kernels_portable = KERNELS_NAMED("portable");
