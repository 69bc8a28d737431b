#include "judge/task/pack/kattis/kattis.h"

#include "base/files.h"
#include "base/ini_file.h"
#include "judge/intake/archive/names.h"
#include "judge/task/pack/kattis/differences.h"

#include <string.h>

#define COMPILED "c cpp cc cxx pas"

bool kattis_is_package(const char *source)
{
    g_autofree char *problem = g_build_filename(source, "problem.yaml", NULL);
    return path_exists(problem) || g_file_test(source, G_FILE_TEST_IS_REGULAR);
}

static bool check_kind(const struct conversion *conversion, struct error *error)
{
    const json_t *problem = conversion->problem;
    for (const char *const *kind = (const char *const[]){"interactive", "multi-pass", "submit-answer", NULL}; *kind;
         kind++)
        if (yaml_has_word(problem, "type", *kind) || yaml_has_word(problem, "validation", *kind))
            return error_refuse(
                error, "its kind is %s; shiftjudge runs a program once on each input, and then checks the output",
                *kind);
    if (!yaml_check_words(problem, "type", "pass-fail, scoring", error) ||
        !yaml_check_words(problem, "validation", "default, custom, score", error))
        return error_wrap(error, "problem.yaml");
    if (yaml_has_word(json_object_get(problem, "scoring"), "objective", "min") ||
        yaml_has_word(json_object_get(problem, "grading"), "objective", "min"))
        return error_refuse(error, "it has 'objective: min', but in shiftjudge the highest total wins");
    for (const char *const *key = (const char *const[]){"accept_score", "reject_score", "on_reject", NULL};
         conversion->scoring && *key; key++)
        if (json_object_get(json_object_get(problem, "grading"), *key))
            return error_refuse(
                error, "problem.yaml sets '%s' under 'grading'; the format has that in data/testdata.yaml", *key);
    if (package_has(conversion->package, "include"))
        return error_refuse(error, "its include/ adds files to each submission, which shiftjudge cannot do");
    return true;
}

/* English comes first, and then the forms that a browser shows best. 0 for a file that is no statement. */
static int statement_merit(const char *path)
{
    static const char *const forms[] = {"tex", "txt", "md", "html", "pdf"};
    const char *name = path_name(path);
    for (size_t i = 0; g_str_has_prefix(name, "problem.") && i < G_N_ELEMENTS(forms); i++)
        if (path_has_extension(name, forms[i]))
            return (int)i + (g_str_has_prefix(name, "problem.en.") || strchr(name, '.') == strrchr(name, '.') ? 10 : 1);
    return 0;
}

static bool add_statement(const struct conversion *conversion, const char *title, struct error *error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *place = (const char *const[]){"problem.pdf", "problem.html", "problem.txt", "statement",
                                                          "problem_statement", NULL};
         *place; place++)
        if (!package_find_files(conversion->package, *place, files, error))
            return false;
    const char *best = "";
    for (guint i = 0; i < files->len; i++)
        if (statement_merit(files->pdata[i]) > statement_merit(best))
            best = files->pdata[i];
    g_autofree char *name = g_strconcat("statement.", *best ? path_extension(best) : "txt", NULL);
    ini_append(conversion->ini, "statement", name);
    if (*best)
        return package_copy(conversion->package, best, conversion->folder, name, error);
    progress_note(conversion->progress, "the package has no statement, so entrants get only its title");
    g_autofree char *path = g_build_filename(conversion->folder, name, NULL);
    return file_write(path, title, strlen(title), error);
}

static bool add_task(const struct conversion *conversion, struct error *error)
{
    g_autofree char *plain = plain_name(g_strndup(conversion->package->name, 50));
    g_autofree char *name =
        g_strconcat(g_ascii_isalnum(*plain) && g_ascii_strcasecmp(plain, "shifting") ? "" : "task-", plain, NULL);
    json_t *names = json_object_get(conversion->problem, "name");
    const char *given =
        json_string_value(names)
            ?: yaml_text(names, "en", json_string_value(json_object_iter_value(json_object_iter(names))));
    g_autofree char *title = g_strstrip(g_strdelimit(g_strdup(given ?: ""), "\r\n", ' '));
    g_string_append(conversion->ini, "# Made from a Kattis problem package.\n[task]\nbinary_input = yes\n");
    ini_append(conversion->ini, "name", name);
    ini_append(conversion->ini, "title", *title ? title : name);
    if (conversion->scoring)
        ini_append(conversion->ini, "better", "more");
    return add_statement(conversion, *title ? title : name, error);
}

/* A `run` script is the program, unless it needs a `build`, which is not run. */
static int main_merit(const char *path, bool has_build)
{
    const char *name = path_name(path);
    if (g_str_equal(name, "run") && !has_build)
        return 5;
    if (path_has_extension(name, COMPILED))
        return 4;
    if (g_str_equal(name, "main.py") || g_str_equal(name, "__main__.py"))
        return 3;
    return g_str_equal(name, "run") ? 2 : path_has_extension(name, "py");
}

static const char *find_main(const GPtrArray *files, const char *folder, struct error *error)
{
    const char *best = "";
    bool tied = false, has_build = false;
    for (guint i = 0; i < files->len; i++)
        has_build |= g_str_equal(path_name(files->pdata[i]), "build");
    for (guint i = 0; i < files->len; i++) {
        const int gain = main_merit(files->pdata[i], has_build) - main_merit(best, has_build);
        tied = gain == 0 || (tied && gain < 0);
        best = gain > 0 ? files->pdata[i] : best;
    }
    if (*best && (!tied || path_has_extension(best, COMPILED)))
        return best;
    error_refuse(error, "%s must hold C, C++ or Pascal sources, one Python file or a main.py, or a script named run",
                 folder);
    return NULL;
}

