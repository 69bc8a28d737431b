#include "contest/contest.h"

#include "base/files.h"
#include "base/scratch.h"
#include "contest/settings_sync.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

char *contest_path(const struct contest *contest, const char *name)
{
    return strcmp(contest->folder, ".") == 0 ? g_strdup(name) : g_build_filename(contest->folder, name, NULL);
}

bool contest_exists(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "contest.db", NULL);
    return path_exists(path);
}

/* The database is made aside and moved in last, so a folder is either a whole contest or none. */
static bool create_database(const char *folder, struct error *error)
{
    scoped(scratch) struct scratch *scratch = scratch_make_in(folder, error);
    if (!scratch)
        return false;
    g_autofree char *draft = g_build_filename(scratch->path, "contest.db", NULL);
    g_autofree char *path = g_build_filename(folder, "contest.db", NULL);
    struct db *db = db_create(draft, error);
    if (!db)
        return false;
    db_close(db);
    if (chmod(draft, 0600) != 0 || rename(draft, path) != 0)
        return error_errno(error, "cannot make %s", path);
    return folder_sync(folder, error);
}

static int lock_folder(const char *folder, struct error *error)
{
    scoped_fd int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && TEMP_FAILURE_RETRY(flock(fd, LOCK_EX)) == 0)
        return g_steal_fd(&fd);
    error_errno(error, "cannot lock %s", folder);
    return -1;
}

static bool fill_folder(const char *folder, const char *pack, struct progress *progress, struct error *error)
{
    scoped_fd int lock = lock_folder(folder, error);
    if (lock < 0)
        return false;
    if (contest_exists(folder))
        return error_set(error, "%s already holds a contest", folder);
    g_autofree char *ini = g_build_filename(folder, "contest.ini", NULL);
    if (path_exists(ini)) {
        scoped(settings) struct settings *settings = settings_read(ini, error);
        if (!settings)
            return false;
    }
    if (chmod(folder, 0700) != 0)
        return error_errno(error, "cannot make %s private", folder);
    (void)progress;
    if (pack)
        return error_set(error, "no packs");
    return (path_exists(ini) || file_replace(ini, settings_template(), strlen(settings_template()), error)) &&
           create_database(folder, error);
}

bool contest_create(const char *folder, const char *pack, struct progress *progress, struct error *error)
{
    struct stat status;
    if (stat(folder, &status) == 0 && status.st_mode & S_ISVTX)
        return error_set(error, "%s is shared by all users; give the contest a folder of its own", folder);
    if (!folder_make(folder, error) || !fill_folder(folder, pack, progress, error))
        return false;
    scoped(contest) struct contest *contest = contest_open(folder, progress, error);
    return contest != NULL;
}

static bool take_lock(struct contest *contest, int kind, struct error *error)
{
    if (flock(contest->lock, kind | LOCK_NB) == 0)
        return true;
    progress_note(contest->progress, "waiting for other commands to finish with this contest");
    return TEMP_FAILURE_RETRY(flock(contest->lock, kind)) == 0 || error_errno(error, "cannot lock the contest");
}

static bool enter(struct contest *contest, struct error *error)
{
    g_autofree char *database = contest_path(contest, "contest.db");
    struct stat status;
    if (stat(database, &status) != 0)
        return errno == ENOENT
                   ? error_set(
                         error,
                         "there is no contest in '%s'; name its folder with -C, or make one with 'shiftjudge init DIR'",
                         contest->folder)
                   : error_errno(error, "cannot open %s", database);
    g_autofree char *lock = contest_path(contest, "contest.lock");
    contest->lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (contest->lock < 0)
        return error_errno(error, "cannot open %s", lock);
    if (!take_lock(contest, LOCK_SH, error))
        return false;
    scratch_sweep(contest->folder);
    scratch_sweep(g_get_tmp_dir());
    contest->db = db_open(database, error);
    return contest->db != NULL;
}

static bool load(struct contest *contest, struct error *error)
{
    g_autofree char *pack = contest_path(contest, "task");
    g_autofree char *ini = contest_path(contest, "contest.ini");
    contest->task = task_open(path_is_folder(pack) ? pack : NULL, error);
    contest->settings = contest->task ? settings_read(ini, error) : NULL;
    if (!contest->settings || !settings_sync(contest, error))
        return false;
    contest->limits_id = contest->state.limits_id;
    return true;
}

struct contest *contest_open(const char *folder, struct progress *progress, struct error *error)
{
    scoped(contest) struct contest *contest = g_new(struct contest, 1);
    *contest = (struct contest){.folder = g_strdup(folder), .progress = progress, .lock = -1};
    contest->store.folder = contest->folder;
    return enter(contest, error) && load(contest, error) ? g_steal_pointer(&contest) : NULL;
}

void contest_close(struct contest *contest)
{
    g_clear_pointer(&contest->db, db_close);
    g_clear_pointer(&contest->task, task_free);
    g_clear_pointer(&contest->settings, settings_free);
    state_clear(&contest->state);
    fd_scope_end(&contest->lock);
    g_free(contest->folder);
    g_free(contest);
}

bool contest_require_unfinalized(struct contest *contest, struct error *error)
{
    return state_read(contest->db, &contest->state, error) &&
           (!contest->state.finalized_at ||
            error_set(error, "the standings are final; 'shiftjudge reopen' allows changes again"));
}

bool contest_require_final(struct contest *contest, const char *what, struct error *error)
{
    return state_read(contest->db, &contest->state, error) &&
           (contest->state.finalized_at || error_set(error, "%s only after 'shiftjudge finalize'", what));
}

bool contest_exclude_others(struct contest *contest, struct error *error)
{
    return take_lock(contest, LOCK_EX, error);
}
