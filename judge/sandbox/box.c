#include "judge/sandbox/box.h"

#include "base/files.h"
#include "base/scoped.h"

#include <fcntl.h>

enum {
    MOST_PATH_BYTES = 2000,
    MOST_DEPTH = 100,
};

static void free_item(void *pointer)
{
    struct box_item *item = pointer;
    g_free(item->path);
    g_free(item);
}

static bool add_items(int folder_fd, const char *folder, GPtrArray *items, struct error *error)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d/%s", folder_fd, folder);
    chmod(path, S_IRWXU);
    g_autoptr(GPtrArray) names = folder_list(path, error);
    for (guint i = 0; names && i < names->len; i++) {
        struct box_item *item = g_new(struct box_item, 1);
        item->path = g_build_filename(folder, names->pdata[i], NULL);
        g_ptr_array_add(items, item);
        if (fstatat(folder_fd, item->path, &item->status, AT_SYMLINK_NOFOLLOW) != 0)
            return error_errno(error, "cannot look at a file that was made in the sandbox");
    }
    return names != NULL;
}

static bool can_enter(const struct box_item *item)
{
    int depth = 1;
    for (const char *c = item->path; *c; c++)
        depth += *c == '/';
    return S_ISDIR(item->status.st_mode) && strlen(item->path) <= MOST_PATH_BYTES && depth <= MOST_DEPTH;
}

GPtrArray *box_list(int folder_fd, bool deep, struct error *error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(free_item);
    if (!add_items(folder_fd, "", items, error))
        return NULL;
    for (guint i = 0; deep && i < items->len; i++) {
        const struct box_item *item = items->pdata[i];
        if (can_enter(item) && !add_items(folder_fd, item->path, items, error))
            return NULL;
    }
    return g_steal_pointer(&items);
}

int box_open(int folder_fd, const struct box_item *item, struct error *error)
{
    g_assert(S_ISREG(item->status.st_mode));
    if (!(item->status.st_mode & S_IRUSR))
        fchmodat(folder_fd, item->path, S_IRUSR, 0);
    const int fd = openat(folder_fd, item->path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        error_errno(error, "cannot read a file that was made in the sandbox");
    return fd;
}

bool box_copy(int folder_fd, const struct box_item *item, const char *path, struct error *error)
{
    scoped_fd int source = box_open(folder_fd, item, error);
    scoped_fd int target = source < 0 ? -1 : file_create(path, error);
    return target >= 0 && (fd_copy(source, target, error) || error_wrap(error, "%s", path));
}
