#include "judge/task/pack/kattis/group.h"

#include "base/objective.h"

#include <math.h>

static guint member_count(const struct group *group)
{
    return group->inputs->len + group->subgroups->len;
}

static bool refuse_group(const struct group *group, const char *how, struct error *error)
{
    return error_refuse(
        error, "the group %s has %u tests or subgroups and %s; shiftjudge can only add or average their scores",
        group->path, member_count(group), how);
}

static bool read_number(const struct group *group, const char *key, const char *fallback, double *value,
                        struct error *error)
{
    return objective_parse(yaml_text(group->settings, key, fallback), value, error) ||
           error_wrap(error, "%s: %s", group->path, key);
}

bool group_score_legacy(struct group *group, struct error *error)
{
    const json_t *settings = group->settings;
    double rejected;
    if (!read_number(group, "accept_score", "1", &group->test_score, error) ||
        !read_number(group, "reject_score", "0", &rejected, error))
        return false;
    if (rejected != 0 && group->inputs->len)
        return error_refuse(error, "the group %s has a reject_score, but in shiftjudge a wrong output scores 0",
                            group->path);
    if (!group->differences->ranged && yaml_is_set(settings, "range"))
        group->differences->ranged = g_strdup(group->path);
    if (member_count(group) < 2)
        return true;
    const bool by_flags = !yaml_has_word(settings, "grading", "custom");
    if (by_flags &&
        !yaml_check_words(
            settings, "grader_flags",
            "sum, avg, min, max, worst_error, first_error, always_accept, ignore_sample, accept_if_any_accepted",
            error))
        return error_wrap(error, "the group %s", group->path);
    static const char *const modes[] = {"sum", "avg", "min", "max", NULL};
    const char *mode = by_flags ? yaml_last_of(settings, "grader_flags", modes) : "";
    if (g_str_equal(mode, "min"))
        return refuse_group(group, "is scored by its worst (min)", error);
    if (g_str_equal(mode, "max"))
        return refuse_group(group, "is scored by its best (max)", error);
    if (!yaml_has_word(settings, "on_reject", "continue"))
        return refuse_group(group, "stops at the first that fails (it lacks 'on_reject: continue')", error);
    if (g_str_equal(mode, "avg"))
        group->weight /= member_count(group);
    else if (!group->differences->repeating && group->inputs->len > 1 && yaml_is_set(settings, "accept_score"))
        group->differences->repeating = g_strdup(group->path);
    if (by_flags && !group->differences->fragile && !yaml_has_word(settings, "grader_flags", "always_accept") &&
        !yaml_has_word(settings, "grader_flags", "accept_if_any_accepted"))
        group->differences->fragile = g_strdup(group->path);
    return true;
}

bool group_score_current(struct group *group, struct error *error)
{
    const bool top = g_str_equal(group->path, "data/secret");
    const char *aggregation = yaml_text(group->settings, "score_aggregation", top ? "sum" : "pass-fail");
    const char *most = yaml_text(group->settings, "max_score", top ? "100" : "unbounded");
    g_autofree char *how = g_strdup_printf("is scored by its worst (%s)", aggregation);
    if (member_count(group) > 1 && !g_str_equal(aggregation, "sum"))
        return refuse_group(group, how, error);
    if (top && g_str_equal(aggregation, "pass-fail") && group->subgroups->len)
        return error_refuse(error,
                            "data/secret is scored by its worst group (pass-fail); shiftjudge can only add scores");
    double max_score = INFINITY;
    group->bounded = !g_str_equal(most, "unbounded");
    if (group->bounded && !read_number(group, "max_score", most, &max_score, error))
        return false;
    if (top)
        group->differences->limit = max_score;
    if (group->inputs->len)
        group->differences->most += max_score;
    group->all_or_nothing = group->bounded && g_str_equal(aggregation, "pass-fail");
    if (group->bounded)
        group->test_score = max_score / MAX(group->inputs->len, 1);
    return true;
}
