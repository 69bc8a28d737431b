#include "base/progress.h"

#include <glib.h>

void progress_note(struct progress *progress, const char *format, ...)
{
    if (!progress)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress->note(progress, text);
}

void progress_step(struct progress *progress, size_t done, size_t total, const char *format, ...)
{
    if (!progress)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    progress->step(progress, done, total, text);
}
