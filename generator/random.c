#include "generator/random.h"

#include "base/hash.h"

#include <string.h>
#include <sys/random.h>

struct random random_from_seed(const char *seed)
{
    const struct hash hash = hash_bytes(seed, strlen(seed));
    struct random random = {0};
    for (int digit = 0; digit < 64; digit++)
        random.state[digit / 16] = random.state[digit / 16] << 4 | g_ascii_xdigit_value(hash.hex[digit]);
    return random;
}

static uint64_t rotate_left(uint64_t value, int bits)
{
    return value << bits | value >> (64 - bits);
}

static uint32_t next_bits(struct random *random)
{
    uint64_t *state = random->state;
    const uint64_t result = rotate_left(state[1] * 5, 7) * 9, shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate_left(state[3], 45);
    return result >> 32;
}

/* Scales 32 bits to the range, and draws again in the few cases that would favour some results. */
int random_below(struct random *random, int limit)
{
    const uint32_t range = limit;
    for (;;) {
        const uint64_t scaled = (uint64_t)next_bits(random) * range;
        if ((uint32_t)scaled >= range || (uint32_t)scaled >= -range % range)
            return (int)(scaled >> 32);
    }
}

void random_shuffle(struct random *random, uint8_t *items, size_t count)
{
    for (size_t left = count; left > 1; left--) {
        const int chosen = random_below(random, (int)left);
        const uint8_t item = items[chosen];
        items[chosen] = items[left - 1];
        items[left - 1] = item;
    }
}

static struct seed seed_from_bytes(const void *data, size_t size)
{
    struct seed seed = {0};
    memcpy(seed.hex, hash_bytes(data, size).hex, sizeof seed.hex - 1);
    return seed;
}

bool seed_draw(struct seed *seed, struct error *error)
{
    uint8_t bits[32];
    if (getentropy(bits, sizeof bits) != 0)
        return error_errno(error, "cannot draw a random seed");
    *seed = seed_from_bytes(bits, sizeof bits);
    return true;
}

struct seed seed_derive(const char *parent, const char *purpose, int attempt)
{
    g_autofree char *text = g_strdup_printf("%s\n%d\n%s", purpose, attempt, parent);
    return seed_from_bytes(text, strlen(text));
}
