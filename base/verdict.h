/* What became of a run. A fault of the judge's own is never a verdict. */
#pragma once

#include <stdbool.h>

enum verdict {
    VERDICT_SOLVED,
    VERDICT_UNSOLVED,
    VERDICT_BAD_MOVE,
    VERDICT_NO_OUTPUT,
    VERDICT_CRASHED,
    VERDICT_TIME_LIMIT,
    VERDICT_MEMORY_LIMIT,
    VERDICT_OUTPUT_LIMIT,
    VERDICT_COUNT
};

/* The name used everywhere outside the program: "solved", "bad-move" and so on. */
const char *verdict_name(enum verdict verdict);
bool verdict_parse(const char *name, enum verdict *verdict);