static bool check_one_validator(const struct conversion *conversion, struct error *error)
{
    g_autoptr(GPtrArray) validators = package_list(conversion->package, "output_validators", error);
    int programs = 0;
    for (guint i = 0; validators && i < validators->len; i++)
        programs +=
            package_has_folder(conversion->package, validators->pdata[i]) || main_merit(validators->pdata[i], false);
    return validators &&
           (programs < 2 || error_refuse(error, "it has several output validators, but shiftjudge runs one"));
}

static bool add_validator(const struct conversion *conversion, struct error *error)
{
    struct package *package = conversion->package;
    const char *folder = package_has(package, "output_validator") ? "output_validator" : "output_validators";
    const bool is_asked_for = yaml_has_word(conversion->problem, "validation", "custom");
    if (conversion->legacy && !is_asked_for && package_has(package, folder))
        progress_note(conversion->progress,
                      "%s is not used, and tokens are compared: problem.yaml has neither 'validation: custom' nor a "
                      "current problem_format_version",
                      folder);
    if (conversion->legacy ? !is_asked_for : !package_has(package, folder))
        return true;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    const char *main_file = check_one_validator(conversion, error) && package_find_files(package, folder, files, error)
                                ? find_main(files, folder, error)
                                : NULL;
    if (!main_file)
        return false;
    g_autofree char *first = g_shell_quote(main_file);
    g_autoptr(GString) line = g_string_new(first);
    for (guint i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autofree char *quoted = g_shell_quote(file);
        if (!path_is_tidy(file))
            return error_refuse(error, "%s is not a plain name", file);
        if (g_str_equal(path_name(file), "build"))
            progress_note(conversion->progress, "%s is not run; the validator is made from %s", file, main_file);
        if (file != main_file)
            g_string_append_printf(line, " %s", quoted);
        if (!package_copy(package, file, conversion->folder, file, error))
            return false;
    }
    g_string_append(conversion->ini, "\n[programs]\n");
    ini_append(conversion->ini, "checker", line->str);
    return true;
}

static void add_limit(const struct conversion *conversion, const char *key, const char *number, const char *unit)
{
    g_autofree char *value = number && *number ? g_strdelimit(g_strconcat(number, unit, NULL), "\r\n", ' ') : NULL;
    if (value)
        ini_append(conversion->ini, key, value);
}

/* The legacy format has no time limit, so judges keep it in files of their own. */
static bool add_limits(const struct conversion *conversion, struct error *error)
{
    const json_t *limits = json_object_get(conversion->problem, "limits");
    g_autofree char *plain = package_text(conversion->package, ".timelimit", error);
    g_autofree char *domjudge = plain ? package_text(conversion->package, "domjudge-problem.ini", error) : NULL;
    if (!domjudge)
        return false;
    g_auto(GStrv) parts = g_regex_split_simple("(?m)^\\s*timelimit\\s*=\\s*[\"']?([0-9.]+)", domjudge, 0, 0);
    const char *apart = *g_strstrip(plain) ? plain : parts[0] ? parts[1] : NULL;
    const char *time = yaml_is_set(limits, "time_limit") ? yaml_text(limits, "time_limit", apart) : apart;
    const char *times = conversion->legacy
                            ? yaml_text(limits, "time_multiplier", "5")
                            : yaml_text(json_object_get(limits, "time_multipliers"), "ac_to_time_limit", "2");
    if (!time)
        progress_note(
            conversion->progress,
            "the package's time limit is %s times the slowest run of its submissions/accepted, rounded up to a "
            "multiple of %s s; run those, and set 'time' in contest.ini",
            times, yaml_text(limits, "time_resolution", "1"));
    g_string_append(conversion->ini, "\n[limits]\nstrict_exit = yes\n");
    add_limit(conversion, "time", time, "s");
    add_limit(conversion, "memory", yaml_text(limits, "memory", NULL), "MiB");
    add_limit(conversion, "output", yaml_text(limits, "output", NULL), "MiB");
    return true;
}

static bool convert(struct package *package, const char *folder, struct progress *progress, struct error *error)
{
    g_autoptr(json_t) problem = package_yaml(package, "problem.yaml", error);
    g_autoptr(GString) ini = g_string_new(NULL);
    const struct conversion conversion = {
        .package = package,
        .problem = problem,
        .legacy = g_str_has_prefix(yaml_text(problem, "problem_format_version", "legacy"), "legacy"),
        .scoring = yaml_has_word(problem, "type", "scoring"),
        .folder = folder,
        .ini = ini,
        .progress = progress};
    if (!problem || !check_kind(&conversion, error))
        return false;
    tell_problem_differences(&conversion);
    if (!add_task(&conversion, error) || !add_validator(&conversion, error) || !add_limits(&conversion, error))
        return false;
    g_string_append_printf(ini, "\n[entries]\nrequires = sources\nfields = name email\n\n[scoring]\nformula = %s\n",
                           conversion.scoring ? "sum" : "100");
    g_autofree char *path = g_build_filename(folder, "task.ini", NULL);
    return convert_data(&conversion, error) && file_write(path, ini->str, ini->len, error);
}

bool kattis_convert(const char *source, const char *folder, struct progress *progress, struct error *error)
{
    scoped(package) struct package package = {0};
    return (package_open(&package, source, error) && convert(&package, folder, progress, error)) ||
           error_wrap(error, "cannot take the package %s", source);
}
