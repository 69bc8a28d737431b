/* Numbers, durations, sizes and dates as people write them. An error quotes the text and shows a right form. */
#pragma once

#include "base/error.h"

#include <stdint.h>

bool integer_parse(const char *text, int64_t least, int64_t most, int64_t *value, struct error *error);

/* A finite decimal number, with a point or a comma: "-2.5", "0,5". "1,000" is refused as ambiguous. */
bool decimal_parse(const char *text, double *value, struct error *error);

/* To the 15 digits that numbers are written with, so that it reads back the same. */
double decimal_round(double value);

enum {
    LONGEST_DURATION_MS = 24 * 3600 * 1000
};

/* "10s", "0.5 s", "250ms": from 1 ms to a day. */
bool duration_parse(const char *text, int64_t *ms, struct error *error);

/* The same, or "0s" for none. */
bool interval_parse(const char *text, int64_t *ms, struct error *error);

/* "512MiB", "1.5 GiB", "64KiB": from 1 KiB to 1,024 GiB. */
bool size_parse(const char *text, int64_t *bytes, struct error *error);

/* The same, or "none", which gives 0. */
bool size_limit_parse(const char *text, int64_t *bytes, struct error *error);

/* yes or no, and their usual synonyms. */
bool switch_parse(const char *text, bool *value, struct error *error);

/* An instant, with the zone in which it was written. */
struct moment {
    int64_t unix_s;
    int zone_s; /* east of UTC */
};

/* "2006-06-30 23:59:59 +0300", or ISO 8601. The seconds may be left out, but the zone may not. */
bool moment_parse(const char *text, struct moment *moment, struct error *error);

/* A short text, returned by value: printf("%s", duration_format(ms).text). Each parses back to the same value. */
struct label {
    char text[48];
};
struct label decimal_format(double value); /* from 0.000001 to 10^14, in up to 15 digits and with no exponent */
struct label duration_format(int64_t ms);
struct label size_format(int64_t bytes); /* exact only for whole KiB */
struct label moment_format(struct moment moment);

/* For reading only: "71.3 MiB" */
struct label size_round(int64_t bytes);

/* "1,234,567" */
struct label count_format(int64_t count);

int64_t clock_unix_s(void);
int64_t clock_monotonic_ms(void);
