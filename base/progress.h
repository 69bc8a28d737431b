/* How long work tells its caller what is going on, since only cli/ prints.
 * A NULL `struct progress *` is silent. Call from one thread at a time. */
#pragma once

#include <stddef.h>

struct progress {
    void (*note)(struct progress *self, const char *text);
    void (*step)(struct progress *self, size_t done, size_t total, const char *text);
};

/* Something the user should read: a warning, or why there is a wait. */
void progress_note(struct progress *progress, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* `done` of `total` steps are finished, and the text tells of the last. Step 0 starts the clock for the time left. */
void progress_step(struct progress *progress, size_t done, size_t total, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
