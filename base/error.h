/* The one way to fail: a function fills a `struct error` and returns false (or NULL, or -1 for a descriptor).
 * Callers add context on the way up. An error is the judge's or the organiser's; an entrant's fault is a verdict. */
#pragma once

#include <stdbool.h>

struct error {
    char message[2048];
};

/* Each returns false, so that a function can end with `return error_set(...)`. */
bool error_set(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* As error_set, followed by ": " and the text of errno, which it leaves unchanged. */
bool error_errno(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts "context: " before the present message. */
bool error_wrap(struct error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Lets the static analyzer see that the result is always false. */
#ifdef __clang_analyzer__
static inline bool error_false(bool result __attribute__((unused)))
{
    return false;
}
#define error_set(...) error_false(error_set(__VA_ARGS__))
#define error_errno(...) error_false(error_errno(__VA_ARGS__))
#define error_wrap(...) error_false(error_wrap(__VA_ARGS__))
#endif
