/* How a sandboxed program came to its end. */
#pragma once

enum ending {
    ENDING_EXIT,
    ENDING_SIGNAL,
    /* The rest are limits that it went past. */
    ENDING_CPU_TIME,
    ENDING_WALL_TIME,
    ENDING_MEMORY,
    ENDING_FILE_BYTES,
    ENDING_FILE_COUNT,
    ENDING_CONSOLE,
};

/* To follow a program's name: "used too much memory". */
const char *ending_text(enum ending ending);
