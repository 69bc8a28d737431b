#include "db/store.h"

#include "base/files.h"
#include "base/scratch.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#define ZSTD_STATIC_LINKING_ONLY /* for one parameter; a library that refused it would only pack less */
#include <zstd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_DCtx, ZSTD_freeDCtx)

#define PACKED ".zst"

enum {
    CHUNK_BYTES = 1 << 17,
    DISK_BLOCK_BYTES = 4096,
    PACKING_LEVEL = 1, /* a worker packs each output between two runs, so speed matters most */
    LARGE_BYTES = 8 << 20
};

/* For a large file. On moves, looking only for long repeats nearby and coding the rest by frequency takes a third of
 * the time, and a third more room. */
static const struct {
    ZSTD_cParameter name;
    int value;
} quick_packing[] = {{ZSTD_c_compressionLevel, -32},
                     {ZSTD_c_minMatch, 7},
                     {ZSTD_c_hashLog, 6},
                     {ZSTD_c_windowLog, 17},
                     {ZSTD_c_literalCompressionMode, ZSTD_ps_enable}};

static char *path_of(const struct store *store, const struct hash *hash, bool packed)
{
    return g_strdup_printf("%s/store/%.2s/%s%s", store->folder, hash->hex, hash->hex, packed ? PACKED : "");
}

