#include "scoring/site/packed_file.h"

#include "base/files.h"

#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define FIRST_LINE "shiftjudgeData[\"%s\"] = `\n"
#define LAST_LINE "`;\n"
#define BASE64_ALPHABET "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="

enum {
    LINE_BYTES = 3 * 4096, /* of gzip in one line of base64 */
    LINE_LENGTH = LINE_BYTES / 3 * 4,
    BUFFER_BYTES = 1 << 16,
    GZIP_WINDOW = MAX_WBITS + 16,
    GZIP_LEVEL = 1, /* higher levels take several times as long on moves, and gain little */
    GZIP_MEMORY_LEVEL = 8
};

typedef z_stream deflater, inflater;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(deflater, deflateEnd)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inflater, inflateEnd)

char *packed_file_name(const struct hash *hash)
{
    return g_strdup_printf("files/%s.js", hash->hex);
}

static char *packed_path(const char *site_folder, const struct hash *hash)
{
    g_autofree char *name = packed_file_name(hash);
    return g_build_filename(site_folder, name, NULL);
}

static bool write_lines(int from, int to, struct error *error)
{
    g_auto(deflater) stream = {0};
    if (deflateInit2(&stream, GZIP_LEVEL, Z_DEFLATED, GZIP_WINDOW, GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return error_set(error, "cannot start gzip");
    unsigned char input[BUFFER_BYTES], output[LINE_BYTES];
    int flush = Z_NO_FLUSH;
    for (bool ended = false; !ended;) {
        stream.next_out = output;
        stream.avail_out = sizeof output;
        while (stream.avail_out > 0 && !ended) {
            if (stream.avail_in == 0 && flush != Z_FINISH) {
                const ssize_t count = TEMP_FAILURE_RETRY(read(from, input, sizeof input));
                if (count < 0)
                    return error_errno(error, "cannot read the content");
                stream.next_in = input;
                stream.avail_in = count;
                flush = count ? Z_NO_FLUSH : Z_FINISH;
            }
            ended = deflate(&stream, flush) == Z_STREAM_END;
        }
        g_autofree char *line = g_base64_encode(output, sizeof output - stream.avail_out);
        if (*line && !(fd_write_all(to, line, strlen(line), error) && fd_write_all(to, "\n", 1, error)))
            return false;
    }
    return true;
}

bool packed_file_write(const char *site_folder, const struct hash *hash, int from, struct error *error)
{
    g_autofree char *path = packed_path(site_folder, hash);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *first = g_strdup_printf(FIRST_LINE, hash->hex);
    scoped_fd int to = folder_make(parent, error) ? file_create(path, error) : -1;
    if (to < 0)
        return false;
    return (fd_write_all(to, first, strlen(first), error) && write_lines(from, to, error) &&
            fd_write_all(to, LAST_LINE, strlen(LAST_LINE), error)) ||
           error_wrap(error, "%s", path);
}

/* Without its line end, which a checkout on Windows may have made CR LF. Empty at the end of the file. */
static char *next_line(FILE *file, char *line, int size)
{
    return fgets(line, size, file) ? g_strchomp(line) : memset(line, 0, 1);
}

static bool is_line(FILE *file, const char *expected)
{
    char line[128];
    g_autofree char *ended = g_strconcat(next_line(file, line, sizeof line), "\n", NULL);
    return strcmp(ended, expected) == 0;
}

static bool read_lines(FILE *file, int64_t limit_bytes, int to, struct hasher *hasher, struct error *error)
{
    g_auto(inflater) stream = {0};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return error_set(error, "cannot start gzip");
    char line[LINE_LENGTH + sizeof "\r\n"];
    unsigned char output[BUFFER_BYTES];
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (stream.avail_in == 0) {
            gsize size = strlen(next_line(file, line, sizeof line));
            if (size == 0 || size % 4 != 0 || strspn(line, BASE64_ALPHABET) != size)
                return error_set(error, "it is cut short, or holds more than base64");
            stream.next_in = g_base64_decode_inplace(line, &size);
            stream.avail_in = size;
        }
        stream.next_out = output;
        stream.avail_out = sizeof output;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return error_set(error, "its gzip data is damaged");
        if (stream.total_out > (uint64_t)limit_bytes)
            return error_set(error, "it unpacks to more than %lld bytes", (long long)limit_bytes);
        hasher_add(hasher, output, sizeof output - stream.avail_out);
        if (!fd_write_all(to, output, sizeof output - stream.avail_out, error))
            return false;
    }
    return stream.avail_in == 0 || error_set(error, "something follows its gzip data");
}

/* A NUL would hide the rest of its line from the checks here, but not from a browser. */
static bool is_plain_text(FILE *file)
{
    char buffer[BUFFER_BYTES];
    for (size_t count; (count = fread(buffer, 1, sizeof buffer, file)) > 0;)
        if (memchr(buffer, '\0', count))
            return false;
    return fseek(file, 0, SEEK_SET) == 0;
}

static bool unpack(FILE *file, const struct hash *hash, int64_t limit_bytes, int to, struct error *error)
{
    g_autofree char *first = g_strdup_printf(FIRST_LINE, hash->hex);
    scoped(hasher) struct hasher *hasher = hasher_new();
    if (!is_plain_text(file) || !is_line(file, first))
        return error_set(error, "it is not in the form of a packed file");
    if (!read_lines(file, limit_bytes, to, hasher, error))
        return false;
    if (!is_line(file, LAST_LINE) || fgetc(file) != EOF)
        return error_set(error, "it does not end as a packed file does");
    const struct hash found = hasher_finish(hasher);
    return hash_equal(&found, hash) || error_set(error, "its content has another hash, %s", found.hex);
}

bool packed_file_read(const char *site_folder, const struct hash *hash, int64_t limit_bytes, int to,
                      struct error *error)
{
    g_autofree char *path = packed_path(site_folder, hash);
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "%s is not an ordinary file", path);
    scoped_file FILE *file = fopen(path, "re");
    if (!file)
        return error_errno(error, "cannot open %s", path);
    return unpack(file, hash, limit_bytes, to, error) || error_wrap(error, "%s", path);
}
