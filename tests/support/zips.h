/* Archives made in memory, byte by byte, so that tests can give them the flaws of real ones. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A member is mostly written as {"name", "text"}. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

struct test_member {
    const char *name;       /* as stored, in any encoding */
    const char *text;       /* its content; NULL with `bytes` */
    GBytes *bytes;          /* a content that is not text */
    uint32_t unix_mode;     /* 0 for a member from Windows */
    uint16_t flags;         /* 1 is a password, and 0x800 a UTF-8 name */
    uint32_t declared_size; /* in place of the true one, unless 0 */
};

/* A deflated ZIP of the members, which end with {0}. */
GBytes *test_zip_of(const struct test_member *members);
#define test_zip(...) test_zip_of((const struct test_member[]){__VA_ARGS__, {0}})

/* A RAR archive that stores one file. */
GBytes *test_rar(const char *name, const char *text);
