/* The database as a whole: what it names in the store, its health, and erasing. */
#pragma once

#include "db/db.h"
#include "db/store.h"

#include <stdint.h>

/* A set of the hexadecimal hashes of all the files that rows name. Each maps to words such as "the board of test 07".
 */
GHashTable *upkeep_named_files(struct db *db, struct error *error);

/* Removes the stored files that no row names, and adds their size to `*freed_bytes`.
 * Only while no other command may be storing files: hold contest_exclude_others. */
bool upkeep_collect_garbage(struct db *db, const struct store *store, int64_t *freed_bytes, struct error *error);

/* Rewrites the database and empties its write-ahead log, so that nothing deleted stays in either file. */
bool upkeep_compact(struct db *db, struct error *error);

/* Adds a sentence to `faults` for each thing wrong with the database. */
bool upkeep_check(struct db *db, GPtrArray *faults, struct error *error);

/* Lets go of every output but that of each test's best counted run, and says how many. */
bool upkeep_drop_outputs(struct db *db, int64_t *dropped, struct error *error);
