#include "contest/live/visit.h"

#include "base/ini_file.h"
#include "contest/settings_sync.h"
#include "contest/standings.h"
#include "judge/build/languages.h"

#include <sys/file.h>

static struct contest *enter_in_turn(const char *folder, struct error *error)
{
    scoped_fd int turn = contest_lock_folder(folder, LOCK_SH, error);
    if (turn < 0)
        return NULL;
    flock(turn, LOCK_UN);
    return contest_enter(folder, true, NULL, error);
}

bool contest_catch_up(struct contest *contest, struct hash *parsed, struct error *error)
{
    if (!state_read(contest->db, &contest->state, error))
        return false;
    contest->limits_id = contest->state.limits_id;
    contest->task->more_is_better = contest->state.more_is_better;
    const char *text = contest->state.settings ?: "";
    const struct hash present = hash_bytes(text, strlen(text));
    if (contest->settings && hash_equal(parsed, &present))
        return true;
    *parsed = present;
    g_clear_pointer(&contest->settings, settings_free);
    contest->settings = settings_parse(text, "the settings in force", error);
    return contest->settings != NULL;
}

struct contest *contest_visit(const char *folder, const char *actor, struct error *error)
{
    scoped(contest) struct contest *contest = enter_in_turn(folder, error);
    if (!contest || !contest_catch_up(contest, &(struct hash){0}, error))
        return NULL;
    db_set_actor(contest->db, actor);
    return g_steal_pointer(&contest);
}

struct contest *contest_keep_ready(const char *folder, struct error *error)
{
    struct contest *contest = contest_visit(folder, NULL, error);
    if (contest)
        fd_scope_end(&contest->lock);
    return contest;
}

static bool check_whole(const struct contest *contest, const struct settings *wanted, const char *path,
                        const char *text, struct error *error)
{
    static const char remedy[] = "if that is meant, any command, such as 'shiftjudge log', puts it in force";
    if (!g_str_has_suffix(text, "\n"))
        return error_refuse(error, "%s may be half saved, since it has no last line end; %s", path, remedy);
    const char *dropped = settings_dropped_key(wanted, contest->settings);
    return !dropped ||
           error_refuse(error, "%s may be half saved, since a line for '%s' is gone; %s", path, dropped, remedy);
}

static bool check_usable(const struct contest *contest, const struct settings *wanted, struct error *error)
{
    struct contest changed = *contest;
    changed.settings = wanted;
    g_autoptr(GPtrArray) languages = languages_new(&wanted->entries, error);
    return languages && contest_check_formula(&changed, error) &&
           categories_check_fields(&wanted->categories, &wanted->form, "contest.ini", error);
}

static bool are_same(const struct settings *a, const struct settings *b)
{
    g_autofree char *one = settings_format(a, NULL), *other = settings_format(b, NULL);
    return g_str_equal(one, other);
}

bool contest_take_up_settings(struct contest *contest, struct error *error)
{
    g_autofree char *path = contest_path(contest, "contest.ini");
    g_autofree char *text = ini_read_text(path, contest->settings->entries.encoding, error);
    scoped(settings) const struct settings *wanted = text ? settings_parse(text, path, error) : NULL;
    if (!wanted || are_same(wanted, contest->settings))
        return wanted != NULL;
    if (!check_whole(contest, wanted, path, text, error) || !check_usable(contest, wanted, error))
        return false;
    const struct settings *settings = settings_put_in_force(contest, g_steal_pointer(&wanted), error);
    if (!settings)
        return false;
    settings_free(contest->settings);
    contest->settings = settings;
    contest->limits_id = contest->state.limits_id;
    return true;
}
