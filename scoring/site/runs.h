/* An entry's runs, which are most of the results. They can lie in a temporary file, the spool, so that only one entry's
 * are in memory at a time. The entry's "runs" is then a private value that can be copied but not printed. So reach them
 * through these functions, which also serve runs that are a plain list. Use them from one thread at a time. */
#pragma once

#include "base/json.h"
#include "base/scoped.h"

/* It must outlive the entries that use it. What it has no room for stays in memory. */
struct spool;
struct spool *spool_new(void);
void spool_free(struct spool *spool);
SCOPED_POINTER(spool, spool_free)

/* Moves an entry's list of runs to the spool. With a NULL spool, or without such a list, it does nothing. */
void site_runs_spool(json_t *entry, struct spool *spool);

/* A new reference to an entry's runs; NULL if it has none. */
json_t *site_runs(const json_t *entry);

/* Keeps what was changed in the list that site_runs gave. */
void site_runs_put(json_t *entry, json_t *runs);

/* A new list of each entry's run on one test. */
json_t *site_runs_on_test(const json_t *entries, size_t test);
