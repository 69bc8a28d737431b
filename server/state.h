/* For this folder only: what the threads share. Each part that changes has a lock of its own. */
#pragma once

#include "contest/live/phase.h"
#include "db/queue.h"
#include "server/address.h"
#include "server/server.h"

#include <semaphore.h>

/* What is known of the contest without opening it. */
struct pulse {
    struct revisions revisions;
    int64_t at; /* Unix seconds */
    struct hash version;
    enum phase phase;
    int64_t created_at, finalized_at;
    const char *language, *title; /* never freed */
};

struct server {
    struct server_options options;
    struct address proxy;
    char *address, *jury_link;
    char *cert, *key; /* their text */
    int lock;
    struct MHD_Daemon *daemon;
    sem_t visits; /* bounds how many requests have the contest open, and so the memory */

    struct connections *connections;
    struct children *children;
    struct looks *looks;
    struct edition_cache *live_site, *live_json;

    GMutex admission_lock;
    struct contest *for_admission; /* of uploads, which must not queue for a visit before they are read */
    struct hash admission_settings;

    GMutex pulse_lock;
    struct contest *for_pulse;
    struct pulse pulse;

    GMutex sign_ups_lock;
    GHashTable *sign_ups; /* attempts, by address */
    int64_t sign_ups_since;
    int has_warned_of_proxy; /* atomic */

    GMutex drawing_lock;

    GMutex outcome_lock;
    char *outcome; /* of the jury's last action, until it is shown */
};

/* One line of the log, from any thread. */
void server_log(struct progress *log, const char *format, ...) __attribute__((format(printf, 2, 3)));
