#include "judge/task/pack/kattis/differences.h"

#include "base/objective.h"

void differences_clear(struct differences *differences)
{
    g_free(differences->ranged);
    g_free(differences->fragile);
    g_free(differences->repeating);
    g_free(differences->spaced);
    g_free(differences->windows);
}

/* A note for each key that is set, unless it is among the words of `followed`, in which * stands for any text. */
static void tell_ignored(json_t *object, const char *followed, const char *lead, const char *reason,
                         struct progress *progress)
{
    g_auto(GStrv) patterns = g_strsplit(followed, " ", -1);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        bool is_followed = false;
        for (char **pattern = patterns; *pattern; pattern++)
            is_followed |= g_pattern_match_simple(*pattern, key);
        if (yaml_is_set(object, key) && !is_followed)
            progress_note(progress, "%s '%s' is ignored%s", lead, key, reason);
    }
}

void tell_problem_differences(const struct conversion *conversion)
{
    struct progress *progress = conversion->progress;
    json_t *problem = (json_t *)conversion->problem;
    const char *version = yaml_text(problem, "problem_format_version", "");
    if (!conversion->legacy && !g_str_equal(version, "2025-09"))
        progress_note(progress, "the package's format is '%s', and is read as 2025-09", version);
    g_autofree char *keys = g_strconcat(
        "problem_format_version type name uuid version author credits source source_url license rights_owner "
        "embargo_until keywords limits languages constants allow_file_writing validator_flags ",
        conversion->legacy ? "validation grading scoring" : "", NULL);
    tell_ignored(problem, keys, "problem.yaml: the key", "", progress);
    tell_ignored(json_object_get(problem, "limits"),
                 "time_limit time_multiplier time_multipliers time_resolution time_safety_margin memory output",
                 "problem.yaml: the limit", "", progress);
    if (json_object_size(json_object_get(problem, "constants")))
        progress_note(progress, "the package's constants are not filled in: a {{name}} in its files stays as it is");
    if (json_object_get(problem, "languages") && !yaml_has_word(problem, "languages", "all"))
        progress_note(progress, "the package names its languages; to take only those, set 'languages' in contest.ini");
    if (package_has(conversion->package, "attachments"))
        progress_note(progress, "the package's attachments are not in the kit; give them to the entrants beside it");
    if (!conversion->scoring)
        progress_note(progress, "the package is pass-fail: an entry gets the share of the secret tests that it passes, "
                                "in 100 points. Samples count for nothing");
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
    if (differences->repeating)
        progress_note(progress,
                      "in %s, each right output gets the accept_score, as the format says; DOMjudge's examples mean it "
                      "for the whole group",
                      differences->repeating);
    if (differences->spaced)
        progress_note(progress, "%s is space_change_sensitive, but here CR LF still counts as LF", differences->spaced);
    if (differences->most > differences->limit)
        progress_note(
            progress,
            "the groups can give more than the max_score of data/secret, %s; a total above it counts as it is",
            objective_plain(differences->limit).text);
}

void tell_unknown_keys(const struct conversion *conversion, const char *path, json_t *settings)
{
    static const char legacy[] = "on_reject grading grader_flags accept_score reject_score range";
    static const char current[] = "max_score score_aggregation output_validator_args full_feedback hint description "
                                  "static_validator_args output_visualizer_args";
    g_autofree char *keys = g_strconcat("input_* output_validator_flags ", conversion->legacy ? legacy : current, NULL);
    g_autofree char *lead = g_strconcat(path, ":", NULL);
    g_autofree char *reason =
        g_strdup_printf(", since the %s format has no such key", conversion->legacy ? "legacy" : "current");
    tell_ignored(settings, keys, lead, reason, conversion->progress);
}
