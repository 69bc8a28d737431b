#include "contest/contest.h"

#include "base/files.h"
#include "base/lock.h"
#include "base/scratch.h"
#include "contest/settings_sync.h"
#include "contest/starting_settings.h"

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

/* Makes contest.db, contest.ini and whatever the task installs. */
static bool draft_contest(const char *draft, const struct contest_kind *kind, struct progress *progress,
                          struct error *error)
{
    g_autofree char *ini = g_build_filename(draft, "contest.ini", NULL);
    g_autofree char *database = g_build_filename(draft, "contest.db", NULL);
    scoped(task) struct task *task = task_install(kind->pack, draft, progress, error);
    g_autoptr(GString) text = task ? starting_settings(task, kind->online, progress, error) : NULL;
    if (!text || !file_replace(ini, text->str, text->len, error))
        return false;
    scoped(db) struct db *db = db_create(database, error);
    return db && (chmod(database, 0600) == 0 || error_errno(error, "cannot make %s private", database));
}

/* The database goes last, since it is what makes the folder a contest. */
static bool move_draft_in(const char *draft, const char *folder, struct error *error)
{
    static const char *const parts[] = {"contest.ini", TASK_FOLDER, "contest.db"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *from = g_build_filename(draft, parts[i], NULL);
        g_autofree char *to = g_build_filename(folder, parts[i], NULL);
        if (path_exists(from) && !path_exists(to) && rename(from, to) != 0)
            return error_errno(error, "cannot make %s", to);
    }
    return folder_sync(folder, error);
}

/* What the folder already holds must not be mistaken for part of the contest. */
static bool check_vacant(const char *folder, const struct contest_kind *kind, struct progress *progress,
                         struct error *error)
{
    static const char *const reserved[] = {TASK_FOLDER, "store"};
    if (contest_exists(folder))
        return error_refuse(error, "%s already holds a contest", folder);
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++) {
        g_autofree char *path = g_build_filename(folder, reserved[i], NULL);
        if (path_exists(path))
            return error_refuse(
                error, "%s is in the way, since a contest uses that name; move it, or choose another folder", path);
    }
    g_autofree char *ini = g_build_filename(folder, "contest.ini", NULL);
    if (!path_exists(ini))
        return true;
    if (kind->online)
        progress_note(progress, "%s is kept, so the settings of --online do not apply", ini);
    if (kind->pack)
        progress_note(progress, "%s is kept, so the pack's own title, limits and formula do not apply", ini);
    scoped(settings) const struct settings *settings = settings_read(ini, error);
    return settings != NULL;
}

int contest_lock_folder(const char *folder, int kind, struct error *error)
{
    scoped_fd int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && TEMP_FAILURE_RETRY(flock(fd, kind)) == 0)
        return g_steal_fd(&fd);
    error_errno(error, "cannot lock %s", folder);
    return -1;
}

static bool fill_folder(const char *folder, const struct contest_kind *kind, struct progress *progress,
                        struct error *error)
{
    scoped_fd int lock = contest_lock_folder(folder, LOCK_EX, error);
    if (lock < 0 || !check_vacant(folder, kind, progress, error))
        return false;
    scoped(scratch) struct scratch *draft = scratch_make_in(folder, error);
    return draft && draft_contest(draft->path, kind, progress, error) &&
           (chmod(folder, 0700) == 0 || error_errno(error, "cannot make %s private", folder)) &&
           move_draft_in(draft->path, folder, error);
}

bool contest_create(const char *folder, const struct contest_kind *kind, struct progress *progress, struct error *error)
{
    struct stat status;
    if (stat(folder, &status) == 0 && status.st_mode & S_ISVTX)
        return error_refuse(error, "%s is shared by all users; give the contest a folder of its own", folder);
    const bool is_new = !path_exists(folder);
    if (!folder_make(folder, error) || !fill_folder(folder, kind ?: &(struct contest_kind){0}, progress, error)) {
        if (is_new)
            rmdir(folder);
        return false;
    }
    scoped(contest) struct contest *contest = contest_open(folder, progress, error);
    return contest != NULL;
}