/* NULL if the store lacks the file. */
static char *find(const struct store *store, const struct hash *hash)
{
    for (int packed = 0; packed <= 1 && hash->hex[0]; packed++) {
        g_autofree char *path = path_of(store, hash, packed);
        if (path_exists(path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *find_or_fail(const struct store *store, const struct hash *hash, struct error *error)
{
    char *path = find(store, hash);
    if (!path)
        error_set(error, "%s/store/%.2s/%s is missing", store->folder, hash->hex, hash->hex);
    return path;
}

/* Judges by the first chunk. */
static bool packing_pays(int fd)
{
    const size_t room = ZSTD_compressBound(CHUNK_BYTES);
    g_autofree char *plain = g_malloc(CHUNK_BYTES + room);
    const ssize_t size = pread(fd, plain, CHUNK_BYTES, 0);
    return size > DISK_BLOCK_BYTES &&
           ZSTD_compress(plain + CHUNK_BYTES, room, plain, size, PACKING_LEVEL) < (size_t)size * 9 / 10;
}

static bool pack(int from, int to, struct error *error)
{
    g_autoptr(ZSTD_CCtx) packer = ZSTD_createCCtx();
    struct stat status;
    const bool is_large = fstat(from, &status) == 0 && status.st_size > LARGE_BYTES;
    ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel, PACKING_LEVEL);
    for (size_t i = 0; is_large && i < G_N_ELEMENTS(quick_packing); i++)
        ZSTD_CCtx_setParameter(packer, quick_packing[i].name, quick_packing[i].value);
    g_autofree char *buffer = g_malloc(2 * CHUNK_BYTES);
    for (ssize_t size = 1; size > 0;) {
        size = TEMP_FAILURE_RETRY(read(from, buffer, CHUNK_BYTES));
        if (size < 0)
            return error_errno(error, "reading failed");
        ZSTD_inBuffer in = {buffer, size, 0};
        for (size_t unflushed = 1; size > 0 ? in.pos < in.size : unflushed > 0;) {
            ZSTD_outBuffer out = {buffer + CHUNK_BYTES, CHUNK_BYTES, 0};
            unflushed = ZSTD_compressStream2(packer, &out, &in, size > 0 ? ZSTD_e_continue : ZSTD_e_end);
            if (ZSTD_isError(unflushed))
                return error_set(error, "%s", ZSTD_getErrorName(unflushed));
            if (!fd_write_all(to, out.dst, out.pos, error))
                return false;
        }
    }
    return true;
}

static bool make_subfolder(const char *subfolder, struct error *error)
{
    g_autofree char *parent = g_path_get_dirname(subfolder);
    return path_exists(subfolder) || (folder_make(subfolder, error) && folder_sync(parent, error));
}

/* The file gets its name only when it is whole and on disk, so a name can be trusted after any crash.
 * A damaged plain file would hide the packed one, so it goes. */
static bool install(const struct store *store, int from, bool (*write_to)(int, int, struct error *),
                    const struct hash *hash, bool packed, struct error *error)
{
    g_autofree char *path = path_of(store, hash, packed), *plain = path_of(store, hash, false);
    scoped(scratch) struct scratch *scratch = scratch_make_in(store->folder, error);
    if (!scratch)
        return false;
    g_autofree char *draft = g_build_filename(scratch->path, "draft", NULL);
    g_autofree char *subfolder = g_path_get_dirname(path);
    scoped_fd int to = file_create(draft, error);
    const bool stored = to >= 0 && write_to(from, to, error) &&
                        (fsync(to) == 0 || error_errno(error, "flushing failed")) && make_subfolder(subfolder, error) &&
                        (rename(draft, path) == 0 || error_errno(error, "renaming failed")) &&
                        (!packed || tree_remove(plain, error)) && folder_sync(subfolder, error);
    return stored || error_wrap(error, "cannot store a file in %s/store", store->folder);
}

static bool rewind_fd(int fd, struct error *error)
{
    return lseek(fd, 0, SEEK_SET) == 0 || error_errno(error, "cannot go back to a file's start");
}

bool store_put_fd(const struct store *store, int fd, struct hash *hash, struct error *error)
{
    if (!rewind_fd(fd, error) || !hash_fd(fd, hash, error))
        return false;
    struct error flaw;
    if (store_check(store, hash, &flaw))
        return true;
    const bool packed = packing_pays(fd);
    return rewind_fd(fd, error) && install(store, fd, packed ? pack : fd_copy, hash, packed, error);
}

bool store_put(const struct store *store, const void *data, size_t size, struct hash *hash, struct error *error)
{
    scoped_fd int fd = fd_from_memory(data, size, error);
    return fd >= 0 && store_put_fd(store, fd, hash, error);
}

struct delivery {
    const char *path;
    struct hasher *hasher;
    store_sink *sink;
    void *context;
};

static bool deliver(const struct delivery *delivery, const void *data, size_t size, struct error *error)
{
    hasher_add(delivery->hasher, data, size);
    return !delivery->sink || size == 0 || delivery->sink(delivery->context, data, size, error);
}

static bool deliver_unpacked(const struct delivery *delivery, ZSTD_DCtx *unpacker, ZSTD_inBuffer in, void *room,
                             struct error *error)
{
    for (bool filled = true; in.pos < in.size || filled;) {
        ZSTD_outBuffer out = {room, CHUNK_BYTES, 0};
        const size_t code = ZSTD_decompressStream(unpacker, &out, &in);
        if (ZSTD_isError(code))
            return error_set(error, "%s is damaged: %s", delivery->path, ZSTD_getErrorName(code));
        if (!deliver(delivery, room, out.pos, error))
            return false;
        filled = out.pos == out.size;
    }
    return true;
}

bool store_stream(const struct store *store, const struct hash *hash, store_sink *sink, void *context,
                  struct error *error)
{
    g_autofree char *path = find_or_fail(store, hash, error);
    scoped_fd int fd = path ? file_open(path, error) : -1;
    if (fd < 0)
        return false;
    scoped(hasher) struct hasher *hasher = hasher_new();
    const struct delivery delivery = {path, hasher, sink, context};
    g_autoptr(ZSTD_DCtx) unpacker = g_str_has_suffix(path, PACKED) ? ZSTD_createDCtx() : NULL;
    g_autofree char *buffer = g_malloc(2 * CHUNK_BYTES);
    for (ssize_t size; (size = TEMP_FAILURE_RETRY(read(fd, buffer, CHUNK_BYTES))) != 0;) {
        if (size < 0)
            return error_errno(error, "cannot read %s", path);
        if (unpacker
                ? !deliver_unpacked(&delivery, unpacker, (ZSTD_inBuffer){buffer, size, 0}, buffer + CHUNK_BYTES, error)
                : !deliver(&delivery, buffer, size, error))
            return false;
    }
    const struct hash found = hasher_finish(hasher);
    return hash_equal(&found, hash) || error_set(error, "%s is damaged: its content does not match its hash", path);
}

bool store_check(const struct store *store, const struct hash *hash, struct error *flaw)
{
    return store_stream(store, hash, NULL, NULL, flaw);
}

bool store_takes_files(const struct store *store)
{
    struct error ignored;
    scoped(scratch) struct scratch *scratch = scratch_make_in(store->folder, &ignored);
    g_autofree char *path = scratch ? g_build_filename(scratch->path, "trial", NULL) : NULL;
    static const char chunk[CHUNK_BYTES];
    return path && file_write(path, chunk, sizeof chunk, &ignored);
}

static bool append_to_string(void *string, const void *data, size_t size, struct error *error G_GNUC_UNUSED)
{
    g_string_append_len(string, data, size);
    return true;
}

GBytes *store_read(const struct store *store, const struct hash *hash, struct error *error)
{
    g_autoptr(GString) content = g_string_new(NULL);
    if (!store_stream(store, hash, append_to_string, content, error))
        return NULL;
    return g_string_free_to_bytes(g_steal_pointer(&content));
}

static bool append_to_fd(void *fd, const void *data, size_t size, struct error *error)
{
    return fd_write_all(*(int *)fd, data, size, error);
}

bool store_extract(const struct store *store, const struct hash *hash, const char *path, struct error *error)
{
    scoped_fd int fd = file_create(path, error);
    return fd >= 0 &&
           (store_stream(store, hash, append_to_fd, &fd, error) || error_wrap(error, "cannot make %s", path));
}

int store_open(const struct store *store, const struct hash *hash, struct error *error)
{
    scoped_fd int fd = fd_from_memory("", 0, error);
    if (fd < 0 || !store_stream(store, hash, append_to_fd, &fd, error))
        return -1;
    lseek(fd, 0, SEEK_SET);
    return g_steal_fd(&fd);
}

bool store_copy(const struct store *from, const struct store *to, const struct hash *hash, struct error *error)
{
    struct error flaw;
    if (store_check(to, hash, &flaw))
        return true;
    g_autofree char *source = find_or_fail(from, hash, error);
    scoped_fd int fd = source ? file_open(source, error) : -1;
    return fd >= 0 && install(to, fd, fd_copy, hash, g_str_has_suffix(source, PACKED), error);
}

bool store_remove(const struct store *store, const struct hash *hash, int64_t *freed_bytes, struct error *error)
{
    for (int packed = 0; packed <= 1 && hash->hex[0]; packed++) {
        g_autofree char *path = path_of(store, hash, packed);
        struct stat status;
        if (stat(path, &status) == 0)
            *freed_bytes += status.st_size;
        if (!tree_remove(path, error))
            return false;
    }
    return true;
}

GArray *store_list(const struct store *store, struct error *error)
{
    g_autofree char *root = g_build_filename(store->folder, "store", NULL);
    g_autoptr(GPtrArray) files = path_exists(root) ? folder_list_files(root, error) : g_ptr_array_new();
    if (!files)
        return NULL;
    GArray *hashes = g_array_new(false, false, sizeof(struct hash));
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = g_path_get_basename(files->pdata[i]);
        *strchrnul(name, '.') = '\0';
        const struct hash hash = hash_parse(name);
        if (hash.hex[0])
            g_array_append_val(hashes, hash);
    }
    return hashes;
}
