#include "judge/run/runner.h"

#include "base/files.h"
#include "judge/inspect/dotnet_app.h"
#include "judge/machine/machine.h"
#include "judge/run/runner_files.h"
#include "judge/run/runner_verdict.h"
#include "judge/runtime/allowance.h"
#include "judge/runtime/dotnet.h"
#include "judge/runtime/launch.h"

struct runner {
    const struct task *task;
    struct sandbox *sandbox;
    GHashTable *prepared; /* by kind and command */
};

struct prepared {
    struct runtime *runtime;
    int64_t allowance_ms;
    /* Beside Mono: .NET 6 or later, or why it cannot be used. */
    struct prepared *newer;
    struct error newer_fault;
};

static void prepared_free(void *pointer)
{
    struct prepared *prepared = pointer;
    runtime_free(prepared->runtime);
    g_clear_pointer(&prepared->newer, prepared_free);
    g_free(prepared);
}

struct runner *runner_new(const struct task *task, struct error *error)
{
    struct sandbox *sandbox = sandbox_new(error);
    if (!sandbox)
        return NULL;
    task->hide(task, sandbox);
    struct runner *runner = g_new(struct runner, 1);
    *runner = (struct runner){task, sandbox, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, prepared_free)};
    return runner;
}

void runner_free(struct runner *runner)
{
    g_hash_table_unref(runner->prepared);
    sandbox_free(runner->sandbox);
    g_free(runner);
}

void runner_hide(struct runner *runner, const char *folder)
{
    sandbox_hide(runner->sandbox, folder);
}

static char *key_of(const struct program *program)
{
    return g_strjoin(" ", program_kind_name(program->kind), program->command, NULL);
}

static const struct prepared *prepared_for(const struct runner *runner, const struct program *program)
{
    g_autofree char *key = key_of(program);
    return g_hash_table_lookup(runner->prepared, key);
}

/* Takes over the runtime, which is NULL if it was not found. */
static struct prepared *prepare(const struct runner *runner, struct runtime *found, const char *command,
                                struct progress *progress, struct error *error)
{
    scoped(runtime) struct runtime *runtime = found;
    int64_t allowance_ms;
    if (!runtime || !runtime_prepare(runtime, progress, error) ||
        (command && !runtime_take_command(runtime, command, error)) ||
        !allowance_get(runner->sandbox, runtime, &allowance_ms, error))
        return NULL;
    struct prepared *prepared = g_new(struct prepared, 1);
    *prepared = (struct prepared){g_steal_pointer(&runtime), .allowance_ms = allowance_ms};
    return prepared;
}

bool runner_prepare_program(struct runner *runner, const struct program *program, struct progress *progress,
                            struct error *error)
{
    if (prepared_for(runner, program))
        return true;
    struct prepared *prepared = prepare(runner, runtime_find(program->kind, error), program->command, progress, error);
    if (!prepared)
        return false;
    if (program->kind == PROGRAM_DOTNET)
        prepared->newer = prepare(runner, dotnet_find(&prepared->newer_fault), NULL, progress, &prepared->newer_fault);
    g_hash_table_insert(runner->prepared, key_of(program), prepared);
    return true;
}

bool runner_prepare(struct runner *runner, enum program_kind kind, struct progress *progress, struct error *error)
{
    return runner_prepare_program(runner, &(struct program){.kind = kind}, progress, error);
}

/* A program runs on a little past its limit, which tells a near miss from one that is far too slow. */
static struct limits stopping_limits(struct limits limits, int64_t allowance_ms)
{
    limits.cpu_ms += limits.cpu_ms * NEAR_MISS_PERCENT / 100 + allowance_ms;
    limits.wall_ms += allowance_ms;
    return limits;
}

static struct sandbox_result *execute(const struct runner *runner, const struct prepared *prepared,
                                      const struct run_request *request, GBytes *image, bool unchanged,
                                      struct error *error)
{
    const struct runtime *runtime = prepared->runtime;
    scoped(sandbox_input) struct sandbox_input *input = sandbox_input_new();
    const bool crlf = runtime_wants_crlf(runtime) && !runner->task->binary_input;
    if (!runner_files_add(input, runner->task, request, crlf, error))
        return NULL;
    scoped(core) struct core *core = core_take(request->core_use, error);
    if (!core)
        return NULL;
    g_autofree char *path = g_build_filename(ENTRY_FOLDER, request->program.path, NULL);
    const struct limits limits = stopping_limits(request->limits, prepared->allowance_ms);
    g_autofree char *source = g_build_filename(request->program.folder, request->program.path, NULL);
    *strrchr(source, '/') = '\0';
    const struct launch launch = {runtime, input, path, image, limits, core->cpu, source, unchanged};
    return launch_run(runner->sandbox, &launch, error);
}

