#include "generating.h"

#include <err.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static struct {
    char **options;
    uint64_t state[2];
} generator;

static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return value ^ value >> 31;
}

void random_seed(const char *seed)
{
    for (int i = 0; seed[i]; i++)
        generator.state[i % 2] = mix(generator.state[i % 2] + (unsigned char)seed[i]);
}

static int is_known(const char *word, const char *keys)
{
    const size_t length = strcspn(word, "=");
    for (const char *key = keys; *key && word[length]; key += strcspn(key, " "), key += *key == ' ')
        if (strcspn(key, " ") == length && strncmp(key, word, length) == 0)
            return 1;
    return 0;
}

void generator_start(int argc, char **argv, const char *keys)
{
    if (argc < 3)
        errx(2, "usage: generator SEED FAMILY KEY=VALUE..., where the keys are: %s", keys);
    generator.options = argv + 3;
    for (char **word = generator.options; *word; word++)
        if (!is_known(*word, keys))
            errx(2, "'%s' is not KEY=VALUE with one of these keys: %s", *word, keys);
    random_seed(argv[1]);
}

const char *option_text(const char *key)
{
    for (char **word = generator.options; *word; word++)
        if (is_known(*word, key))
            return *word + strlen(key) + 1;
    return NULL;
}

long option_item(const char *key, int index, int count, long least, long most, long otherwise)
{
    const char *text = option_text(key);
    long chosen = otherwise;
    for (int i = 0; text; i++) {
        char *end;
        const long value = strtol(text, &end, 10);
        if (end == text || (*end && *end != ',') || value < least || value > most)
            errx(2, "%s must be from %ld to %ld, not '%s'", key, least, most, option_text(key));
        if (!*end && i != 0 && i != count - 1)
            errx(2, "%s has %d numbers, which is neither one nor one for each of %d", key, i + 1, count);
        if (i == 0 || i == index)
            chosen = value;
        text = *end ? end + 1 : NULL;
    }
    return chosen;
}

long option(const char *key, long least, long most, long otherwise)
{
    return option_item(key, 0, 1, least, most, otherwise);
}

long random_between(long least, long most)
{
    generator.state[0] += 0x9E3779B97F4A7C15;
    return least + (long)(mix(mix(generator.state[0]) + generator.state[1]) % (uint64_t)(most - least + 1));
}
