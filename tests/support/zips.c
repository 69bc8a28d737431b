#include "tests/support/zips.h"

#include <string.h>
#include <zlib.h>

/* Appends little-endian numbers: pairs of a width in bytes and a value. */
#define PUT(out, ...) put(out, (const uint32_t[]){__VA_ARGS__, 0})
static void put(GString *out, const uint32_t *fields)
{
    for (; fields[0]; fields += 2)
        for (uint32_t i = 0; i < fields[0]; i++)
            g_string_append_c(out, (char)(fields[1] >> 8 * i));
}

static uint32_t checksum(const void *data, size_t size)
{
    return crc32_z(0, data, size);
}

/* zlib's own wrapping is a header of 2 bytes and a sum of 4. */
static GString *deflated(const void *data, size_t size)
{
    uLongf length = compressBound(size);
    g_autofree unsigned char *wrapped = g_malloc(length);
    compress2(wrapped, &length, data, size, Z_BEST_SPEED);
    return g_string_new_len((char *)wrapped + 2, (gssize)length - 6);
}

static void add_member(GString *zip, GString *directory, const struct test_member *member)
{
    size_t size = member->text ? strlen(member->text) : 0;
    const void *data = member->text ?: g_bytes_get_data(member->bytes, &size);
    g_autoptr(GString) packed = deflated(data, size);
    g_autoptr(GString) shared = g_string_new(NULL);
    PUT(shared, 2, 20, 2, member->flags, 2, Z_DEFLATED, 4, 0x34de0000, 4, checksum(data, size), 4, packed->len, 4,
        member->declared_size ?: size, 2, strlen(member->name), 2, 0);

    PUT(directory, 4, 0x02014b50, 2, member->unix_mode ? 0x314 : 0x14);
    g_string_append_len(directory, shared->str, (gssize)shared->len);
    PUT(directory, 4, 0, 2, 0, 4, member->unix_mode << 16, 4, zip->len);
    g_string_append(directory, member->name);

    PUT(zip, 4, 0x04034b50);
    g_string_append_len(zip, shared->str, (gssize)shared->len);
    g_string_append(zip, member->name);
    g_string_append_len(zip, packed->str, (gssize)packed->len);
}

GBytes *test_zip_of(const struct test_member *members)
{
    GString *zip = g_string_new(NULL);
    g_autoptr(GString) directory = g_string_new(NULL);
    uint32_t count = 0;
    for (; members[count].name; count++)
        add_member(zip, directory, &members[count]);
    PUT(directory, 4, 0x06054b50, 4, 0, 2, count, 2, count, 4, directory->len, 4, zip->len, 2, 0);
    g_string_append_len(zip, directory->str, (gssize)directory->len);
    return g_string_free_to_bytes(zip);
}

static void add_rar_header(GString *rar, const GString *header)
{
    PUT(rar, 2, checksum(header->str, header->len));
    g_string_append_len(rar, header->str, (gssize)header->len);
}

GBytes *test_rar(const char *name, const char *text)
{
    const uint32_t size = strlen(text), name_size = strlen(name);
    GString *rar = g_string_new_len("Rar!\x1a\7", 7);
    g_autoptr(GString) opening = g_string_new(NULL), file = g_string_new(NULL);
    PUT(opening, 1, 0x73, 2, 0, 2, 13, 2, 0, 4, 0);
    PUT(file, 1, 0x74, 2, 0x8000, 2, 32 + name_size, 4, size, 4, size, 1, 2, 4, checksum(text, size), 4, 0x34de0000, 1,
        20, 1, 0x30, 2, name_size, 4, 0x20);
    add_rar_header(rar, opening);
    add_rar_header(rar, g_string_append(file, name));
    return g_string_free_to_bytes(g_string_append(rar, text));
}
