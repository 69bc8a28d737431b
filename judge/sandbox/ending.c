#include "judge/sandbox/ending.h"

const char *ending_text(enum ending ending)
{
    static const char *const texts[] = {
        [ENDING_EXIT] = "ended",
        [ENDING_SIGNAL] = "crashed",
        [ENDING_CPU_TIME] = "used too much CPU time",
        [ENDING_WALL_TIME] = "took too much wall time",
        [ENDING_MEMORY] = "used too much memory",
        [ENDING_FILE_BYTES] = "wrote too much to files",
        [ENDING_FILE_COUNT] = "made too many files",
        [ENDING_CONSOLE] = "wrote too much to the console",
    };
    return texts[ending];
}
