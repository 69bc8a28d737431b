#include "judge/run/runner_verdict.h"

#include "base/units.h"
#include "judge/inspect/inspect.h"
#include "judge/inspect/pe.h"
#include "judge/machine/machine.h"
#include "judge/runtime/symptom.h"

#include <inttypes.h>

/* A run is disturbed when it loses more than these together. That is well within what scoring/noise.h allows for. */
enum {
    TOLERATED_MS = 30,
    TOLERATED_PERCENT = 5 /* of its wall time */
};

__attribute__((format(printf, 3, 4))) static bool rule(struct run_result *result, enum verdict verdict,
                                                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments); /* first, since it may quote the old one */
    va_end(arguments);
    g_free(result->message);
    result->message = message;
    result->verdict = verdict;
    if (verdict != VERDICT_SOLVED) {
        result->objective = 0;
        g_clear_pointer(&result->objective_text, g_free);
    }
    return true;
}

static const char *output_name(const struct task *task)
{
    return task->output_name ?: "standard output";
}

static bool check_output(const struct evidence *evidence, struct run_result *result, struct error *error)
{
    const struct task *task = evidence->task;
    const struct run_request *request = evidence->request;
    const struct output *output = evidence->output;
    if (output->instead)
        return rule(result, VERDICT_NO_OUTPUT, "%s is %s, not a file", output_name(task), output->instead);
    if (output->fd < 0)
        return rule(result, VERDICT_NO_OUTPUT, "the program wrote no %s", output_name(task));
    const struct attempt attempt = {request->input_path, request->answer_path, output->fd,
                                    .strict_format = request->limits.strict_format};
    return task->check(task, &attempt, result, error);
}

static bool rule_on_time(const struct evidence *evidence, struct run_result *result, struct error *error)
{
    const struct supervisor_report *report = &evidence->sandboxed->report;
    const struct limits *limits = &evidence->request->limits;
    result->verdict = VERDICT_TIME_LIMIT;
    result->near_miss = !report->stopped && report->ending != ENDING_CPU_TIME;
    if (!report->stopped)
        return rule(result, VERDICT_TIME_LIMIT, "the program used %" PRId64 " ms of CPU time, and the limit is %s",
                    result->cpu_ms, duration_format(limits->cpu_ms).text);
    if (!check_output(evidence, result, error))
        return false;
    g_autofree char *hint = result->verdict == VERDICT_SOLVED
                                ? g_strdup_printf("; %s already holds a right answer, so the program may be waiting "
                                                  "for a key",
                                                  output_name(evidence->task))
                                : g_strdup("");
    if (result->cpu_ms > limits->cpu_ms)
        return rule(result, VERDICT_TIME_LIMIT, "the program was still running after the limit of %s of CPU time%s",
                    duration_format(limits->cpu_ms).text, hint);
    return rule(result, VERDICT_TIME_LIMIT,
                "the program was still there after the limit of %s of wall time, having used %" PRId64
                " ms of CPU time: it was asleep or blocked%s",
                duration_format(limits->wall_ms).text, result->cpu_ms, hint);
}

/* False if the run kept within these limits. */
static bool rule_on_space(const struct evidence *evidence, struct run_result *result)
{
    const struct limits *limits = &evidence->request->limits;
    const enum ending ending = evidence->sandboxed->report.ending;
    if (ending == ENDING_MEMORY)
        return rule(result, VERDICT_MEMORY_LIMIT, "the program used more than the limit of %s of memory",
                    size_format(limits->memory_bytes).text);
    if (ending == ENDING_FILE_COUNT)
        return rule(result, VERDICT_OUTPUT_LIMIT, "the program made more than the limit of %s files",
                    count_format(limits->files).text);
    if (ending == ENDING_FILE_BYTES || ending == ENDING_CONSOLE || evidence->output->bytes > limits->output_bytes)
        return rule(result, VERDICT_OUTPUT_LIMIT, "the program wrote more than the limit of %s to %s",
                    size_format(limits->output_bytes).text, ending == ENDING_CONSOLE ? "the console" : "files");
    return false;
}

/* Linux says nothing of a program that it cannot load for its size, and ends it as for a bad pointer. */
static bool was_too_large_to_load(const struct evidence *evidence, const struct symptom *symptom)
{
    const struct span image = span_of(evidence->image);
    struct pe pe;
    if (pe_parse(image, &pe))
        return symptom->never_started && pe.image_bytes > (uint64_t)evidence->request->limits.memory_bytes;
    return elf_largest_segment_bytes(image) > (uint64_t)machine_memory_bytes();
}

