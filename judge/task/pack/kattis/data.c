/* From a package's tree of test groups to a flat list of tests, each with a weight and a score for a right output. */
#include "judge/task/pack/kattis/conversion.h"

#include "base/ini_file.h"
#include "base/objective.h"
#include "judge/task/pack/fixed.h"
#include "judge/task/pack/kattis/group.h"

#include <string.h>

static void group_clear(struct group *group)
{
    json_decref(group->settings);
    g_clear_pointer(&group->inputs, g_ptr_array_unref);
    g_clear_pointer(&group->subgroups, g_ptr_array_unref);
}
SCOPED_VALUE(group, group_clear)

/* Drafts of the current format still used the legacy name. */
static char *settings_path(const struct conversion *conversion, const char *folder)
{
    g_autofree char *current = g_build_filename(folder, "test_group.yaml", NULL);
    return !conversion->legacy && package_has(conversion->package, current)
               ? g_steal_pointer(&current)
               : g_build_filename(folder, "testdata.yaml", NULL);
}

static json_t *read_settings(const struct conversion *conversion, const char *path, json_t *inherited,
                             struct error *error)
{
    static const char *const unsupported[] = {"args", "require_pass", "static_validation_score", "scoring", NULL};
    g_autoptr(json_t) settings = package_yaml(conversion->package, path, error);
    if (!settings)
        return NULL;
    for (const char *const *key = unsupported; *key; key++)
        if (yaml_is_set(settings, *key)) {
            error_refuse(error, "%s sets '%s', which shiftjudge cannot follow", path, *key);
            return NULL;
        }
    tell_unknown_keys(conversion, path, settings);
    if (!yaml_check_words(settings, "on_reject", "break, continue", error) ||
        !yaml_check_words(settings, "score_aggregation", "pass-fail, sum, min", error)) {
        error_wrap(error, "%s", path);
        return NULL;
    }
    if (yaml_has_word(settings, "grading", "custom"))
        progress_note(conversion->progress,
                      "%s asks for a custom grader, which is not run: the scores there are added up", path);
    const char *key;
    json_t *value;
    json_object_foreach(inherited, key, value)
    {
        if (!json_object_get(settings, key) && (conversion->legacy || g_str_equal(key, "output_validator_args")))
            json_object_set(settings, key, value);
    }
    return g_steal_pointer(&settings);
}

/* In the current format, a folder without settings is no group of its own. */
static bool find_members(const struct conversion *conversion, const char *folder, struct group *group,
                         struct error *error)
{
    g_autoptr(GPtrArray) paths = package_list(conversion->package, folder, error);
    for (guint i = 0; paths && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *settings = settings_path(conversion, path);
        if (!package_has_folder(conversion->package, path)) {
            if (g_str_has_suffix(path, ".in"))
                g_ptr_array_add(group->inputs, g_strdup(path));
        } else if (g_str_has_suffix(path, ".files")) {
            return error_refuse(error, "%s gives a test further files, which shiftjudge cannot do", path);
        } else if (conversion->legacy || package_has(conversion->package, settings)) {
            g_ptr_array_add(group->subgroups, g_strdup(path));
        } else if (!find_members(conversion, path, group, error)) {
            return false;
        }
    }
    return paths != NULL;
}

/* As words for a shell. */
static char *validator_flags(const struct conversion *conversion, const json_t *settings)
{
    const json_t *list = json_object_get(settings, "output_validator_args");
    const char *own = yaml_text(json_object_get(settings, "output_validator_flags"), "flags",
                                yaml_text(settings, "output_validator_flags", ""));
    GString *flags = g_string_new(NULL);
    g_string_printf(flags, "%s %s", yaml_text(conversion->problem, "validator_flags", ""),
                    json_string_value(list) ?: own);
    for (size_t i = 0; i < json_array_size(list); i++) {
        g_autofree char *quoted = g_shell_quote(json_string_value(json_array_get(list, i)) ?: "");
        g_string_append_printf(flags, " %s", quoted);
    }
    return g_strstrip(g_strdelimit(g_string_free(flags, false), "\r\n", ' '));
}

/* Those of data/secret, which a test from `add-test` then has too. */
static char *usual_flags(const struct conversion *conversion, json_t *inherited, struct error *error)
{
    g_autofree char *path = settings_path(conversion, "data/secret");
    g_autoptr(json_t) settings = package_yaml(conversion->package, path, error);
    json_object_update_missing(settings, inherited);
    return settings ? validator_flags(conversion, settings) : NULL;
}

/* Its path within data/sample or data/secret, with a number if another test has that name. */
static char *name_test(const struct group *group, const char *stem)
{
    g_autofree char *plain = plain_name(g_strdelimit(g_strdup(stem + strlen("data/secret/")), "/", '-'));
    for (int number = 1;; number++) {
        g_autofree char *name = number > 1 ? g_strdup_printf("%s_%d", plain, number) : g_strdup(plain);
        if (g_hash_table_add(group->names, fixed_test_name(name, group->sample)))
            return g_steal_pointer(&name);
    }
}

