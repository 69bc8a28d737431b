#include "judge/runtime/cache.h"

#include "base/lock.h"
#include "base/scoped.h"
#include "judge/sandbox/spawn.h"

#include <sys/file.h>
#include <sys/stat.h>

/* In a shared place another user may have put a folder or a link there first. */
static bool is_ours(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH)) && access(path, W_OK) == 0;
}

/* Under root, the sandbox's user must be able to reach the folder, which rules out root's home. */
static char *try_folder(const char *parent, const char *name)
{
    char real[PATH_MAX];
    if (!realpath(parent, real) || !spawn_can_enter(real))
        return NULL;
    g_autofree char *path = g_build_filename(real, name, NULL);
    mkdir(path, 0755);
    return is_ours(path) && chmod(path, 0755) == 0 ? g_steal_pointer(&path) : NULL;
}

char *cache_folder(struct error *error)
{
    g_autofree char *own_name = g_strdup_printf("shiftjudge-cache-%u", geteuid());
    if (geteuid() != 0)
        g_mkdir_with_parents(g_get_user_cache_dir(), 0700);
    char *folder = try_folder(g_get_user_cache_dir(), "shiftjudge")
                       ?: try_folder("/var/cache", "shiftjudge")
                       ?: try_folder("/var/tmp", own_name)
                       ?: try_folder(g_get_tmp_dir(), own_name);
    if (!folder)
        error_set(error, "there is no folder to keep the judge's cache in; set XDG_CACHE_HOME to a writable one");
    return folder;
}

int cache_lock(const char *folder, const char *name, struct error *error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.lock", folder, name);
    scoped_fd int fd = lock_open(path, error);
    if (fd < 0)
        return -1;
    if (lock_take(fd, LOCK_EX, NULL, ""))
        return g_steal_fd(&fd);
    error_errno(error, "cannot lock %s", path);
    return -1;
}
