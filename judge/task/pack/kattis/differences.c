#include "judge/task/pack/kattis/differences.h"

#include "base/objective.h"

void differences_clear(struct differences *differences)
{
    g_free(differences->ranged);
    g_free(differences->fragile);
    g_free(differences->windows);
}

void tell_differences(const struct differences *differences, struct progress *progress)
{
    if (differences->windows)
        progress_note(progress,
                      "%s has Windows line ends or a byte-order mark, which the format forbids; such files are "
                      "used as they are, so a right program may fail on them",
                      differences->windows);
    if (differences->ranged)
        progress_note(progress, "%s has a range, which is not checked: a score outside it counts as it is",
                      differences->ranged);
    if (differences->fragile)
        progress_note(
            progress,
            "in %s, an entry that fails one test keeps its score on the others; by the format the group would "
            "fail as a whole, since it does not say accept_if_any_accepted",
            differences->fragile);
    if (differences->most > differences->limit)
        progress_note(
            progress,
            "the groups can give more than the max_score of data/secret, %s; a total above it counts as it is",
            objective_plain(differences->limit).text);
}

void tell_unknown_keys(const struct conversion *conversion, const char *path, json_t *settings)
{
    static const char *const legacy[] = {"on_reject", "grading", "grader_flags", "accept_score", "reject_score",
                                         "range",     NULL};
    static const char *const current[] = {
        "max_score", "score_aggregation", "output_validator_args", "full_feedback",
        "hint",      "description",       "static_validator_args", "output_visualizer_args",
        NULL};
    const char *key;
    json_t *value;
    json_object_foreach(settings, key, value)
    {
        if (yaml_is_set(settings, key) && !g_strv_contains(conversion->legacy ? legacy : current, key) &&
            !g_str_has_prefix(key, "input_") && !g_str_equal(key, "output_validator_flags"))
            progress_note(conversion->progress, "%s: '%s' is ignored, since the %s format has no such key", path, key,
                          conversion->legacy ? "legacy" : "current");
    }
}
