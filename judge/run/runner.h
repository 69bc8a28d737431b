/* A run as a function: (program, input, limits) gives (verdict, objective, times, output).
 * It touches no database, so local workers, `try` and Slurm tasks share it. */
#pragma once

#include "base/program_kind.h"
#include "base/progress.h"
#include "judge/machine/cores.h"
#include "judge/task/task.h"

struct program {
    const char *folder; /* the entry's unpacked files, which may be readable by the judge's user alone */
    const char *path;   /* relative to that folder */
    enum program_kind kind;
    const char *command; /* see judge/runtime/command.h; NULL to start it as any of its kind */
};

struct run_request {
    struct program program;
    const char *input_path;
    const char *answer_path; /* the test's own solution, for the checker; may be NULL */
    struct limits limits;
    enum core_use core_use;
    /* Optional. Is shown the output of a program that ended well, before the check; runner_run then gives that one. */
    void (*preview)(void *context, int output_fd);
    void *context;
};

struct runner;

struct runner *runner_new(const struct task *task, struct error *error);
void runner_free(struct runner *runner);
SCOPED_POINTER(runner, runner_free)

/* Keeps a folder (the contest's) from programs even if it lies among the system's folders, which they see.
 * Call it before any run. */
void runner_hide(struct runner *runner, const char *folder);

/* Gets a runtime ready (Wine's prefix, the start-up allowance), or says what is missing and how to mend it.
 * Call it for each kind, from one thread, before running programs of that kind. */
bool runner_prepare(struct runner *runner, enum program_kind kind, struct progress *progress, struct error *error);

/* The same for a program that may have a command of its own, such as an interpreter. */
bool runner_prepare_program(struct runner *runner, const struct program *program, struct progress *progress,
                            struct error *error);

/* One attempt. `*output_fd` receives the output file, positioned at its start, or -1 if there was none.
 * False means a fault of the judge's own. May be called from several threads at once. */
bool runner_run(const struct runner *runner, const struct run_request *request, struct run_result *result,
                int *output_fd, struct error *error);

/* How many runs fit this machine's cores and memory at once. At least 1. */
int runner_default_jobs(const struct limits *limits);
