/* What a run is given and what it gives back: the words shared by the runner, the database and the standings. */
#pragma once

#include "base/scoped.h"
#include "base/verdict.h"

#include <stdint.h>

/* Everything in contest.ini that can change a verdict. Runs made under other limits do not count. */
struct limits {
    int64_t cpu_ms;
    int64_t wall_ms;
    int64_t memory_bytes;
    int64_t output_bytes; /* all files together */
    int64_t threads;
    int64_t files;
    bool strict_exit;   /* a crash after a right answer is a failure */
    bool strict_format; /* only single spaces on one line */
};

struct run_result {
    enum verdict verdict;
    double objective;     /* see base/objective.h; meaningful only when solved */
    char *objective_text; /* as the checker wrote it; may be NULL */
    int64_t cpu_ms;       /* as charged: the allowance is already taken off */
    int64_t allowance_ms; /* for the runtime's start-up on that machine */
    int64_t wall_ms;
    int64_t disturbance_ms; /* for which it wanted its core and others had it, or the machine was paused */
    int64_t memory_kib;     /* at its peak */
    int exit_status;        /* or 128 plus the signal */
    bool near_miss;         /* a time-limit run that ended by itself within 20% over the limit; it earns one more try */
    bool disturbed;         /* so much that its time, or a result that depends on the clock, cannot be trusted */
    char *message;          /* why, or a note; may be published, so it quotes no console output. NULL means none */
    char *console;          /* its first and last few KiB, escaped; never published. NULL means none */
};

static inline bool run_is_calmer(const struct run_result *result, const struct run_result *other)
{
    return result->disturbed == other->disturbed ? result->disturbance_ms < other->disturbance_ms : other->disturbed;
}

static inline void run_result_clear(struct run_result *result)
{
    g_clear_pointer(&result->objective_text, g_free);
    g_clear_pointer(&result->message, g_free);
    g_clear_pointer(&result->console, g_free);
}
SCOPED_VALUE(run_result, run_result_clear)
