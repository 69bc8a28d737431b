#include "judge/run/workers.h"

#include "base/objective.h"
#include "base/text.h"
#include "base/units.h"
#include "judge/run/attempts.h"
#include "judge/run/file_cache.h"

enum {
    BUSY_PAUSE_US = 50000
};

/* What the threads share. */
struct worker_pool {
    const struct worker_config *config;
    struct runner *runner;
    struct file_cache *cache;
    enum core_use core_use;
    GAsyncQueue *finished;
    struct hash checker_digest;
};

/* What only the calling thread touches. */
struct dispatch {
    const struct worker_config *config;
    const struct worker_hooks *hooks;
    GQueue waiting;
    size_t total, ended, under_way;
};

char *due_run_describe(const struct due_run *due_run, const GArray *attempts, const struct task *task)
{
    const struct run_result *result = &runs_chosen(attempts)->result;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s on %s: %s", due_run->entry->id, due_run->test->name, verdict_name(result->verdict));
    if (result->verdict == VERDICT_SOLVED)
        g_string_append_printf(text, ", %s %s", task->objective_name,
                               objective_format_or(result->objective_text, result->objective));
    return g_string_free(g_string_append(text, result->disturbed ? " (disturbed)" : ""), false);
}

bool due_run_needs_answer(const struct due_run *due_run, const struct task *task)
{
    return task->checks_answer && due_run->test->solution_hash.hex[0];
}

static GArray *do_due_run(const struct worker_pool *pool, const struct due_run *due_run, struct error *error)
{
    scoped(cached_file) struct cached_file files = {0}, input = {0}, answer = {0};
    const bool wants_answer = due_run_needs_answer(due_run, pool->config->task);
    if (!file_cache_get(pool->cache, &due_run->entry->run_hash, CACHED_BUNDLE, &files, error) ||
        !file_cache_get(pool->cache, &due_run->test->input_hash, CACHED_FILE, &input, error) ||
        (wants_answer && !file_cache_get(pool->cache, &due_run->test->solution_hash, CACHED_FILE, &answer, error)))
        return NULL;
    const struct run_request request = {
        .program = {files.path, due_run->entry->program_path, due_run->entry->program_kind,
                    due_run->entry->run_command},
        .input_path = input.path,
        .answer_path = answer.path,
        .limits = pool->config->limits,
        .core_use = due_run->settles ? CORE_ALONE : pool->core_use,
    };
    GArray *attempts = attempts_make(pool->runner, &request, pool->config->store, !due_run->only_times, error);
    for (guint i = 0; attempts && i < attempts->len; i++) {
        g_array_index(attempts, struct run, i).node = g_strdup(pool->config->node);
        g_array_index(attempts, struct run, i).checker_digest = pool->checker_digest;
    }
    return attempts;
}

static void work(void *due_run, void *shared)
{
    const struct worker_pool *pool = shared;
    struct finished_run *finished = g_new0(struct finished_run, 1);
    finished->due_run = due_run;
    finished->attempts = do_due_run(pool, due_run, &finished->fault);
    g_async_queue_push(pool->finished, finished);
}

static void finished_run_free(void *pointer)
{
    struct finished_run *finished = pointer;
    g_clear_pointer(&finished->attempts, g_array_unref);
    g_free(finished);
}

/* Queues the runs whose runtime works. */
static void prepare_runtimes(struct dispatch *dispatch, struct runner *runner, const GArray *due_runs)
{
    g_autoptr(GHashTable) broken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < due_runs->len; i++) {
        struct due_run *due_run = &g_array_index(due_runs, struct due_run, i);
        const struct program program = {.kind = due_run->entry->program_kind, .command = due_run->entry->run_command};
        g_autofree char *key = g_strjoin(" ", program_kind_name(program.kind), program.command, NULL);
        if (g_hash_table_contains(broken, key))
            continue;
        struct error fault;
        if (runner_prepare_program(runner, &program, dispatch->config->progress, &fault)) {
            g_queue_push_tail(&dispatch->waiting, due_run);
        } else {
            progress_note(dispatch->config->progress, "%s", fault.message);
            g_hash_table_add(broken, g_steal_pointer(&key));
        }
    }
    dispatch->total = dispatch->waiting.length;
}

