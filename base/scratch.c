#include "base/scratch.h"

#include "base/files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>

#define PREFIX ".shiftjudge-scratch-"

/* Fails with EWOULDBLOCK when another holds the folder, and with ENOENT when another has removed it. */
static int lock_own_folder(const char *path)
{
    scoped_fd int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) != 0 || fstat(fd, &status) != 0)
        return -1;
    if (status.st_nlink > 0 && status.st_uid == geteuid())
        return g_steal_fd(&fd);
    errno = status.st_nlink > 0 ? EPERM : ENOENT;
    return -1;
}

void scratch_sweep(const char *parent)
{
    struct error ignored;
    g_autoptr(GPtrArray) names = folder_list(parent, &ignored);
    for (guint i = 0; names && i < names->len; i++) {
        if (!g_str_has_prefix(names->pdata[i], PREFIX))
            continue;
        g_autofree char *path = g_build_filename(parent, names->pdata[i], NULL);
        scoped_fd int lock = lock_own_folder(path);
        if (lock >= 0)
            tree_remove(path, &ignored);
    }
}

struct scratch *scratch_make_in(const char *parent, struct error *error)
{
    scratch_sweep(parent);
    /* Another process's sweep may take the folder between its making and its locking. Then make another. */
    for (;;) {
        g_autofree char *absolute = g_canonicalize_filename(parent, NULL);
        g_autofree char *path = g_build_filename(absolute, PREFIX "XXXXXX", NULL);
        if (!mkdtemp(path))
            break;
        const int lock = lock_own_folder(path);
        if (lock >= 0) {
            struct scratch *scratch = g_new(struct scratch, 1);
            *scratch = (struct scratch){g_steal_pointer(&path), lock};
            return scratch;
        }
        if (errno != EWOULDBLOCK && errno != ENOENT)
            break;
    }
    error_errno(error, "cannot make a scratch folder in %s", parent);
    return NULL;
}

struct scratch *scratch_make(struct error *error)
{
    return scratch_make_in(g_get_tmp_dir(), error);
}

void scratch_remove(struct scratch *scratch)
{
    struct error ignored; /* the next sweep tries again */
    tree_remove(scratch->path, &ignored);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}
