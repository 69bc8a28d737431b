#include "judge/run/slurm/task.h"

#include "base/files.h"
#include "base/json.h"
#include "base/objective.h"

#include <inttypes.h>
#include <string.h>

/* Jansson's "I" stands for json_int_t, which has the size of int64_t. */
G_STATIC_ASSERT(sizeof(json_int_t) == sizeof(int64_t));

#define LIMITS_FORM "[IIIIIIbb]"
#define TEST_FORM "{sI ss ss ss}"
#define TASK_FORM "{sI s" LIMITS_FORM " s" TEST_FORM " so}"
#define DUE_RUN_FORM "{sI ss ss ss ss sI}"
#define RUN_FORM(objective) "{ss s" objective " sI sI sI sI si ss ss ss ss sI}"

static bool save(const char *path, const json_t *value, struct error *error)
{
    g_autofree char *text = value ? json_dumps(value, JSON_COMPACT) : NULL;
    return text ? file_replace(path, text, strlen(text), error) : error_set(error, "cannot encode %s", path);
}

static json_t *load(const char *path, struct error *error)
{
    json_error_t cause;
    json_t *value = json_load_file(path, 0, &cause);
    if (!value)
        error_set(error, "cannot read %s: %s", path, cause.text);
    return value;
}

static char *slurm_task_path(const char *folder, int index)
{
    return g_strdup_printf("%s/task-%d.json", folder, index);
}

bool slurm_task_write(const char *folder, int index, const struct limits *limits, const struct due_run *due_runs,
                      size_t count, struct error *error)
{
    json_t *list = json_array();
    for (const struct due_run *due_run = due_runs; due_run < due_runs + count; due_run++) {
        json_t *value =
            json_pack(DUE_RUN_FORM, "entry", due_run->entry->number, "id", due_run->entry->id, "bundle",
                      due_run->entry->run_hash.hex, "program", due_run->entry->program_path, "kind",
                      program_kind_name(due_run->entry->program_kind), "attempts", due_run->attempts_before);
        json_object_set_new(value, "command", json_text(due_run->entry->run_command));
        json_array_append_new(list, value);
    }
    const struct test *test = due_runs->test;
    g_autoptr(json_t) slurm_task = json_pack(
        TASK_FORM, "limits_id", due_runs->limits_id, "limits", limits->cpu_ms, limits->wall_ms, limits->memory_bytes,
        limits->output_bytes, limits->threads, limits->files, limits->strict_exit, limits->strict_format, "test", "id",
        test->id, "name", test->name, "input", test->input_hash.hex, "answer", test->solution_hash.hex, "runs", list);
    g_autofree char *path = slurm_task_path(folder, index);
    return save(path, slurm_task, error);
}

static bool read_due_run(json_t *value, int64_t limits_id, struct slurm_task *slurm_task)
{
    struct entry *entry = g_new0(struct entry, 1);
    g_ptr_array_add(slurm_task->entries, entry);
    struct due_run due_run = {entry, slurm_task->test, .limits_id = limits_id};
    const char *id, *bundle, *program, *kind;
    if (json_unpack(value, DUE_RUN_FORM, "entry", &entry->number, "id", &id, "bundle", &bundle, "program", &program,
                    "kind", &kind, "attempts", &due_run.attempts_before) != 0)
        return false;
    entry->id = g_strdup(id);
    entry->run_hash = hash_parse(bundle);
    entry->run_command = g_strdup(json_string_value(json_object_get(value, "command")));
    entry->program_path = g_strdup(program);
    g_array_append_val(slurm_task->due_runs, due_run);
    return program_kind_parse(kind, &entry->program_kind);
}

static bool read_task(json_t *value, struct slurm_task *slurm_task)
{
    struct limits *limits = &slurm_task->limits;
    int64_t limits_id;
    int strict_exit, strict_format;
    const char *name, *input, *answer;
    json_t *list;
    if (json_unpack(value, TASK_FORM, "limits_id", &limits_id, "limits", &limits->cpu_ms, &limits->wall_ms,
                    &limits->memory_bytes, &limits->output_bytes, &limits->threads, &limits->files, &strict_exit,
                    &strict_format, "test", "id", &slurm_task->test->id, "name", &name, "input", &input, "answer",
                    &answer, "runs", &list) != 0)
        return false;
    limits->strict_exit = strict_exit;
    limits->strict_format = strict_format;
    slurm_task->test->name = g_strdup(name);
    slurm_task->test->input_hash = hash_parse(input);
    slurm_task->test->solution_hash = hash_parse(answer);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!read_due_run(json_array_get(list, i), limits_id, slurm_task))
            return false;
    return true;
}

bool slurm_task_read(const char *folder, int index, struct slurm_task *slurm_task, struct error *error)
{
    *slurm_task = (struct slurm_task){.test = g_new0(struct test, 1),
                                      .entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free),
                                      .due_runs = g_array_new(false, false, sizeof(struct due_run))};
    g_autofree char *path = slurm_task_path(folder, index);
    g_autoptr(json_t) value = load(path, error);
    return value && (read_task(value, slurm_task) || error_set(error, "%s is not a list of runs", path));
}

