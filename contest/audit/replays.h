/* For this folder only: unpacks tests and has the checker rule on their solutions, on all cores. Several tests may be
 * under way at once, so that one with a single long solution leaves no core idle. */
#pragma once

#include "contest/audit/checks.h"
#include "judge/task/task.h"

struct replayer {
    struct auditor *auditor;
    const struct task *task; /* NULL for a pack that the auditor does not have */
    const char *scratch;
    struct limits limits;
    /* private */
    GThreadPool *pool;
    GMutex lock;
    GCond test_ended;
};

/* One file of a test. */
struct replay {
    enum {
        REPLAY_DONE,
        REPLAY_SPOILT, /* the site's file is at fault */
        REPLAY_FAILED, /* the audit is */
        REPLAY_UNRULED /* the file is sound, but the checker failed on it */
    } state;
    struct run_result result;
    char *trouble;
    /* private */
    struct replayed_test *test;
    const char *folder;
    struct hash hash;
    int64_t most_bytes;
};

struct replayed_test {
    const json_t *facts;
    json_t *runs; /* each entry's */
    char *input_path;
    struct replay input;   /* nothing else is replayed unless it is done; it also tells of a spoilt own solution */
    struct replay *answer; /* of the test's own solution; NULL if that is not at hand */
    GHashTable *replays;   /* by path, that one too; equal solutions are replayed once */
    /* private */
    struct replayer *replayer;
    char *answer_path;
    unsigned unfinished;
};

/* The first four members must be set. Stop it only when its tests are freed. */
void replayer_start(struct replayer *replayer);
void replayer_stop(struct replayer *replayer);
SCOPED_VALUE(replayer, replayer_stop)

/* Starts on a test of the auditor's results. Its replays can be read once it has been waited for. */
struct replayed_test *replayed_test_start(struct replayer *replayer, size_t index);
void replayed_test_wait(struct replayed_test *test);
void replayed_test_free(struct replayed_test *test);
SCOPED_POINTER(replayed_test, replayed_test_free)

/* NULL if neither the site nor the rest carries the run's output. */
const struct replay *replay_of_run(const struct replayed_test *test, const json_t *run);
