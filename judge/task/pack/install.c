#include "judge/task/pack/install.h"

#include "base/files.h"
#include "base/scratch.h"
#include "judge/task/made_test.h"
#include "judge/task/pack/build.h"
#include "judge/task/pack/fixed.h"
#include "judge/task/pack/kattis/kattis.h"
#include "judge/task/pack/methods.h"
#include "judge/task/pack/plan.h"

#include <fcntl.h>
#include <string.h>

static bool is_pack(const char *folder)
{
    g_autofree char *ini = g_build_filename(folder, "task.ini", NULL);
    return path_exists(ini);
}

/* They lie beside the installed program, or in the checkout above the built one. */
static char *shipped_folder(void)
{
    static const char *const places[] = {"../share/shiftjudge/tasks", "../contrib/tasks", "../../contrib/tasks"};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(program ?: ".");
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *folder = g_canonicalize_filename(places[i], home);
        if (path_is_folder(folder))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static char *find_pack(const char *name, struct error *error)
{
    if (is_pack(name))
        return g_strdup(name);
    g_autofree char *shipped = shipped_folder();
    g_autoptr(GPtrArray) files = shipped ? folder_list_files(shipped, error) : NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *folder = g_path_get_dirname(files->pdata[i]);
        if (!g_str_has_suffix(files->pdata[i], "/task.ini"))
            continue;
        if (strcmp(folder, name) == 0)
            return g_build_filename(shipped, folder, NULL);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "; these come with shiftjudge: ", folder);
    }
    error_refuse(error, "%s is not a task pack, which is a folder with a task.ini, nor a Kattis package%s", name,
                 names->str);
    return NULL;
}

/* Leaves out hidden files, what was built before, and a contest that is being made inside the pack. */
static bool copy_sources(const char *from, const char *to, const char *contest, struct error *error)
{
    g_autoptr(GPtrArray) files = folder_list_files(from, error);
    if (files && files->len > MOST_PACK_FILES)
        return error_refuse(error, "%s has more than the %d files that a pack may have", from, MOST_PACK_FILES);
    g_autofree char *root = g_canonicalize_filename(from, NULL);
    const bool holds_contest = !g_str_has_prefix(root, contest);
    for (guint i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *source = g_build_filename(root, file, NULL);
        g_autofree char *target = g_build_filename(to, file, NULL);
        g_autofree char *parent = g_path_get_dirname(target);
        if (*file == '.' || g_str_has_prefix(file, "built/") || path_exists(target) ||
            (holds_contest && g_str_has_prefix(source, contest)))
            continue;
        if (!folder_make(parent, error) || !tree_copy(source, target, error))
            return false;
    }
    return files != NULL;
}

/* The pack's own files come first and win. A pack that was installed before already holds the included ones. */
static bool gather(const struct pack *pack, const char *draft, const char *contest, struct error *error)
{
    const char *folder = pack->folder;
    g_autofree char *built = g_build_filename(folder, "built", NULL);
    g_auto(GStrv) includes = pack_words(path_is_folder(built) ? NULL : pack->includes, error);
    if (!includes || !copy_sources(folder, draft, contest, error))
        return false;
    for (char **include = includes; *include; include++) {
        g_autofree char *path =
            g_path_is_absolute(*include) ? g_strdup(*include) : g_build_filename(folder, *include, NULL);
        if (!copy_sources(path, draft, contest, error))
            return error_wrap(error, "%s: include", pack->ini_path);
    }
    g_autofree char *statement = g_build_filename(draft, pack->statement, NULL);
    return path_exists(statement) ||
           error_refuse(error, "%s has no %s; write one, or name another file with 'statement' under [task]", folder,
                        pack->statement);
}

static bool check_settings(const struct pack *pack, struct error *error)
{
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    g_autofree char *ini = pack_starting_settings(&pack->task, error);
    return ini && pack_plan_own(pack, true, orders, error);
}

static bool build_programs(const struct pack *pack, const char *draft, struct progress *progress, struct error *error)
{
    size_t count = 0, done = 0;
    for (enum pack_program program = 0; program < PACK_PROGRAM_COUNT; program++)
        count += pack->programs[program] != NULL;
    if (count)
        progress_step(progress, 0, count, "building the task's programs");
    for (enum pack_program program = 0; program < PACK_PROGRAM_COUNT; program++) {
        if (!pack->programs[program])
            continue;
        if (!pack_build(pack, program, draft, error))
            return error_wrap(error, "cannot build the %s of %s", pack_program_name(program),
                              pack->scratch ? pack->task.name : pack->folder);
        progress_step(progress, ++done, count, "built the %s", pack_program_name(program));
    }
    return true;
}

/* The pack is made ready aside, and then renamed to `destination`. With `prepare`, it replaces what is there. */
static bool put_in_place(const struct pack *pack, const char *destination, update_hook *prepare, void *context,
                         struct progress *progress, struct error *error)
{
    g_autofree char *parent = g_path_get_dirname(destination);
    g_autofree char *absolute = g_canonicalize_filename(parent, NULL);
    g_autofree char *contest = g_strconcat(absolute, "/", NULL);
    scoped(scratch) struct scratch *scratch = scratch_make_in(parent, error);
    if (!scratch)
        return false;
    g_autofree char *draft = g_build_filename(scratch->path, TASK_FOLDER, NULL);
    if (!check_settings(pack, error) || !gather(pack, draft, contest, error) ||
        !fixed_index_write(pack, draft, progress, error) || !build_programs(pack, draft, progress, error))
        return false;
    scoped(pack) struct pack *built = pack_read(draft, error);
    if (!built || (prepare && !prepare(context, &built->task, error)))
        return false;
    if ((prepare ? renameat2(AT_FDCWD, draft, AT_FDCWD, destination, RENAME_EXCHANGE) : rename(draft, destination)) !=
        0)
        return error_errno(error, "cannot make %s", destination);
    return folder_sync(parent, error);
}

static struct pack *read_package(const char *source, struct progress *progress, struct error *error)
{
    scoped(scratch) struct scratch *scratch = scratch_make(error);
    g_autofree char *folder = scratch ? g_build_filename(scratch->path, "pack", NULL) : NULL;
    if (!folder || !folder_make(folder, error) || !kattis_convert(source, folder, progress, error))
        return NULL;
    struct pack *pack = pack_read(folder, error);
    if (pack) {
        pack->scratch = g_steal_pointer(&scratch);
        g_free(pack->ini_path);
        pack->ini_path = g_strdup_printf("the task.ini made from %s", source);
    }
    return pack;
}

static struct pack *read_named(const char *name, struct progress *progress, struct error *error)
{
    if (!is_pack(name) && kattis_is_package(name))
        return read_package(name, progress, error);
    g_autofree char *folder = find_pack(name, error);
    return folder ? pack_read(folder, error) : NULL;
}

bool pack_install(const char *source, const char *destination, struct progress *progress, struct error *error)
{
    scoped(pack) struct pack *pack = read_named(source, progress, error);
    return pack && put_in_place(pack, destination, NULL, NULL, progress, error);
}

bool pack_update(const struct task *task, const char *source, update_hook *prepare, void *context,
                 struct progress *progress, struct error *error)
{
    const char *folder = pack_of(task)->folder;
    scoped(pack) struct pack *pack = read_named(source ?: folder, progress, error);
    if (pack && strcmp(pack->task.name, task->name) != 0)
        return error_refuse(error, "this contest's task is %s, but that pack's is %s; 'init' starts a contest for it",
                            task->name, pack->task.name);
    return pack && put_in_place(pack, folder, prepare, context, progress, error);
}