static bool take_lock(struct contest *contest, int kind, struct error *error)
{
    return lock_take(contest->lock, kind, contest->progress,
                     "waiting for other commands to finish with this contest") ||
           error_errno(error, "cannot lock the contest");
}

/* A lock that exists can be taken on any disk. One that cannot be made is held by nobody. */
static bool take_shared_lock(struct contest *contest, bool may_write, struct error *error)
{
    g_autofree char *path = contest_path(contest, "contest.lock");
    contest->lock = may_write ? lock_open(path, error) : open(path, O_RDONLY | O_CLOEXEC);
    return contest->lock >= 0 ? take_lock(contest, LOCK_SH, error) : !may_write;
}

static bool enter(struct contest *contest, bool may_write, struct error *error)
{
    g_autofree char *database = contest_path(contest, "contest.db");
    struct stat status;
    if (stat(database, &status) != 0)
        return errno == ENOENT
                   ? error_not_found(
                         error,
                         "there is no contest in '%s'; name its folder with -C, or make one with 'shiftjudge init DIR'",
                         contest->folder)
                   : error_errno(error, "cannot open %s", database);
    if (!take_shared_lock(contest, may_write, error))
        return false;
    contest->db = may_write ? db_open(database, error) : db_open_snapshot(database, error);
    return contest->db != NULL;
}

bool contest_read_settings(struct contest *contest, struct error *error)
{
    const struct settings *settings = settings_sync(contest, error);
    if (!settings)
        return false;
    g_clear_pointer(&contest->settings, settings_free);
    contest->settings = settings;
    contest->limits_id = contest->state.limits_id;
    return true;
}

struct contest *contest_enter(const char *folder, bool may_write, struct progress *progress, struct error *error)
{
    scoped(contest) struct contest *contest = g_new(struct contest, 1);
    *contest = (struct contest){.folder = g_strdup(folder), .progress = progress, .lock = -1};
    contest->store.folder = contest->folder;
    contest->task = enter(contest, may_write, error) ? task_open(folder, error) : NULL;
    return contest->task ? g_steal_pointer(&contest) : NULL;
}

static struct contest *open_folder(const char *folder, bool may_write, struct progress *progress, struct error *error)
{
    if (contest_exists(folder))
        scratch_sweep(folder);
    scratch_sweep(g_get_tmp_dir());
    scoped(contest) struct contest *contest = contest_enter(folder, may_write, progress, error);
    return contest && contest_read_settings(contest, error) && (may_write || db_forbid_writes(contest->db, error))
               ? g_steal_pointer(&contest)
               : NULL;
}

struct contest *contest_open(const char *folder, struct progress *progress, struct error *error)
{
    return open_folder(folder, true, progress, error);
}

struct contest *contest_open_to_read(const char *folder, struct progress *progress, struct error *error)
{
    struct contest *contest = open_folder(folder, true, progress, error);
    return contest || error->kind != ERROR_INTERNAL ? contest : open_folder(folder, false, progress, error);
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
            error_refuse(error, "the standings are final; 'shiftjudge reopen' allows changes again"));
}

bool contest_require_final(struct contest *contest, const char *what, struct error *error)
{
    return state_read(contest->db, &contest->state, error) &&
           (contest->state.finalized_at || error_refuse(error, "%s only after 'shiftjudge finalize'", what));
}

/* flock lets shared locks overtake one who waits, and a server's visits may never pause. So they stop at the folder's
 * lock meanwhile. */
bool contest_exclude_others(struct contest *contest, struct error *error)
{
    flock(contest->lock, LOCK_UN);
    scoped_fd int folder = contest_lock_folder(contest->folder, LOCK_EX, error);
    return folder >= 0 && take_lock(contest, LOCK_EX, error);
}