static bool add_test(const struct conversion *conversion, const struct group *group, const char *input,
                     struct error *error)
{
    g_autofree char *stem = g_strndup(input, strlen(input) - strlen(".in"));
    g_autofree char *answer = g_strconcat(stem, ".ans", NULL), *yaml = g_strconcat(stem, ".yaml", NULL);
    g_autoptr(json_t) settings =
        conversion->legacy ? json_incref(group->settings) : read_settings(conversion, yaml, group->settings, error);
    g_autofree char *name = name_test(group, stem);
    const char *folder = group->sample ? "samples" : "tests";
    g_autofree char *new_input = g_strdup_printf("%s/%s.in", folder, name),
                    *new_answer = g_strdup_printf("%s/%s.ans", folder, name);
    if (!settings || !package_copy(conversion->package, input, conversion->folder, new_input, error) ||
        !package_copy(conversion->package, answer, conversion->folder, new_answer, error))
        return false;
    for (const char *const *file = (const char *const[]){input, answer, NULL}; *file; file++)
        if (!group->differences->windows && package_is_windows_text(conversion->package, *file))
            group->differences->windows = g_strdup(*file);
    g_autoptr(GString) line = g_string_new(new_input);
    g_autofree char *flags = validator_flags(conversion, settings), *quoted = g_shell_quote(flags);
    if (group->weight != 1)
        g_string_append_printf(line, " weight=%s", decimal_format(group->weight).text);
    if (group->test_score >= 0)
        g_string_append_printf(line, " score=%s", objective_plain(group->test_score).text);
    if (group->all_or_nothing)
        g_string_append(line, " all_or_nothing");
    else if (group->bounded)
        g_string_append_printf(line, " most=%s", objective_plain(group->test_score).text);
    if (!group->differences->spaced && strstr(flags, "space_change_sensitive"))
        group->differences->spaced = g_strdup(group->path);
    if (*flags || *group->usual_flags)
        g_string_append_printf(line, " flags=%s", quoted);
    ini_append(conversion->ini, group->sample ? "sample_file" : "file", line->str);
    return true;
}

static bool add_group(const struct conversion *conversion, const char *path, const struct group *parent,
                      struct error *error)
{
    g_autofree char *settings = settings_path(conversion, path);
    scoped(group) struct group group = {.path = path,
                                        .settings = read_settings(conversion, settings, parent->settings, error),
                                        .inputs = g_ptr_array_new_with_free_func(g_free),
                                        .subgroups = g_ptr_array_new_with_free_func(g_free),
                                        .sample = g_str_has_prefix(path, "data/sample"),
                                        .weight = parent->weight,
                                        .test_score = -1,
                                        .differences = parent->differences,
                                        .usual_flags = parent->usual_flags,
                                        .names = parent->names};
    g_autofree char *current = g_build_filename(path, "test_group.yaml", NULL);
    if (conversion->legacy && package_has(conversion->package, current))
        progress_note(conversion->progress, "%s is ignored, since problem.yaml has no current problem_format_version",
                      current);
    if (!group.settings || !find_members(conversion, path, &group, error))
        return false;
    if (conversion->scoring && group.sample)
        group.test_score = 1;
    else if (conversion->scoring && !(conversion->legacy ? group_score_legacy : group_score_current)(&group, error))
        return false;
    if (!group.sample && yaml_has_word(conversion->problem, "validation", "score"))
        group.test_score = -1; /* so that a missing score.txt is the validator's error */
    for (guint i = 0; i < group.inputs->len; i++)
        if (!add_test(conversion, &group, group.inputs->pdata[i], error))
            return false;
    for (guint i = 0; i < group.subgroups->len; i++)
        if (!add_group(conversion, group.subgroups->pdata[i], &group, error))
            return false;
    return true;
}

bool convert_data(const struct conversion *conversion, struct error *error)
{
    g_autofree char *settings = settings_path(conversion, "data");
    scoped(differences) struct differences differences = {0};
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    scoped(group) struct group root = {.settings = read_settings(conversion, settings, NULL, error),
                                       .weight = 1,
                                       .differences = &differences,
                                       .names = names};
    g_autofree char *flags = root.settings ? usual_flags(conversion, root.settings, error) : NULL;
    if (!flags)
        return false;
    root.usual_flags = flags;
    if (*flags) {
        g_string_append(conversion->ini, "\n[programs]\n");
        ini_append(conversion->ini, "flags", flags);
    }
    g_string_append(conversion->ini, "\n[tests]\n");
    if (!add_group(conversion, "data/sample", &root, error))
        return false;
    if (conversion->legacy && conversion->scoring && package_has(conversion->package, "data/sample") &&
        !yaml_has_word(root.settings, "grader_flags", "ignore_sample"))
        progress_note(conversion->progress, "the package does not say ignore_sample, but here samples count for "
                                            "nothing: the score is that of data/secret");
    const size_t before = conversion->ini->len;
    if (!add_group(conversion, "data/secret", &root, error))
        return false;
    tell_differences(&differences, conversion->progress);
    return conversion->ini->len > before || error_refuse(error, "data/secret holds no test");
}
