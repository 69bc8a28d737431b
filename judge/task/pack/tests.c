/* A pack as a source of tests. Each input is put to the checker, with the reference solution's output if there is
 * one, so that a bad test or a bad checker shows before any entry is judged. */
#include "base/files.h"
#include "base/scratch.h"
#include "base/settings.h"
#include "judge/task/made_test.h"
#include "judge/task/pack/fixed.h"
#include "judge/task/pack/methods.h"
#include "judge/task/pack/plan.h"
#include "judge/task/pack/programs.h"

#include <string.h>

bool pack_plan(const struct task *task, const struct settings *settings, const char *settings_path, GPtrArray *orders,
               struct error *error)
{
    const GArray *lines = settings->plan;
    for (guint i = 0; i < lines->len; i++) {
        const struct setting_line *line = &g_array_index(lines, struct setting_line, i);
        if (!pack_plan_line(line->text, TEST_SECRET, orders, error))
            return error_wrap(error, "%s:%d", settings_path, line->line);
    }
    return pack_plan_own(pack_of(task), lines->len == 0, orders, error);
}

static bool write_bytes(const char *path, GBytes *bytes, struct error *error)
{
    return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

/* The file is both the answer and the output that is judged. */
static bool check_answer(const struct task *task, const char *input_path, const char *answer_path,
                         struct run_result *result, struct error *error)
{
    scoped_fd int output = file_open(answer_path, error);
    return output >= 0 &&
           task->check(task, &(struct attempt){input_path, answer_path, .output_fd = output}, result, error);
}

static bool solve(const struct task *task, const char *input_path, const char *answer_path, struct made_test *made,
                  struct error *error)
{
    scoped(run_result) struct run_result result = {0};
    made->solution = pack_solve(pack_of(task), input_path, error);
    if (!made->solution || !write_bytes(answer_path, made->solution, error) ||
        !check_answer(task, input_path, answer_path, &result, error))
        return false;
    made->reference = result.objective;
    made->reference_text = g_steal_pointer(&result.objective_text);
    return result.verdict == VERDICT_SOLVED ||
           error_set(error, "the checker rejects the output of the pack's own solution: %s%s%.1000s", result.message,
                     result.console ? "\n" : "", result.console ? g_strchomp(result.console) : "");
}

/* Some checkers keep other facts in the answer than a right output. Such a test has no reference. */
static bool take_answer(const struct task *task, const char *input_path, const char *answer_path,
                        struct made_test *made, struct error *error)
{
    scoped(run_result) struct run_result result = {0};
    if (!write_bytes(answer_path, made->solution, error) ||
        !check_answer(task, input_path, answer_path, &result, error))
        return false;
    made->reference = result.verdict == VERDICT_SOLVED ? result.objective : -1;
    made->reference_text = g_steal_pointer(&result.objective_text);
    return true;
}

static GBytes *read_fixed(const struct pack *pack, const json_t *test, const char *key, struct error *error)
{
    g_autofree char *path = g_build_filename(pack->folder, json_string_value(json_object_get(test, key)), NULL);
    return fixed_file_read(pack, path, error);
}

/* The pack's own answer for the input takes the place of any other. */
static bool find_answer(const struct pack *pack, struct made_test *made, struct error *error)
{
    const struct hash input = made_test_hash(made);
    const json_t *test = fixed_test(pack, &input);
    if (!json_object_get(test, "answer"))
        return true;
    g_clear_pointer(&made->solution, g_bytes_unref);
    made->solution = read_fixed(pack, test, "answer", error);
    made->answer_given = true;
    return made->solution != NULL;
}

bool pack_prove(const struct task *task, struct made_test *made, struct error *error)
{
    scoped(scratch) struct scratch *scratch = scratch_make(error);
    if (!scratch)
        return false;
    g_autofree char *input_path = g_build_filename(scratch->path, "input", NULL);
    g_autofree char *answer_path = g_build_filename(scratch->path, "answer", NULL);
    scoped(run_result) struct run_result ignored = {0};
    made->lower_bound = made->reference = -1;
    if (!find_answer(pack_of(task), made, error))
        return false;
    if (g_bytes_get_size(made->input) == 0 && !made->answer_given)
        return error_set(error, "the input is empty");
    if (!write_bytes(input_path, made->input, error))
        return false;
    if (made->answer_given)
        return take_answer(task, input_path, answer_path, made, error);
    if (pack_of(task)->programs[PACK_SOLUTION])
        return solve(task, input_path, answer_path, made, error);
    if (!pack_of(task)->programs[PACK_CHECKER])
        return error_refuse(error, "the pack has no checker, so the test needs its answer, in a .ans file beside it");
    return file_write(answer_path, "", 0, error) && check_answer(task, input_path, answer_path, &ignored, error);
}

bool pack_make(const struct task *task, const char *recipe, const char *seed, struct made_test *made,
               struct error *error)
{
    const struct pack *pack = pack_of(task);
    const bool is_fixed = g_str_has_prefix(recipe, FIXED_RECIPE);
    const struct hash input = hash_parse(is_fixed ? recipe + strlen(FIXED_RECIPE) : "");
    const json_t *test = fixed_test(pack, &input);
    if (is_fixed && !test)
        return error_set(error, "the pack has no such fixed test any more");
    made->input = is_fixed ? read_fixed(pack, test, "input", error) : pack_generate(pack, seed, recipe, error);
    return made->input && pack_prove(task, made, error);
}

bool pack_adopt(const struct task *task, const char *path, struct made_test *made, struct error *error)
{
    g_autofree char *answer = fixed_file_beside(path, "ans");
    made->answer_given = answer != NULL;
    made->input = fixed_file_read(pack_of(task), path, error);
    made->solution = made->input && answer ? fixed_file_read(pack_of(task), answer, error) : NULL;
    if (!made->input || (answer && !made->solution))
        return false;
    return pack_prove(task, made, error) || error_wrap(error, "%s", path);
}
