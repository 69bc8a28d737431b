#include "judge/run/attempts.h"

#include "base/units.h"

#include <fcntl.h>
#include <sys/stat.h>

enum {
    LARGE_OUTPUT_BYTES = 1 << 20
};

/* Stores a large output while it is being checked. Even on one core, that hides the wait for the disk. */
struct helper {
    const struct store *store;
    const struct core *helped;
    GThread *thread;
    int output; /* with a position of its own */
    struct hash hash;
};

/* A failure is met again, and reported, by the thread that it helps. */
static void *store_meanwhile(void *context)
{
    struct helper *helper = context;
    scoped_fd int output = helper->output;
    scoped(core) struct core *core = core_to_help(helper->helped);
    struct error ignored;
    return store_put_fd(helper->store, output, &helper->hash, &ignored) ? helper : NULL;
}

static void start_helper(void *context, int output)
{
    struct helper *helper = context;
    struct stat status;
    if (fstat(output, &status) != 0 || status.st_size < LARGE_OUTPUT_BYTES)
        return;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", output);
    helper->output = open(path, O_RDONLY | O_CLOEXEC);
    if (helper->output >= 0)
        helper->thread = g_thread_new("store", store_meanwhile, helper);
}

/* One core serves for the run, its check and its packing, so that it is waited for once. */
static bool attempt(const struct runner *runner, struct run_request request, const struct store *store, struct run *run,
                    struct error *error)
{
    scoped(core) struct core *core = core_keep(request.core_use);
    scoped_fd int output = -1;
    struct helper helper = {.store = store, .helped = core};
    request.preview = start_helper;
    request.context = &helper;
    const bool ran = runner_run(runner, &request, &run->result, &output, error);
    run->ended_at = clock_unix_s();
    if (helper.thread && g_thread_join(helper.thread)) {
        run->output_hash = helper.hash;
        return ran;
    }
    if (!ran || output < 0)
        return ran;
    scoped(core) struct core *packing = core_for_work();
    return store_put_fd(store, output, &run->output_hash, error);
}

static struct run *run_at(GArray *attempts, guint index)
{
    return &g_array_index(attempts, struct run, index);
}

GArray *attempts_make(const struct runner *runner, const struct run_request *request, const struct store *store,
                      bool retries_near_miss, struct error *error)
{
    g_autoptr(GArray) attempts = runs_new();
    guint chosen = 0;
    for (int repeats = DISTURBED_REPEATS;;) {
        g_array_set_size(attempts, attempts->len + 1);
        struct run *run = run_at(attempts, attempts->len - 1);
        if (!attempt(runner, *request, store, run, error))
            return NULL;
        if (run_is_calmer(&run->result, &run_at(attempts, chosen)->result))
            chosen = attempts->len - 1;
        if (run->result.disturbed && repeats-- > 0)
            continue;
        if (!retries_near_miss || !run_at(attempts, chosen)->result.near_miss)
            break;
        retries_near_miss = false;
        chosen = attempts->len;
    }
    run_at(attempts, chosen)->counts = true;
    return g_steal_pointer(&attempts);
}
