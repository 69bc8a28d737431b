#include "judge/sandbox/tool_job.h"

#include "base/files.h"
#include "judge/sandbox/filter.h"

#define TOOL_VIEW                                                                                                      \
    "/usr/bin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share /usr/*-w64-mingw32 "                 \
    "/etc/alternatives /etc/fpc*.cfg /etc/java-* /etc/mono"

struct bounds tool_job_bounds(const struct tool_request *request)
{
    const struct limits *limits = &request->limits;
    const int64_t cpu_ms = limits->cpu_ms ?: 60000;
    return (struct bounds){
        .cpu_ms = cpu_ms,
        .wall_ms = limits->wall_ms ?: 3 * cpu_ms,
        .memory_bytes = limits->memory_bytes ?: INT64_C(2) << 30,
        .output_bytes = limits->output_bytes ?: 512 << 20,
        .files = limits->files ?: 10000,
        .tasks = limits->threads ?: 256,
        .stack_bytes = 64 << 20,
    };
}

static bool add_input(struct cargo *cargo, const struct tool_input *input, struct error *error)
{
    g_autofree char *name = g_build_filename(TOOL_INPUTS, input->name, NULL);
    if (!path_is_folder(input->path)) {
        cargo_add_file(cargo, name, input->path);
        return true;
    }
    cargo_add(cargo, ITEM_FOLDER, "%s", name);
    g_autoptr(GPtrArray) files = folder_list_files(input->path, error);
    for (guint i = 0; files && i < files->len; i++) {
        g_autofree char *inside = g_build_filename(name, files->pdata[i], NULL);
        g_autofree char *outside = g_build_filename(input->path, files->pdata[i], NULL);
        cargo_add_file(cargo, inside, outside);
    }
    return files != NULL;
}

static void add_command(struct cargo *cargo, const struct tool_request *request)
{
    cargo_add(cargo, ITEM_FOLDER, TOOL_FOLDER);
    cargo_add(cargo, ITEM_RESULTS_IN, TOOL_FOLDER);
    cargo_add(cargo, ITEM_START_IN, "%s", request->start_in ?: TOOL_FOLDER);
    if (request->keep_stdout)
        cargo_add(cargo, ITEM_KEEP_STDOUT, "standard output");
    cargo_add(cargo, ITEM_ARGUMENT, "%s%s", strchr(request->argv[0], '/') ? "" : "/usr/bin/", request->argv[0]);
    cargo_add_all(cargo, ITEM_ARGUMENT, request->argv + 1);
    cargo_add_all(cargo, ITEM_ENVIRONMENT, request->environment);
    cargo_add_all(cargo, ITEM_ENVIRONMENT,
                  (const char *[]){"PATH=/usr/bin", "HOME=/tmp", "LANG=C.UTF-8", "MONO_DISABLE_SHARED_AREA=1", NULL});
}

struct outcome *tool_job_run(const struct tool_request *request, struct error *error)
{
    scoped(sandbox) struct sandbox *sandbox = sandbox_new(error);
    g_autoptr(GBytes) filter = sandbox ? filter_compile(FILTER_TOOL, true, error) : NULL;
    if (!filter)
        return NULL;
    sandbox_hide(sandbox, request->hidden_folder);

    scoped(cargo) struct cargo *cargo = cargo_new();
    for (const struct tool_input *input = request->inputs; input && input->path; input++)
        if (!add_input(cargo, input, error))
            return NULL;
    add_command(cargo, request);
    cargo_add_bytes(cargo, ITEM_FILTER, "filter", filter);

    g_autoptr(GPtrArray) view = sandbox_view(TOOL_VIEW);
    const struct job job = {
        .cargo = cargo, .bounds = tool_job_bounds(request), .view = view, .stdin_fd = request->stdin_fd, .cpu = -1};
    scoped(outcome) struct outcome *outcome = sandbox_run(sandbox, &job, error);
    if (outcome && outcome->report.start_errno) {
        errno = outcome->report.start_errno;
        error_errno(error, "cannot start %s in the sandbox", request->argv[0]);
        return NULL;
    }
    return g_steal_pointer(&outcome);
}
