/* SHA-256, which names every stored file. */
#pragma once

#include "base/error.h"
#include "base/scoped.h"

/* Lower-case hexadecimal. An empty string stands for "no file". */
struct hash {
    char hex[65];
};

struct hash hash_bytes(const void *data, size_t size);

/* Reads from the present position to the end. */
bool hash_fd(int fd, struct hash *hash, struct error *error);

/* The empty hash unless `text` is 64 hexadecimal digits. `text` may be NULL. */
struct hash hash_parse(const char *text);

bool hash_equal(const struct hash *a, const struct hash *b);

/* For data that arrives in pieces. */
struct hasher;
struct hasher *hasher_new(void);
void hasher_add(struct hasher *hasher, const void *data, size_t size);
struct hash hasher_finish(struct hasher *hasher);
void hasher_free(struct hasher *hasher);
SCOPED_POINTER(hasher, hasher_free)
