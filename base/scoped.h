/* Clean-up at the end of a scope. GLib's g_autofree and g_autoptr serve for memory and GLib's own types.
 *
 *     scoped_fd int fd = open(...);
 *     scoped(puzzle) struct puzzle *puzzle = puzzle_read(...);
 *
 * Always initialise a scoped variable. Hand a value on with g_steal_pointer or g_steal_fd. */
#pragma once

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#define scoped(name) __attribute__((cleanup(name##_scope_end), unused))

/* Makes scoped(name) work for `struct name *`. `release` is not called on NULL. */
#define SCOPED_POINTER(name, release)                                                                                  \
    static inline void name##_scope_end(struct name **pointer)                                                         \
    {                                                                                                                  \
        if (*pointer)                                                                                                  \
            release(*pointer);                                                                                         \
    }

/* Makes scoped(name) work for a `struct name` on the stack. `clear` must accept a zeroed one. */
#define SCOPED_VALUE(name, clear)                                                                                      \
    static inline void name##_scope_end(struct name *value)                                                            \
    {                                                                                                                  \
        clear(value);                                                                                                  \
    }

static inline void fd_scope_end(const int *fd)
{
    const int saved = errno;
    if (*fd >= 0)
        close(*fd);
    errno = saved;
}
#define scoped_fd scoped(fd)

/* Errors on closing are lost, so flush and check a file that was written. */
static inline void file_scope_end(FILE **file)
{
    if (*file)
        fclose(*file);
}
#define scoped_file scoped(file)
