/* Output for a terminal. Names and messages come from strangers, so all that passes through here is escaped. */
#pragma once

#include "base/json.h"
#include "base/scoped.h"

#include <stdbool.h>

/* One line of results on standard output. The line feed is added. */
void print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Text of many lines on standard output, each indented. */
void print_block(const char *text, int indent);

/* "shiftjudge: ..." on standard error. It may have several lines. */
void print_remark(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Indented JSON and a line feed on standard output. */
void print_json(const json_t *value);

/* Whether the stream is a terminal that wants colour (NO_COLOR is unset and TERM is not "dumb"). */
bool stream_takes_colour(FILE *stream);

/* Aligned columns. `headings` is like ">rank|name|>points", where ">" aligns a column to the right. */
struct table;
struct table *table_new(const char *headings);

/* Adds the next cell; a row ends when it is full. */
void table_cell(struct table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));
void table_print(const struct table *table);
void table_free(struct table *table);
SCOPED_POINTER(table, table_free)
