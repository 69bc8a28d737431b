/* JSON written as it is made. It is only for the exports that hold every run, which Jansson writes too slowly even one
 * entry at a time.
 * Each function writes `before` as it is, such as `, "rank": `, and then the value. */
#pragma once

#include "base/objective.h"
#include "base/scoped.h"
#include "scoring/points.h"

#include <string.h>

/* Set `file` and leave the rest zero. It is flushed at the end of its scope. */
struct stream {
    FILE *file;
    size_t used;
    char buffer[1 << 16];
};

void stream_flush(struct stream *out);
SCOPED_VALUE(stream, stream_flush)

/* For short pieces of JSON. It is inlined so that the length of a literal is known. */
static inline __attribute__((always_inline)) void stream_raw(struct stream *out, const char *json)
{
    const size_t length = strlen(json);
    if (length > sizeof out->buffer - out->used)
        stream_flush(out);
    memcpy(out->buffer + out->used, json, length);
    out->used += length;
}

/* Where the next number goes. */
static inline char *stream_room(struct stream *out)
{
    if (sizeof(struct label) > sizeof out->buffer - out->used)
        stream_flush(out);
    return out->buffer + out->used;
}

static inline void stream_whole(struct stream *out, int64_t value)
{
    const size_t length = scaled_write(stream_room(out), value, 0);
    out->used += length;
}

/* Null for one that is not known. */
static inline void stream_objective(struct stream *out, const char *before, bool known, double objective)
{
    stream_raw(out, before);
    if (known && objective_is_whole(objective))
        stream_whole(out, (int64_t)objective);
    else
        stream_raw(out, known ? objective_plain(objective).text : "null");
}

static inline void stream_points(struct stream *out, int64_t millionths)
{
    const size_t length = points_write(stream_room(out), millionths);
    out->used += length;
}

/* A string that is safe on a terminal too: all that is not visible is escaped. */
void stream_string(struct stream *out, const char *text);

#define stream_value(out, before, json) (stream_raw(out, before), stream_raw(out, json))
#define stream_text(out, before, string) (stream_raw(out, before), stream_string(out, string))
#define stream_integer(out, before, value) (stream_raw(out, before), stream_whole(out, value))
#define stream_integer_or_null(out, before, present, value)                                                            \
    ((present) ? stream_integer(out, before, value) : stream_value(out, before, "null"))
#define stream_millionths(out, before, value) (stream_raw(out, before), stream_points(out, value))
#define stream_boolean(out, before, value) stream_value(out, before, (value) ? "true" : "false")
