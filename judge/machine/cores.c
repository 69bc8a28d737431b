#include "judge/machine/cores.h"

#include <fcntl.h>
#include <sys/file.h>

#define DOOR "/sys/devices/system"      /* passed on the way to MACHINE, and held by one who waits to be alone */
#define MACHINE DOOR "/cpu"             /* shared by all runs */
#define CORE MACHINE "/cpu%d"           /* held by the run on that core */
#define QUEUE MACHINE "/cpu%d/topology" /* held by the next in line, among judges whose first core this is */
#define SIBLINGS QUEUE "/thread_siblings_list"

enum {
    RETRY_US = 2000
};

/* Like the affinity that goes with it, this belongs to the thread, so that callers need not pass it down. */
static _Thread_local const struct core *held;

struct core_place {
    int cpu;
    int core; /* named by its first hardware thread */
};

static int core_of(int cpu)
{
    char path[96], text[16] = "";
    snprintf(path, sizeof path, SIBLINGS, cpu);
    scoped_fd int fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 && read(fd, text, sizeof text - 1) > 0 ? atoi(text) : cpu;
}

/* One `struct core_place` for each core; never empty. */
static GArray *list_places(void)
{
    GArray *places = g_array_new(false, false, sizeof(struct core_place));
    cpu_set_t allowed = {0}, seen = {0};
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        CPU_SET(0, &allowed);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        const struct core_place place = {cpu, core_of(cpu)};
        if (!CPU_ISSET(place.core, &seen))
            g_array_append_val(places, place);
        CPU_SET(place.core, &seen);
    }
    return places;
}

int cores_count(void)
{
    g_autoptr(GArray) places = list_places();
    return places->len;
}

/* A descriptor that holds the lock, or -1. */
static int lock(const char *path, int how)
{
    scoped_fd int fd = open(path, O_RDONLY | O_CLOEXEC);
    return fd >= 0 && TEMP_FAILURE_RETRY(flock(fd, how)) == 0 ? g_steal_fd(&fd) : -1;
}

/* Starts at the judge's own processor, which the kernel chose as the least busy. On failure errno is EWOULDBLOCK if
 * all are taken. */
static bool take_free(struct core *core, const GArray *places)
{
    guint first = 0;
    for (guint i = 0; i < places->len; i++)
        if (g_array_index(places, struct core_place, i).cpu == sched_getcpu())
            first = i;
    for (guint i = 0; i < places->len; i++) {
        const struct core_place *place = &g_array_index(places, struct core_place, (first + i) % places->len);
        g_autofree char *path = g_strdup_printf(CORE, place->core);
        core->cpu = place->cpu;
        core->lock = lock(path, LOCK_EX | LOCK_NB);
        if (core->lock >= 0 || errno != EWOULDBLOCK)
            break;
    }
    return core->lock >= 0;
}

/* Without the queue, a judge that gives up a core would take it again before any other looked. */
static bool wait_for_free(struct core *core, const GArray *places)
{
    g_autofree char *path = g_strdup_printf(QUEUE, g_array_index(places, struct core_place, 0).cpu);
    scoped_fd int queue = lock(path, LOCK_EX);
    while (!take_free(core, places) && errno == EWOULDBLOCK)
        g_usleep(RETRY_US);
    return core->lock >= 0;
}

static bool choose(struct core *core, enum core_use use)
{
    g_autoptr(GArray) places = list_places();
    if (use == CORE_OWN)
        return wait_for_free(core, places);
    if (!take_free(core, places))
        core->cpu = g_array_index(places, struct core_place, g_random_int_range(0, places->len)).cpu;
    return true;
}

static bool enter(struct core *core, enum core_use use)
{
    scoped_fd int door = lock(DOOR, LOCK_EX);
    core->machine_lock = lock(MACHINE, use == CORE_ALONE ? LOCK_EX : LOCK_SH);
    return core->machine_lock >= 0;
}

struct core *core_take(enum core_use use, struct error *error)
{
    scoped(core) struct core *core = g_new(struct core, 1);
    *core = (struct core){.lock = -1, .machine_lock = -1};
    if (held) {
        core->cpu = held->cpu;
    } else if (choose(core, use) && enter(core, use)) {
        held = core;
    } else {
        error_errno(error, "cannot reserve a core through " MACHINE " (is /sys mounted?)");
        return NULL;
    }
    return g_steal_pointer(&core);
}

bool cores_ignore_load(void)
{
    const char *value = g_getenv("SHIFTJUDGE_IGNORE_LOAD");
    return value && *value;
}

struct core *core_keep(enum core_use use)
{
    struct error ignored; /* where there are no locks, there are no runs to keep away from */
    return cores_ignore_load() ? NULL : core_take(use, &ignored);
}

static struct core *move_to(struct core *core)
{
    if (core && sched_getaffinity(0, sizeof core->cpus_before, &core->cpus_before) == 0) {
        cpu_set_t one = {0};
        CPU_SET(core->cpu, &one);
        sched_setaffinity(0, sizeof one, &one);
    }
    return core;
}

struct core *core_for_work(void)
{
    return move_to(core_keep(CORE_OWN));
}

/* The helped thread's hold on the machine serves for both. One of its own could wait behind a run that wants to be
 * alone, which waits for the helped thread. */
struct core *core_to_help(const struct core *helped)
{
    if (!helped)
        return NULL;
    g_autoptr(GArray) places = list_places();
    struct core *core = g_new(struct core, 1);
    *core = (struct core){.lock = -1, .machine_lock = -1};
    if (!take_free(core, places))
        core->cpu = helped->cpu;
    return move_to(core);
}

void core_release(struct core *core)
{
    if (CPU_COUNT(&core->cpus_before) > 0)
        sched_setaffinity(0, sizeof core->cpus_before, &core->cpus_before);
    if (held == core)
        held = NULL;
    fd_scope_end(&core->lock);
    fd_scope_end(&core->machine_lock);
    g_free(core);
}
