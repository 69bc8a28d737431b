/* The vector half of avx512.c. The tests also compile it against emulated intrinsics, to run it on any CPU. */
#pragma once

typedef int8_t bytes __attribute__((vector_size(64)));

KERNEL uint64_t top_bits(bytes v)
{
    return _mm512_movepi8_mask((__m512i)v);
}

KERNEL bytes blend(bytes tops, bytes yes, bytes no)
{
    return (bytes)_mm512_mask_blend_epi8(top_bits(tops), (__m512i)no, (__m512i)yes);
}

#include "validator/simd/body.h"
