/* JSON written as it is made. A tree of a million runs would take a gigabyte.
 * Each function writes `before` as it is, such as `, "rank": `, and then the value. For one thread at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Safe on a terminal too: all that is not visible is escaped. */
void stream_text(FILE *out, const char *before, const char *text);
void stream_integer(FILE *out, const char *before, int64_t value);
void stream_integer_or_null(FILE *out, const char *before, bool present, int64_t value);
void stream_millionths(FILE *out, const char *before, int64_t value);
void stream_boolean(FILE *out, const char *before, bool value);
