#include "base/hash.h"

#include <openssl/evp.h>
#include <string.h>

struct hasher {
    EVP_MD_CTX *context;
};

struct hasher *hasher_new(void)
{
    struct hasher *hasher = g_new(struct hasher, 1);
    hasher->context = EVP_MD_CTX_new();
    if (!hasher->context || !EVP_DigestInit_ex(hasher->context, EVP_sha256(), NULL))
        g_error("libcrypto offers no SHA-256");
    return hasher;
}

void hasher_add(struct hasher *hasher, const void *data, size_t size)
{
    EVP_DigestUpdate(hasher->context, data, size);
}

struct hash hasher_finish(struct hasher *hasher)
{
    unsigned char digest[32];
    EVP_DigestFinal_ex(hasher->context, digest, NULL);
    struct hash hash;
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(hash.hex + 2 * i, 3, "%02x", digest[i]);
    return hash;
}

void hasher_free(struct hasher *hasher)
{
    EVP_MD_CTX_free(hasher->context);
    g_free(hasher);
}

struct hash hash_bytes(const void *data, size_t size)
{
    scoped(hasher) struct hasher *hasher = hasher_new();
    hasher_add(hasher, data, size);
    return hasher_finish(hasher);
}

bool hash_fd(int fd, struct hash *hash, struct error *error)
{
    scoped(hasher) struct hasher *hasher = hasher_new();
    char chunk[1 << 16];
    ssize_t count;
    while ((count = TEMP_FAILURE_RETRY(read(fd, chunk, sizeof chunk))) > 0)
        hasher_add(hasher, chunk, count);
    if (count < 0)
        return error_errno(error, "reading failed");
    *hash = hasher_finish(hasher);
    return true;
}

struct hash hash_parse(const char *text)
{
    struct hash hash = {""};
    const size_t digits = sizeof hash.hex - 1;
    if (text && strlen(text) == digits && strspn(text, "0123456789abcdefABCDEF") == digits)
        for (size_t i = 0; i < digits; i++)
            hash.hex[i] = g_ascii_tolower(text[i]);
    return hash;
}

bool hash_equal(const struct hash *a, const struct hash *b)
{
    return strcmp(a->hex, b->hex) == 0;
}
