/* A task pack, as its task.ini describes it. docs/task-packs.md gives the format. */
#pragma once

#include "base/ini_file.h"
#include "judge/task/task.h"

enum {
    MOST_PACK_FILES = 100000 /* in a pack, or in a Kattis package */
};

enum pack_program {
    PACK_GENERATOR,
    PACK_CHECKER,
    PACK_SOLUTION,
    PACK_VISUALISER,
    PACK_PROGRAM_COUNT
};

struct pack {
    struct task task; /* first, so that a pack's task is the pack */
    const char *folder;
    struct scratch *scratch; /* which holds the folder of one that was just made from a package; else NULL */
    char *ini_path;
    const char *statement; /* a file in the folder */
    const char *title;
    bool scored;                              /* otherwise an output is only right or wrong, and its objective is 1 */
    const char *includes;                     /* folders, with spaces between; may be NULL */
    const char *programs[PACK_PROGRAM_COUNT]; /* the files of each, likewise */
    const char *flags;                        /* for the checker, or the comparison of tokens; may be NULL */
    json_t *fixed;                            /* the index of fixed.h */
    GArray *files;                            /* of struct ini_item: the `file` and `sample_file` lines */
    GArray *plan;                             /* of struct ini_item: the `test` and `sample` lines */
    GArray *defaults;                         /* of struct ini_item: what a new contest.ini should set */
    GStringChunk *texts;
};

/* What the tasks of all packs have in common: their methods. */
extern const struct task pack_task;

/* Reads task.ini and the index of fixed tests. Errors name the line. */
struct pack *pack_read(const char *folder, struct error *error);

void pack_free(struct pack *pack);
SCOPED_POINTER(pack, pack_free)

/* The task must be a pack's. */
const struct pack *pack_of(const struct task *task);

/* "generator", "checker", "solution" or "visualiser". */
const char *pack_program_name(enum pack_program program);

/* Where an installed pack keeps that program, ready to run: a folder with a file of the program's name in it. */
char *pack_program_folder(const char *pack_folder, enum pack_program program);

/* Whether the flags are words, and, without a checker, ones that the comparison of tokens knows. */
bool pack_check_flags(const struct pack *pack, const char *flags, struct error *error);

/* The words of a value, which quotes may join as in a shell. An empty list for NULL. */
char **pack_words(const char *value, struct error *error);
