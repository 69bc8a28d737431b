/* The task being judged: the one interface to all that differs by task. Shifting is built in, and others are installed
 * from task packs. Every task has every method, so no caller needs to know which it has. */
#pragma once

#include "base/error.h"
#include "base/hash.h"
#include "base/progress.h"
#include "base/run_facts.h"

#include <jansson.h>

/* Where an installed task lies in its home: a contest's folder, a kit, or the folder shared with a cluster. */
#define TASK_FOLDER "task"

struct made_test;
struct output_folder;
struct sandbox;
struct settings;
struct test;

/* A program's output, with what is needed to rule on it. */
struct attempt {
    const char *input_path;  /* the judge's own copy */
    const char *answer_path; /* the test's own solution; may be NULL */
    int output_fd;           /* a regular file, positioned at its start */
    bool strict_format;
    bool untimed; /* no timed run follows, so the checker may use instructions that slow the CPU's clock */
};

/* An output that the checker has turned down. It names no path, so that explaining it needs no room on a disk. */
struct failure {
    const char *test_name;
    GBytes *input;
    int output_fd; /* a regular file, positioned at its start */
    bool strict_format;
    bool in_colour; /* the drawing may use a terminal's colours */
};

/* What a task can add to a failed run's message. Either may be NULL. */
struct explanation {
    char *likely_slip; /* "the moves solve the board when read from last to first" */
    char *drawing;     /* lines for a terminal */
};

void explanation_clear(struct explanation *explanation);
SCOPED_VALUE(explanation, explanation_clear)

/* A test in words. Whatever the task has nothing to say about is empty. */
struct test_description {
    char facts[4][24]; /* one for each of the task's `fact_names`: "3 x 3", "4" */
    char input[64];    /* "3 × 3 in 4 colours" */
    char in_full[128]; /* "3 x 3, 4 colours, lower bound 2, solution 5" */
    char warning[64];  /* "starts solved" */
};

/* A task's parts of the kit's rules page, in the contest's language: templates that the page fills. Any may be empty.
 */
struct task_rules {
    const char *task, *spelling, *files;
    const char *tests;          /* explains the words of a plan */
    const char *statement_name; /* the value of {{statement}}: a plain name in the kit's TASK_FOLDER */
};

struct task;

/* Is shown a task's new version, built but not yet in place. False calls the update off. */
typedef bool update_hook(void *context, const struct task *new_version, struct error *error);

struct task {
    const char *name;                        /* "shifting" */
    const char *program_name;                /* what entrants are asked to call their program: "SHIFTING.EXE" */
    const char *input_name;                  /* "SHIFTING.INP"; NULL for standard input */
    const char *output_name;                 /* "SHIFTING.OUT"; NULL for standard output */
    const char *objective_name;              /* "moves" */
    const char *bound_name, *reference_name; /* as headings in a list of tests: "lower", "upper" */
    const char *const *fact_names;           /* likewise, NULL-ended: "size", "colours" */
    const char *statement_path;              /* a file for the site to carry; may be NULL */
    int64_t long_objective; /* from which two equal outputs are no chance; 0 if the objective tells nothing of length */
    bool more_is_better;
    bool binary_input;  /* every program gets the input as it is, without a change of line ends */
    bool draws;         /* `draw` gives pictures */
    bool checks_answer; /* `check` reads the test's own solution, which is otherwise not worth unpacking */

    /* Tests. These are called from one thread at a time, and `made` arrives zeroed. */

    /* Adds to `orders` (see made_test.h) the tests of the settings' plan, or of the task's own if they have none, and
     * the samples. `settings_path` is for errors. */
    bool (*plan)(const struct task *task, const struct settings *settings, const char *settings_path, GPtrArray *orders,
                 struct error *error);

    /* The same recipe and seed, which is 32 hexadecimal digits, must always give the same input. */
    bool (*make)(const struct task *task, const char *recipe, const char *seed, struct made_test *made,
                 struct error *error);

    /* A line for the shell that prints the input which `make` gives; NULL if `make` cannot work here, as in most kits.
     */
    char *(*input_command)(const struct task *task, const char *recipe, const char *seed);

    /* Takes in a file of the organiser's own, or says why it is no test. A pack takes NAME.ans beside it too. */
    bool (*adopt)(const struct task *task, const char *path, struct made_test *made, struct error *error);

