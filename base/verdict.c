#include "base/verdict.h"

#include "base/text.h"

static const char *const names[VERDICT_COUNT + 1] = {
    [VERDICT_SOLVED] = "solved",
    [VERDICT_UNSOLVED] = "unsolved",
    [VERDICT_BAD_MOVE] = "bad-move",
    [VERDICT_NO_OUTPUT] = "no-output",
    [VERDICT_CRASHED] = "crashed",
    [VERDICT_TIME_LIMIT] = "time-limit",
    [VERDICT_MEMORY_LIMIT] = "memory-limit",
    [VERDICT_OUTPUT_LIMIT] = "output-limit",
};

const char *verdict_name(enum verdict verdict)
{
    return names[verdict];
}

bool verdict_parse(const char *name, enum verdict *verdict)
{
    const int index = text_index(name, names);
    if (index >= 0)
        *verdict = index;
    return index >= 0;
}
