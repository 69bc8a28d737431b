#include "judge/task/pack/kattis/unzip.h"

#include "base/files.h"
#include "base/scoped.h"
#include "judge/intake/archive/names.h"
#include "judge/task/pack/pack.h"

#include <limits.h>
#include <sys/stat.h>
#include <zip.h>

enum {
    MOST_GIB = 4
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

static bool check_limits(zip_t *zip, struct error *error)
{
    const zip_int64_t count = zip_get_num_entries(zip, 0);
    zip_uint64_t room = (zip_uint64_t)MOST_GIB << 30;
    for (zip_int64_t i = 0; i < count; i++) {
        zip_stat_t facts;
        if (count > MOST_PACK_FILES || zip_stat_index(zip, i, 0, &facts) != 0 || facts.size > room)
            return error_refuse(error, "a package may hold %d files and %d GiB", MOST_PACK_FILES, MOST_GIB);
        if (name_climbs_out(facts.name))
            return error_refuse(error, "the name %s leads out of the package", facts.name);
        room -= facts.size;
    }
    return true;
}

static bool is_link(zip_t *zip, zip_int64_t index)
{
    zip_uint8_t system;
    zip_uint32_t attributes;
    return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 && system == ZIP_OPSYS_UNIX &&
           S_ISLNK(attributes >> 16);
}

static bool write_file(zip_file_t *file, const zip_stat_t *facts, const char *path, struct error *error)
{
    scoped_fd int fd = file_create(path, error);
    char chunk[1 << 16];
    for (zip_uint64_t room = facts->size; fd >= 0;) {
        const zip_int64_t size = zip_fread(file, chunk, sizeof chunk);
        if (size < 0 || (zip_uint64_t)size > room)
            return error_refuse(error, "%s is damaged", facts->name);
        if (size == 0)
            return true;
        if (!fd_write_all(fd, chunk, size, error))
            return false;
        room -= size;
    }
    return false;
}

static bool write_link(zip_file_t *file, const zip_stat_t *facts, const char *path, struct error *error)
{
    char target[PATH_MAX] = "";
    if (zip_fread(file, target, sizeof target - 1) <= 0)
        return error_refuse(error, "%s is damaged", facts->name);
    return symlink(target, path) == 0 || error_errno(error, "cannot make the link %s", facts->name);
}

/* Every folder and file is made before the first link, so no link can stand in the path of anything else. */
static bool unpack(zip_t *zip, zip_int64_t index, const char *folder, bool links, struct error *error)
{
    zip_stat_t facts;
    zip_stat_index(zip, index, 0, &facts);
    g_autofree char *name = path_tidy(facts.name);
    if (g_str_has_suffix(facts.name, "/") || g_str_has_suffix(facts.name, "\\"))
        return true;
    if (!name)
        return error_refuse(error, "the name %.200s cannot be unpacked", facts.name);
    g_autofree char *path = g_build_filename(folder, name, NULL), *parent = g_path_get_dirname(path);
    if (!links && !folder_make(parent, error))
        return false;
    if (is_link(zip, index) != links)
        return true;
    g_autoptr(zip_file_t) file = zip_fopen_index(zip, index, 0);
    if (!file)
        return error_refuse(error, "%s: %s", facts.name, zip_strerror(zip));
    return (links ? write_link : write_file)(file, &facts, path, error);
}

bool package_unzip(const char *path, const char *folder, struct error *error)
{
    g_autoptr(zip_t) zip = zip_open(path, ZIP_RDONLY, NULL);
    if (!zip)
        return error_refuse(error, "it is neither a folder nor a ZIP that can be read");
    if (!check_limits(zip, error))
        return false;
    for (int links = 0; links <= 1; links++)
        for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); i++)
            if (!unpack(zip, i, folder, links, error))
                return false;
    return true;
}