    /* Makes the solution and the reference of an input that `made` already holds. An answer that was given with
     * it stays, unless the task has its own for that input. */
    bool (*solve)(const struct task *task, struct made_test *made, struct error *error);

    struct test_description (*describe)(const struct task *task, const struct test *test);

    /* Whether the file can be the input of a test with these facts. If not, `flaw` says why. */
    bool (*input_fits)(const struct task *task, const char *path, const struct test *test, struct error *flaw);

    /* Runs. */

    /* Sets the result's verdict (solved, unsolved or bad-move), objective and message. False means that the
     * checking itself failed. May be called from several threads at once. */
    bool (*check)(const struct task *task, const struct attempt *attempt, struct run_result *result,
                  struct error *error);

    /* A hash that changes whenever `check` may come to rule otherwise. */
    bool (*checker_digest)(const struct task *task, struct hash *digest, struct error *error);

    /* For the commitment: a hash of the checker that is the same on every machine, and whose method never changes.
     * It is empty for a checker that is part of this program. */
    bool (*checker_sources)(const struct task *task, struct hash *digest, struct error *error);

    /* Whether `explain` may have something to add to this verdict. Ask first: its files can be large. */
    bool (*explains)(const struct task *task, enum verdict verdict);

    /* Fills a zeroed `explanation`. */
    bool (*explain)(const struct task *task, const struct failure *failure, struct explanation *explanation,
                    struct error *error);

    /* A picture of a solved run's output, the same each time. It fails unless the task `draws`. May be called from
     * several threads at once. */
    GBytes *(*draw)(const struct task *task, const struct attempt *attempt, struct error *error);

    /* Keeps the task's own files from the programs in the sandbox. */
    void (*hide)(const struct task *task, struct sandbox *sandbox);

    /* What is public. */

    /* Adds the task's files to a kit, so that task_open finds there all that checking needs, and nothing secret.
     * `replay_page` is the site's, for a task whose outputs it can replay. `with_generator` adds all that `make` needs.
     */
    bool (*write_kit)(const struct task *task, const struct output_folder *kit, const char *replay_page,
                      bool with_generator, struct error *error);

    /* For a kit without samples: writes any example of the task's own to its samples/, and adds the name to `names`. */
    bool (*write_example)(const struct task *task, const struct output_folder *kit, GPtrArray *names,
                          struct error *error);

    struct task_rules (*rules)(const struct task *task, const struct settings *settings);

    /* Adds to a site's facts about the task those that choose its pages and words. */
    void (*add_site_facts)(const struct task *task, json_t *facts);

    /* Adds to an entry's kind of list of files the sources of solvers that anyone could have copied. */
    void (*add_public_sources)(const struct task *task, GPtrArray *files);

    /* Its installation. */

    /* The commented contest.ini with which a contest begins. */
    char *(*starting_settings)(const struct task *task, struct error *error);

    /* Copies all that task_open needs to another home, secrets included. */
    bool (*copy)(const struct task *task, const char *home, struct error *error);

    /* Puts a new version of the same task in this one's place, in one step. `source` is as for task_install, but NULL
     * builds the present one again. This task can only be freed afterwards. */
    bool (*update)(const struct task *task, const char *source, update_hook *prepare, void *context,
                   struct progress *progress, struct error *error);

    void (*free)(struct task *task);
};

/* Installs a task in `home`, which must have none, and opens it. `source` is a task pack's folder, the name of a
 * shipped one, a Kattis package, or NULL for Shifting. On failure nothing is left. */
struct task *task_install(const char *source, const char *home, struct progress *progress, struct error *error);

/* The task that is installed in `home`. Without one, or with a NULL `home`, that is Shifting. */
struct task *task_open(const char *home, struct error *error);

/* Whether the file is an input of the built-in task, whichever task it is said to be of. */
bool task_input_is_built_in(const char *path);

/* As add_public_sources, for the kit's starters. Only the built-in task has any. */
void task_add_starters(GPtrArray *files);

enum {
    MOST_PICTURE_BYTES = 4 << 20
};

/* "image/png", "image/svg+xml", or NULL for anything else. An SVG can hold scripts, so show it only in an <img>. */
const char *drawing_type(GBytes *picture);

void task_free(struct task *task);
SCOPED_POINTER(task, task_free)