void slurm_task_clear(struct slurm_task *slurm_task)
{
    g_clear_pointer(&slurm_task->due_runs, g_array_unref);
    g_clear_pointer(&slurm_task->entries, g_ptr_array_unref);
    g_clear_pointer(&slurm_task->test, test_free);
}

char *result_name(const struct due_run *due_run)
{
    g_autofree char *program =
        g_strconcat(due_run->entry->run_hash.hex, due_run->entry->program_path, due_run->entry->run_command, NULL);
    return g_strdup_printf("%" PRId64 "-%" PRId64 "-%" PRId64 "-%" PRId64 "-%.16s.json", due_run->limits_id,
                           due_run->test->id, due_run->entry->number, due_run->attempts_before,
                           hash_bytes(program, strlen(program)).hex);
}

static char *result_path(const char *folder, const struct due_run *due_run)
{
    g_autofree char *name = result_name(due_run);
    return g_build_filename(folder, "results", name, NULL);
}

bool result_exists(const char *folder, const struct due_run *due_run)
{
    g_autofree char *path = result_path(folder, due_run);
    return path_exists(path);
}

bool result_remove(const char *folder, const struct due_run *due_run, struct error *error)
{
    g_autofree char *path = result_path(folder, due_run);
    return tree_remove(path, error);
}

bool result_write(const char *folder, const struct due_run *due_run, const GArray *attempts, struct error *error)
{
    g_autoptr(json_t) list = json_array();
    for (guint i = 0; i < attempts->len; i++) {
        const struct run *run = &g_array_index(attempts, struct run, i);
        const struct run_result *result = &run->result;
        g_autofree char *message = g_utf8_make_valid(result->message ?: "", -1);
        json_t *value =
            json_pack(RUN_FORM("o"), "verdict", verdict_name(result->verdict), "objective",
                      json_objective_if(true, result->objective), "cpu_ms", result->cpu_ms, "allowance_ms",
                      result->allowance_ms, "wall_ms", result->wall_ms, "memory_kib", result->memory_kib, "exit_status",
                      result->exit_status, "message", message, "console", result->console ?: "", "output",
                      run->output_hash.hex, "node", run->node, "ended_at", run->ended_at);
        if (json_array_append_new(list, value) != 0 ||
            json_object_update_new(value,
                                   json_pack("{ss sI sb sb ss*}", "checker", run->checker_digest.hex, "disturbance_ms",
                                             result->disturbance_ms, "disturbed", result->disturbed, "counts",
                                             run->counts, "objective_text", result->objective_text)) != 0)
            return error_set(error, "cannot encode the run of %s on %s", due_run->entry->id, due_run->test->name);
    }
    g_autofree char *path = result_path(folder, due_run);
    return save(path, list, error);
}

static bool read_run(json_t *value, struct run *run)
{
    struct run_result *result = &run->result;
    const char *verdict, *message, *console, *output, *node;
    if (json_unpack(value, RUN_FORM("F"), "verdict", &verdict, "objective", &result->objective, "cpu_ms",
                    &result->cpu_ms, "allowance_ms", &result->allowance_ms, "wall_ms", &result->wall_ms, "memory_kib",
                    &result->memory_kib, "exit_status", &result->exit_status, "message", &message, "console", &console,
                    "output", &output, "node", &node, "ended_at", &run->ended_at) != 0)
        return false;
    result->message = g_strdup(message);
    result->console = g_strdup(console);
    run->output_hash = hash_parse(output);
    /* A node that an earlier release set going gives none of these five. */
    result->objective_text = g_strdup(json_string_value(json_object_get(value, "objective_text")));
    run->checker_digest = hash_parse(json_string_value(json_object_get(value, "checker")));
    result->disturbance_ms = json_integer_value(json_object_get(value, "disturbance_ms"));
    result->disturbed = json_is_true(json_object_get(value, "disturbed"));
    run->counts = json_is_true(json_object_get(value, "counts"));
    run->node = g_strdup(node);
    return verdict_parse(verdict, &result->verdict);
}

GArray *result_read(const char *folder, const struct due_run *due_run, struct error *error)
{
    g_autofree char *path = result_path(folder, due_run);
    g_autoptr(json_t) list = load(path, error);
    if (!list)
        return NULL;
    g_autoptr(GArray) attempts = g_array_set_size(runs_new(), json_array_size(list));
    bool whole = attempts->len > 0;
    for (guint i = 0; whole && i < attempts->len; i++)
        whole = read_run(json_array_get(list, i), &g_array_index(attempts, struct run, i));
    if (whole)
        return g_steal_pointer(&attempts);
    error_set(error, "%s is not a run's result", path);
    return NULL;
}
