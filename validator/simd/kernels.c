#include "validator/simd/kernels.h"

const struct kernels *const kernels_all[] = {
    &kernels_portable,
#ifdef __x86_64__
    &kernels_avx2,
    &kernels_avx512,
#endif
    NULL,
};

const struct kernels *kernels_best(void)
{
    const struct kernels *best = NULL;
    for (const struct kernels *const *kernels = kernels_all; *kernels; kernels++)
        if ((*kernels)->usable())
            best = *kernels;
    return best;
}

const struct kernels *kernels_named(const char *name)
{
    for (const struct kernels *const *kernels = kernels_all; *kernels; kernels++)
        if (g_str_equal((*kernels)->name, name) && (*kernels)->usable())
            return *kernels;
    return NULL;
}
