/* What every cmocka test includes. */
#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/scratch.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Defines a test function. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Ends the test with a message. Unlike cmocka's own failures, the analyzer knows that it does not return. */
_Noreturn void test_fail(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)

/* Fails with the error's message unless the call gave true or a pointer. */
#define assert_ok(call, error) ((call) ? (void)0 : FAIL("%s: %s", #call, (error)->message))

void test_contains(const char *file, int line, const char *text, const char *part);
#define assert_contains(text, part) test_contains(__FILE__, __LINE__, text, part)

/* A scratch folder, or a failed test. */
struct scratch *test_scratch(void);

/* Writes a file under the folder, with any missing parents, and returns its path. */
char *test_write(const struct scratch *scratch, const char *name, const char *content);