static bool run_once(const struct runner *runner, const struct prepared *prepared, const struct run_request *request,
                     GBytes *image, bool unchanged, struct run_result *result, int *output_fd, struct error *error)
{
    *result = (struct run_result){.allowance_ms = prepared->allowance_ms};
    scoped(sandbox_result) struct sandbox_result *sandboxed =
        execute(runner, prepared, request, image, unchanged, error);
    struct output output;
    if (!sandboxed || !runner_files_find_output(sandboxed, runner->task, &request->limits, &output, error))
        return false;

    scoped_fd int fd = output.fd;
    if (fd >= 0 && request->preview && sandboxed->report.ending == ENDING_EXIT && sandboxed->report.exit_status == 0)
        request->preview(request->context, fd);
    scoped(core) struct core *checking = core_for_work();
    if (!runner_verdict(
            &(struct evidence){runner->task, request, image, sandboxed, &output, &prepared->runtime->command}, result,
            error)) {
        run_result_clear(result);
        return false;
    }
    /* What was cut off at a limit is no evidence of anything, and as large as can be. */
    if (fd >= 0 && result->verdict != VERDICT_OUTPUT_LIMIT) {
        lseek(fd, 0, SEEK_SET);
        *output_fd = g_steal_fd(&fd);
    }
    return true;
}

static bool broke_down(const struct run_result *result)
{
    const bool was_stopped = result->exit_status == 128 + SIGKILL;
    return result->verdict == VERDICT_NO_OUTPUT ||
           (result->verdict != VERDICT_SOLVED && result->verdict != VERDICT_TIME_LIMIT && result->exit_status != 0 &&
            !was_stopped);
}

/* The judge's changes to a program help most, but one that checks itself or is short of addresses may mind them. */
static bool retry_unchanged(const struct runner *runner, const struct prepared *prepared,
                            const struct run_request *request, GBytes *image, struct run_result *result, int *output_fd,
                            struct error *error)
{
    struct run_result second;
    scoped_fd int second_fd = -1;
    scoped_fd int first_fd = g_steal_fd(output_fd);
    if (!run_once(runner, prepared, request, image, true, &second, &second_fd, error)) {
        run_result_clear(result);
        return false;
    }
    const bool is_better = second.verdict == VERDICT_SOLVED || (second.exit_status == 0 && !broke_down(&second));
    run_result_clear(is_better ? result : &second);
    if (is_better)
        *result = second;
    *output_fd = g_steal_fd(is_better ? &second_fd : &first_fd);
    return true;
}

bool runner_run(const struct runner *runner, const struct run_request *request, struct run_result *result,
                int *output_fd, struct error *error)
{
    *output_fd = -1;
    *result = (struct run_result){0};
    const struct prepared *prepared = prepared_for(runner, &request->program);
    g_assert(prepared);
    g_autofree char *path = g_build_filename(request->program.folder, request->program.path, NULL);
    g_autoptr(GBytes) image = file_read(path, SIZE_MAX, error);
    if (!image)
        return false;
    if (request->program.kind == PROGRAM_DOTNET && dotnet_app_is(span_of(image))) {
        if (!prepared->newer)
            return error_set(error, "%s", prepared->newer_fault.message);
        prepared = prepared->newer;
    }
    if (!run_once(runner, prepared, request, image, false, result, output_fd, error))
        return false;
    return !broke_down(result) || !launch_changes(prepared->runtime, image) ||
           retry_unchanged(runner, prepared, request, image, result, output_fd, error);
}

int runner_default_jobs(const struct limits *limits)
{
    /* A run's files are in memory too. */
    const int64_t fitting = machine_memory_bytes() / (limits->memory_bytes + limits->output_bytes);
    return CLAMP(fitting, 1, cores_count());
}
