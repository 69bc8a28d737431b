#include "base/files.h"

#include "base/scoped.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum {
    CHUNK_BYTES = 1 << 16
};

int file_open(const char *path, struct error *error)
{
    scoped_fd int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0)
        error_errno(error, "cannot read %s", path);
    else if (S_ISDIR(status.st_mode))
        error_set(error, "cannot read %s: it is a folder, not a file", path);
    else
        return g_steal_fd(&fd);
    return -1;
}

int file_create(const char *path, struct error *error)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0)
        error_errno(error, "cannot write %s", path);
    return fd;
}

GBytes *fd_read_all(int fd, size_t limit, struct error *error)
{
    g_autoptr(GString) content = g_string_new(NULL);
    for (;;) {
        const size_t used = content->len;
        g_string_set_size(content, used + CHUNK_BYTES);
        const ssize_t count = TEMP_FAILURE_RETRY(read(fd, content->str + used, CHUNK_BYTES));
        if (count < 0) {
            error_errno(error, "reading failed");
            return NULL;
        }
        g_string_truncate(content, used + count);
        if (content->len > limit) {
            error_set(error, "it is larger than the limit of %zu bytes", limit);
            return NULL;
        }
        if (count == 0)
            return g_string_free_to_bytes(g_steal_pointer(&content));
    }
}

GBytes *file_read(const char *path, size_t limit, struct error *error)
{
    scoped_fd int fd = file_open(path, error);
    if (fd < 0)
        return NULL;
    GBytes *content = fd_read_all(fd, limit, error);
    if (!content)
        error_wrap(error, "cannot read %s", path);
    return content;
}

bool fd_write_all(int fd, const void *data, size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = TEMP_FAILURE_RETRY(write(fd, (const char *)data + done, size - done));
        if (count < 0)
            return error_errno(error, "writing failed");
        done += count;
    }
    return true;
}

bool file_write(const char *path, const void *data, size_t size, struct error *error)
{
    scoped_fd int fd = file_create(path, error);
    return fd >= 0 && (fd_write_all(fd, data, size, error) || error_wrap(error, "%s", path));
}

bool fd_copy(int from, int to, struct error *error)
{
    char chunk[CHUNK_BYTES];
    ssize_t count;
    while ((count = TEMP_FAILURE_RETRY(read(from, chunk, sizeof chunk))) > 0)
        if (!fd_write_all(to, chunk, count, error))
            return false;
    return count == 0 || error_errno(error, "reading failed");
}

bool file_replace(const char *path, const void *data, size_t size, struct error *error)
{
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0666, &cause) ||
           error_set(error, "cannot write %s: %s", path, cause->message);
}

int fd_from_memory(const void *data, size_t size, struct error *error)
{
    scoped_fd int fd = memfd_create("shiftjudge", MFD_CLOEXEC);
    if (fd < 0) {
        error_errno(error, "cannot make a file in memory");
        return -1;
    }
    if (!fd_write_all(fd, data, size, error))
        return -1;
    lseek(fd, 0, SEEK_SET);
    return g_steal_fd(&fd);
}

bool path_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool path_is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool folder_make(const char *path, struct error *error)
{
    return g_mkdir_with_parents(path, 0777) == 0 || error_errno(error, "cannot make the folder %s", path);
}

bool folder_sync(const char *path, struct error *error)
{
    scoped_fd int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* EINVAL: this file system has no way to flush a folder. */
    return (fd >= 0 && (fsync(fd) == 0 || errno == EINVAL)) || error_errno(error, "cannot flush %s", path);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *folder_list(const char *path, struct error *error)
{
    DIR *folder = opendir(path);
    if (!folder) {
        error_errno(error, "cannot list %s", path);
        return NULL;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *item; (item = readdir(folder));)
        if (strcmp(item->d_name, ".") != 0 && strcmp(item->d_name, "..") != 0)
            g_ptr_array_add(names, g_strdup(item->d_name));
    closedir(folder);
    g_ptr_array_sort(names, compare_names);
    return names;
}

static bool gather_files(const char *root, const char *prefix, bool any_kind, GPtrArray *files, struct error *error)
{
    g_autofree char *folder = g_build_filename(root, prefix, NULL);
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *relative = g_build_filename(prefix, names->pdata[i], NULL);
        g_autofree char *path = g_build_filename(root, relative, NULL);
        struct stat status;
        if (lstat(path, &status) != 0)
            return error_errno(error, "cannot look at %s", path);
        if (S_ISDIR(status.st_mode) && !gather_files(root, relative, any_kind, files, error))
            return false;
        if (any_kind ? !S_ISDIR(status.st_mode) : S_ISREG(status.st_mode))
            g_ptr_array_add(files, g_steal_pointer(&relative));
    }
    return true;
}

GPtrArray *folder_list_files(const char *path, struct error *error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    return gather_files(path, "", false, files, error) ? g_steal_pointer(&files) : NULL;
}

GPtrArray *folder_list_all(const char *path, struct error *error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    return gather_files(path, "", true, files, error) ? g_steal_pointer(&files) : NULL;
}

static bool copy_durably(const char *from, const char *to, struct error *error)
{
    g_autofree char *parent = g_path_get_dirname(to);
    scoped_fd int source = file_open(from, error);
    scoped_fd int target = source >= 0 && folder_make(parent, error) ? file_create(to, error) : -1;
    if (target < 0)
        return false;
    if (!fd_copy(source, target, error))
        return error_wrap(error, "cannot copy %s to %s", from, to);
    struct stat status;
    if (fstat(source, &status) != 0 || fchmod(target, status.st_mode & ACCESSPERMS) != 0 || fsync(target) != 0)
        return error_errno(error, "cannot write %s", to);
    return true;
}

bool tree_copy(const char *from, const char *to, struct error *error)
{
    if (!path_is_folder(from))
        return copy_durably(from, to, error);
    g_autoptr(GPtrArray) files = folder_list_files(from, error);
    if (!files || !folder_make(to, error))
        return false;
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *source = g_build_filename(from, files->pdata[i], NULL);
        g_autofree char *target = g_build_filename(to, files->pdata[i], NULL);
        if (!copy_durably(source, target, error))
            return false;
    }
    return true;
}

bool tree_remove(const char *path, struct error *error)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || error_errno(error, "cannot remove %s", path);
    if (S_ISDIR(status.st_mode)) {
        if ((status.st_mode & S_IRWXU) != S_IRWXU)
            chmod(path, S_IRWXU);
        g_autoptr(GPtrArray) names = folder_list(path, error);
        if (!names)
            return false;
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);
            if (!tree_remove(child, error))
                return false;
        }
    }
    return remove(path) == 0 || errno == ENOENT || error_errno(error, "cannot remove %s", path);
}
