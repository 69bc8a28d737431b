/* What a command is made of. cli/cmd_NAME.c defines `const struct command command_NAME`, and the build lists it.
 * --help, the man page and the shell completion all come from these descriptions. */
#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <glib.h>
#include <stdint.h>

enum status {
    STATUS_DONE = 0,
    STATUS_NO = 1,     /* the answer is no: not solved, an entry rejected, an audit failed */
    STATUS_FAILED = 2, /* the command could not do its job; main prints the error */
};

/* The headings of --help, in order. */
enum command_group {
    GROUP_MAIN_PATH,
    GROUP_TESTS,
    GROUP_ENTRANTS,
    GROUP_JURY,
    GROUP_UPKEEP,
    GROUP_COUNT
};

struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* its name in the help, such as "N" or "table|csv|json"; NULL for a switch.
                          A list with bars is enforced, and offered by the completion */
    const char *help;
};

struct invocation {
    const struct command *command;
    const char *contest_folder; /* from -C, or "." */
    char **operands;            /* NULL-ended */
    int operand_count;
    struct progress *progress; /* writes to standard error */
    GPtrArray *given;          /* the options, as pairs of name and value */
};

enum {
    ANY_NUMBER = G_MAXINT
};

struct command {
    const char *name;
    enum command_group group;
    int order;            /* within the group, lowest first */
    const char *operands; /* "ENTRY [TEST]"; NULL for none */
    int least_operands, most_operands;
    const char *summary;                  /* under 60 characters, lower case, no full stop */
    const char *details;                  /* paragraphs, one to a line; the help wraps them */
    const struct command_option *options; /* ends with {0}; may be NULL */
    const char *examples;                 /* whole command lines, one to a line */
    void (*more_details)(GString *text);  /* appends to `details` what a table holds; may be NULL */
    /* The return value is the exit status. On STATUS_FAILED a message left in `error` is printed. */
    enum status (*run)(const struct invocation *invocation, struct error *error);
    /* May be NULL. Otherwise it prints such a message, or one about the arguments, and gives the exit status. */
    int (*refuse)(char *const *arguments, const struct error *error);
};

/* Asking for an option that the command does not declare is a bug, and aborts. */
bool option_given(const struct invocation *invocation, const char *name);

/* The last value given, or `otherwise`. */
const char *option_text(const struct invocation *invocation, const char *name, const char *otherwise);

/* --kit, or NULL for Shifting's rules. That draws a remark in the folder of a contest with another task. */
const char *option_kit(const struct invocation *invocation);

/* Every value given, NULL-ended. Free the list with g_free; the strings are not copies. */
const char **option_list(const struct invocation *invocation, const char *name);

/* These leave the value alone when the option is absent. */
bool option_integer(const struct invocation *invocation, const char *name, int64_t least, int64_t most, int64_t *value,
                    struct error *error);
bool option_duration(const struct invocation *invocation, const char *name, int64_t *ms, struct error *error);

static inline enum status status_from(bool succeeded)
{
    return succeeded ? STATUS_DONE : STATUS_FAILED;
}

/* Sets the error and gives STATUS_FAILED. */
#define fail(error, ...) (error_set(error, __VA_ARGS__), STATUS_FAILED)