/* Keeps `most` runs under way if it can. Those that another command holds go to the back of the queue. */
static bool start_due_runs(struct dispatch *dispatch, GThreadPool *threads, size_t most, struct error *error)
{
    for (guint asked = dispatch->waiting.length; asked > 0 && dispatch->under_way < most; asked--) {
        struct due_run *due_run = g_queue_pop_head(&dispatch->waiting);
        enum claim claim;
        if (!dispatch->hooks->claim(dispatch->hooks->context, due_run, &claim, error))
            return false;
        if (claim == CLAIM_BUSY)
            g_queue_push_tail(&dispatch->waiting, due_run);
        else if (claim == CLAIM_NEEDLESS)
            dispatch->ended++;
        else if (g_thread_pool_push(threads, due_run, NULL))
            dispatch->under_way++;
    }
    return true;
}

static void report(struct dispatch *dispatch, const struct finished_run *finished)
{
    const struct due_run *due_run = finished->due_run;
    if (!finished->attempts) {
        progress_note(dispatch->config->progress, "%s on %s: %s", due_run->entry->id, due_run->test->name,
                      finished->fault.message);
        if (!store_takes_files(dispatch->config->store)) /* then no run could keep its output */
            g_queue_clear(&dispatch->waiting);
        return;
    }
    g_autofree char *text = due_run_describe(due_run, finished->attempts, dispatch->config->task);
    progress_step(dispatch->config->progress, ++dispatch->ended, dispatch->total, "%s", text);
}

/* Takes all that has finished in one batch, so that a slow disk costs one commit for many quick runs. */
static bool collect(struct dispatch *dispatch, GAsyncQueue *queue, struct error *error)
{
    g_autoptr(GPtrArray) batch = g_ptr_array_new_with_free_func(finished_run_free);
    for (void *next = g_async_queue_timeout_pop(queue, BUSY_PAUSE_US); next; next = g_async_queue_try_pop(queue))
        g_ptr_array_add(batch, next);
    dispatch->under_way -= batch->len;
    if (batch->len > 0 && !dispatch->hooks->finish(dispatch->hooks->context, batch, error))
        return false;
    for (guint i = 0; i < batch->len; i++)
        report(dispatch, batch->pdata[i]);
    return true;
}

static bool dispatch_all(struct dispatch *dispatch, struct worker_pool *pool, int workers, struct error *error)
{
    g_autoptr(GError) cause = NULL;
    GThreadPool *threads = g_thread_pool_new(work, pool, workers, true, &cause);
    bool going = !cause || error_set(error, "cannot start %d workers: %s", workers, cause->message);
    progress_step(dispatch->config->progress, 0, dispatch->total, "starting");
    while (going && (dispatch->waiting.length > 0 || dispatch->under_way > 0)) {
        /* Twice as many as there are workers, so that none stands idle during a commit. */
        going = start_due_runs(dispatch, threads, 2 * workers, error) && collect(dispatch, pool->finished, error);
    }
    if (threads)
        g_thread_pool_free(threads, true, true);
    g_queue_clear(&dispatch->waiting);
    return going;
}

bool workers_run(const struct worker_config *config, const GArray *due_runs, const struct worker_hooks *hooks,
                 struct error *error)
{
    if (due_runs->len == 0)
        return true;
    struct hash checker_digest;
    if (!config->task->checker_digest(config->task, &checker_digest, error))
        return false;
    scoped(runner) struct runner *runner = runner_new(config->task, error);
    scoped(file_cache) struct file_cache *cache = runner ? file_cache_new(config->store, error) : NULL;
    if (!cache)
        return false;
    runner_hide(runner, config->store->folder);

    const int workers = config->workers ?: runner_default_jobs(&config->limits);
    const bool crowded = workers > cores_count();
    if (crowded)
        progress_note(config->progress, "%d jobs must share %d cores, which makes the times less exact", workers,
                      cores_count());
    g_autoptr(GAsyncQueue) finished = g_async_queue_new_full(finished_run_free);
    struct worker_pool pool = {config, runner, cache, crowded ? CORE_SHARED : CORE_OWN, finished, checker_digest};
    struct dispatch dispatch = {.config = config, .hooks = hooks};
    prepare_runtimes(&dispatch, runner, due_runs);
    if (!dispatch_all(&dispatch, &pool, workers, error))
        return false;
    const size_t undone = due_runs->len - dispatch.ended;
    return undone == 0 || error_set(error, "%zu %s pending through a fault of the judge's own; mend it and judge again",
                                    undone, text_plural(undone, "run stays", "runs stay"));
}
