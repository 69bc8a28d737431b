/* A pack's fixed tests: the files that its `file` and `sample_file` lines name. Installing a pack lists them in an
 * index, by the hash of the input, since that is all that a check knows of its test.
 *
 * Each has "name", "sample", "weight" and "input", a path in the pack; and may have "answer", its "answer_hash",
 * "flags", "score", "most" and "all_or_nothing". */
#pragma once

#include "base/progress.h"
#include "judge/task/pack/pack.h"

#define FIXED_INDEX "built/tests.json"

/* Writes the index of the pack's files in `folder`, if it has such lines. */
bool fixed_index_write(const struct pack *pack, const char *folder, struct progress *progress, struct error *error);

/* What checking the samples needs of the index, for the pack in a kit. */
bool fixed_index_write_public(const struct pack *pack, const char *folder, struct error *error);

/* An empty one if the folder has none. */
json_t *fixed_index_read(const char *folder, struct error *error);

/* NULL for an input that is no fixed test's. */
const json_t *fixed_test(const struct pack *pack, const struct hash *input);

void fixed_plan(const struct pack *pack, bool with_tests, GPtrArray *orders);

/* Adds a line for each test that has flags or a rule of scoring of its own, or, `with_answers`, an answer. */
void fixed_append_rules(const struct pack *pack, bool with_answers, GString *listing);

/* Of the test whose input has this name without its extension. */
char *fixed_test_name(const char *stem, bool is_sample);

/* The file beside an input that has the same name but for its extension; NULL if there is none. */
char *fixed_file_beside(const char *input_path, const char *extension);

/* An input or an answer, as the contest stores it. */
GBytes *fixed_file_read(const struct pack *pack, const char *path, struct error *error);
