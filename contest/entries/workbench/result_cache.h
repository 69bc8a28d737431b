/* Results of `compare`, kept in the machine's cache under a hash of all that bears on them. */
#pragma once

#include "contest/entries/workbench/rules.h"
#include "scoring/standings.h"

/* Of a version's content, the rules and this machine. One file's name does not count, but for its extension. */
bool result_cache_key(const struct entrant_rules *rules, const struct intake *intake, struct hash *key,
                      struct error *error);

/* The file for a version's run on an input. */
char *result_cache_path(const struct hash *key, const struct hash *input, struct error *error);

/* Fills what is given of a run of these standings, unless the file is missing or damaged. */
void result_cache_read(const char *path, struct standings *standings, struct standings_run *run);
bool result_cache_write(const char *path, const struct standings_run *run, struct error *error);
