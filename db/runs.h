/* Attempts, and which of them counts. */
#pragma once

#include "base/hash.h"
#include "base/run_facts.h"
#include "db/db.h"

enum run_purpose {
    PURPOSE_FIRST,
    PURPOSE_RETRY,   /* after a disturbed attempt, or a near miss of the time limit */
    PURPOSE_REJUDGE, /* the entry has run on this test under these limits before */
    PURPOSE_SETTLE,  /* to time it again, or in place of a disturbed one */
    PURPOSE_COUNT
};

struct run {
    int64_t id;
    int64_t entry, test, limits_id;
    enum run_purpose purpose;
    struct run_result result;
    struct hash output_hash;    /* empty if there was no output, or it was pruned */
    struct hash checker_digest; /* of the checker that ruled on it; empty for a run from schema 1 */
    char *node;                 /* the machine */
    int64_t ended_at;
    bool counts;            /* among a due run's attempts; when read, under the present limits */
    int64_t counted_cpu_ms; /* when read, of a run that counts: its own time, or the median after settling */
};

void run_clear(struct run *run);
SCOPED_VALUE(run, run_clear)

/* An empty array of struct run that clears its elements. */
GArray *runs_new(void);

/* Of a due run's attempts, the one that `counts`, or else the last. */
const struct run *runs_chosen(const GArray *attempts);

/* Of struct run, oldest first: every attempt of an entry on one test, or on all when `test` is 0. */
GArray *runs_list(struct db *db, int64_t entry, int64_t test, struct error *error);

/* Stores an attempt and sets its id. One that `counts` takes the place of any that did. */
bool run_add(struct db *db, struct run *run, struct error *error);

/* Makes runs due again under all limits; the attempts stay. 0 stands for every entry, or every test. */
bool runs_discount(struct db *db, int64_t entry, int64_t test, struct error *error);
