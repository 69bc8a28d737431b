#include "judge/run/file_cache.h"

#include "base/files.h"
#include "base/scratch.h"
#include "judge/intake/bundle.h"
#include "judge/machine/cores.h"

#include <sys/stat.h>

/* Beyond this, an item goes as soon as nobody is using it. */
enum {
    KEPT_BYTES = 512 << 20
};

struct file_cache_item {
    char *path;
    size_t size;
    int users;
};

struct file_cache {
    const struct store *store;
    struct scratch *scratch;
    GMutex lock;
    GHashTable *items; /* by path */
    size_t size;
};

static void item_free(void *pointer)
{
    struct file_cache_item *item = pointer;
    g_free(item->path);
    g_free(item);
}

struct file_cache *file_cache_new(const struct store *store, struct error *error)
{
    struct scratch *scratch = scratch_make(error);
    if (!scratch)
        return NULL;
    struct file_cache *cache = g_new(struct file_cache, 1);
    *cache =
        (struct file_cache){store, scratch, .items = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, item_free)};
    g_mutex_init(&cache->lock);
    return cache;
}

void file_cache_free(struct file_cache *cache)
{
    g_hash_table_unref(cache->items);
    g_mutex_clear(&cache->lock);
    scratch_remove(cache->scratch);
    g_free(cache);
}

static bool unpack_bundle(const struct store *store, const struct hash *hash, const char *path, size_t *size,
                          struct error *error)
{
    g_autoptr(GBytes) bundle = store_read(store, hash, error);
    *size = bundle ? g_bytes_get_size(bundle) : 0;
    return bundle && bundle_unpack(bundle, path, error);
}

static bool unpack_file(const struct store *store, const struct hash *hash, const char *path, size_t *size,
                        struct error *error)
{
    struct stat status;
    if (!store_extract(store, hash, path, error))
        return false;
    *size = stat(path, &status) == 0 ? status.st_size : 0;
    return true;
}

static struct file_cache_item *lay_out(struct file_cache *cache, const struct hash *hash, enum file_cache_form form,
                                       const char *path, struct error *error)
{
    scoped(core) struct core *core = core_for_work();
    size_t size = 0;
    if (!(form == CACHED_BUNDLE ? unpack_bundle : unpack_file)(cache->store, hash, path, &size, error)) {
        struct error ignored;
        tree_remove(path, &ignored);
        return NULL;
    }
    struct file_cache_item *item = g_new(struct file_cache_item, 1);
    *item = (struct file_cache_item){g_strdup(path), size, 0};
    g_hash_table_insert(cache->items, item->path, item);
    cache->size += size;
    return item;
}

bool file_cache_get(struct file_cache *cache, const struct hash *hash, enum file_cache_form form,
                    struct cached_file *cached_file, struct error *error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.%d", cache->scratch->path, hash->hex, form);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    struct file_cache_item *item = g_hash_table_lookup(cache->items, path) ?: lay_out(cache, hash, form, path, error);
    if (!item)
        return false;
    item->users++;
    *cached_file = (struct cached_file){cache, item, item->path};
    return true;
}

void cached_file_release(struct cached_file *cached_file)
{
    struct file_cache_item *item = g_steal_pointer(&cached_file->item);
    if (!item)
        return;
    struct file_cache *cache = cached_file->cache;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&cache->lock);
    struct error ignored;
    if (--item->users == 0 && cache->size > KEPT_BYTES && tree_remove(item->path, &ignored)) {
        cache->size -= item->size;
        g_hash_table_remove(cache->items, item->path);
    }
}