/* A request that is refused outright uses no memory, so the measured peak does not show it. */
static bool was_refused_memory(const struct evidence *evidence, const struct symptom *symptom)
{
    return symptom->out_of_memory || evidence->sandboxed->report.asked_too_much ||
           was_too_large_to_load(evidence, symptom);
}

/* Intake rejects what it can see will not run, but the jury may admit it, and this may be another machine. */
static bool rule_on_crash(const struct evidence *evidence, const struct symptom *symptom, struct run_result *result,
                          struct error *error)
{
    const struct program *program = &evidence->request->program;
    scoped(inspection) struct inspection inspection = {0};
    if (!evidence->command->run && !program_inspect(program->folder, program->path, &inspection, error))
        return false;
    /* The message may be published, and the program's path often holds a name or an address. */
    if (inspection.obstacle != OBSTACLE_NONE) {
        json_object_set_new(inspection.message, "path", json_string("the program"));
        g_autofree char *text = message_text(ENGLISH, inspection.message);
        return rule(result, VERDICT_CRASHED, "%s", text);
    }
    if (evidence->output->fd < 0)
        return rule(result, VERDICT_CRASHED, "the program %s, and wrote no %s", symptom->text,
                    output_name(evidence->task));
    return rule(result, VERDICT_CRASHED, "the program %s, leaving %s empty", symptom->text,
                output_name(evidence->task));
}

/* The program ended badly, within its limits, and the result holds the verdict on its output. */
static bool weigh_symptom(const struct evidence *evidence, const struct symptom *symptom, struct run_result *result,
                          struct error *error)
{
    const bool solved = result->verdict == VERDICT_SOLVED;
    if (solved && evidence->request->limits.strict_exit)
        return rule(result, VERDICT_CRASHED, "the answer is right, but the program %s", symptom->text);
    /* Such a limit is common and seldom matters, so it is a fault only when it may be the cause. */
    if (!solved && evidence->sandboxed->report.short_of_stack)
        return error_set(error,
                         "the program %s, perhaps because the judge was started with a small stack; "
                         "raise the hard limit of 'ulimit -s'",
                         symptom->text);
    if (!solved && evidence->output->bytes == 0 && !evidence->output->instead)
        return rule_on_crash(evidence, symptom, result, error);
    const bool has_message = result->message && *result->message;
    return rule(result, result->verdict, "%s%sthe program %s", has_message ? result->message : "",
                has_message ? "; " : "", symptom->text);
}

bool runner_verdict(const struct evidence *evidence, struct run_result *result, struct error *error)
{
    const struct supervisor_report *report = &evidence->sandboxed->report;
    result->cpu_ms = MAX(report->cpu_us / 1000 - result->allowance_ms, 0);
    result->wall_ms = report->wall_us / 1000;
    result->disturbance_ms = report->disturbance_us / 1000;
    result->disturbed =
        result->disturbance_ms > TOLERATED_MS + result->wall_ms * TOLERATED_PERCENT / 100 && !cores_ignore_load();
    result->memory_kib = report->memory_bytes / 1024;
    result->exit_status = report->exit_status;
    result->console = report->console_bytes > 0 ? sandbox_result_console(evidence->sandboxed) : NULL;

    if (rule_on_space(evidence, result))
        return true;
    if (report->ending > ENDING_SIGNAL || result->cpu_ms > evidence->request->limits.cpu_ms)
        return rule_on_time(evidence, result, error);
    if (!check_output(evidence, result, error))
        return false;
    struct symptom symptom;
    const bool ended_badly = symptom_find(report, result->console ?: "", &symptom);
    const char *last_words = evidence->command->out_of_memory;
    symptom.out_of_memory |= last_words && result->console && strstr(result->console, last_words);
    /* One that catches the refusal ends well, but with nothing to show. */
    const bool gave_up = result->verdict != VERDICT_SOLVED && (ended_badly || evidence->output->bytes == 0);
    if (gave_up && was_refused_memory(evidence, &symptom))
        return rule(result, VERDICT_MEMORY_LIMIT, "the program ran out of memory; the limit is %s",
                    size_format(evidence->request->limits.memory_bytes).text);
    return !ended_badly || weigh_symptom(evidence, &symptom, result, error);
}
