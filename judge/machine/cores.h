/* Gives each run a core of its own, across all the judges on this machine, whoever started them, and keeps the
 * judges' other heavy work off that core.
 * The locks are on the kernel's own folders for the processors, so they need no set-up and die with their holder.
 * Hardware threads of one core count as one, and only processors in the judge's own affinity are used.
 *
 * A thread holds one core at most: asking again gives it the same one, without a wait. So nothing can deadlock, as long
 * as a thread that holds a core waits for nothing that one without a core might hold. Release them in reverse order. */
#pragma once

#include "base/error.h"
#include "base/scoped.h"

#include <sched.h>

enum core_use {
    CORE_OWN,    /* waits for a core that no other run on this machine is using */
    CORE_SHARED, /* takes a free core if there is one, and otherwise shares */
    CORE_ALONE,  /* waits until no other run is going on at all, and keeps others out */
};

struct core {
    int cpu; /* the processor to run on */
    /* private */
    int lock, machine_lock;
    cpu_set_t cpus_before; /* empty unless the thread was moved to the core */
};

struct core *core_take(enum core_use use, struct error *error);

/* Takes a core for several steps, each of which would take one. NULL leaves it to them. */
struct core *core_keep(enum core_use use);

/* For a build, a checker or packing: waits for a core, and keeps the thread and what it starts there until the release.
 * So do not start a run meanwhile. NULL means that the work goes on without one. */
struct core *core_for_work(void);

/* For a thread that helps the one which holds `helped`: keeps it to a free core, or else to that one, without a wait.
 * NULL gives NULL. */
struct core *core_to_help(const struct core *helped);

void core_release(struct core *core);
SCOPED_POINTER(core, core_release)

int cores_count(void);

/* Whether SHIFTJUDGE_IGNORE_LOAD is set, as for tests: no run is then marked disturbed, and only runs take cores. */
bool cores_ignore_load(void);
