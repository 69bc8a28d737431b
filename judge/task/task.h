/* All that the judge knows of the task being judged. Shifting is built in; others come from task packs. */
#pragma once

#include "base/error.h"
#include "base/run_facts.h"

/* A program's output, with what is needed to rule on it. */
struct attempt {
    const char *input_path;  /* the judge's own copy */
    const char *answer_path; /* the test's own solution; may be NULL */
    int output_fd;           /* a regular file, positioned at its start */
    bool strict_format;
};

struct task {
    const char *name;           /* "shifting" */
    const char *program_name;   /* what entrants are asked to call their program: "SHIFTING.EXE" */
    const char *input_name;     /* "SHIFTING.INP"; NULL for standard input */
    const char *output_name;    /* "SHIFTING.OUT"; NULL for standard output */
    const char *objective_name; /* "moves" */
    bool more_is_better;
    bool binary_input;       /* every program gets the input as it is, without a change of line ends */
    const char *pack_folder; /* NULL for the built-in task */
    const char *statement;   /* a pack's statement, relative to that folder; NULL for the built-in task */

    /* Sets the result's verdict (solved, unsolved or bad-move), objective and message. False means that the
     * checking itself failed. May be called from several threads at once. */
    bool (*check)(const struct task *task, const struct attempt *attempt, struct run_result *result,
                  struct error *error);
};

/* The task pack in `folder`, or Shifting when `folder` is NULL. */
struct task *task_open(const char *folder, struct error *error);

void task_free(struct task *task);
SCOPED_POINTER(task, task_free)
