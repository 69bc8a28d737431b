/* Random numbers that are the same on every machine: xoshiro256**, started from the SHA-256 of a seed text.
 * Boards must come out the same in every release, so nothing here may change what it returns. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state[4];
};

struct random random_from_seed(const char *seed);

/* Uniform from 0 to `limit` - 1. */
int random_below(struct random *random, int limit);

/* Every order is equally likely. */
void random_shuffle(struct random *random, uint8_t *items, size_t count);

/* 128 bits, in hexadecimal. */
struct seed {
    char hex[33];
};

/* From the kernel. */
bool seed_draw(struct seed *seed, struct error *error);

/* A seed for one purpose, which reveals nothing of `parent` or of the seeds for other purposes. */
struct seed seed_derive(const char *parent, const char *purpose, int attempt);
