#include "judge/run/slurm/cluster.h"

#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "judge/run/slurm/queue.h"
#include "judge/run/slurm/task.h"

#include <string.h>

enum {
    SHORTEST_PAUSE_MS = 250,
    LONGEST_PAUSE_MS = 15000, /* Slurm's makers ask programs not to call squeue in a tight loop */
    QUIET_MS = 60000,         /* after this long without a result, say what the queue is waiting for */
    OWN_MEMORY_MIB = 512      /* for the judge and the runtime's helpers */
};

#define CLUSTERS_FILE "clusters"

struct cluster_work {
    const struct cluster *cluster;
    const struct worker_config *config;
    struct store shared;
    struct db *db;
    GArray *due; /* the runs still to come back */
    size_t total, ended;
    struct judging_report *report;
    GHashTable *shipped; /* hashes, as text; an entry is copied and checked once, not once for each test */
};

/* Comes before copying: the contest's store trusts a file by its name, so a damaged one must never get there. */
static bool check_outputs(const struct cluster_work *work, const GArray *attempts, struct error *error)
{
    for (guint i = 0; i < attempts->len; i++) {
        const struct hash *output = &g_array_index(attempts, struct run, i).output_hash;
        if (output->hex[0] && !store_stream(&work->shared, output, NULL, NULL, error))
            return false;
    }
    return true;
}

static bool fetch_outputs(const struct cluster_work *work, const GArray *attempts, struct error *error)
{
    for (guint i = 0; i < attempts->len; i++) {
        const struct hash *output = &g_array_index(attempts, struct run, i).output_hash;
        if (output->hex[0] && !store_copy(&work->shared, work->config->store, output, error))
            return false;
    }
    return true;
}

/* update-task cannot reach what is on its way. A node that an earlier release set going names no checker, but used
 * the one in the shared folder. */
static bool check_task(const struct cluster_work *work, const struct due_run *due_run, const struct run *run,
                       struct error *error)
{
    const struct task *task = work->config->task;
    struct hash present, used = run->checker_digest;
    scoped(task) struct task *shipped = used.hex[0] ? NULL : task_open(work->shared.folder, error);
    if (!task->checker_digest(task, &present, error) ||
        (!used.hex[0] && !(shipped && shipped->checker_digest(shipped, &used, error))))
        return false;
    return (hash_equal(&used, &present) &&
            (!due_run_needs_answer(due_run, task) ||
             store_stream(&work->shared, &due_run->test->solution_hash, NULL, NULL, error))) ||
           error_set(error, "the task was updated after it was sent out");
}

/* A result that is damaged, outdated, or from another node than the test's earlier ones, is as good as lost. */
static bool take_result(struct cluster_work *work, const struct due_run *due_run, bool *taken, struct error *error)
{
    g_autofree char *home = NULL;
    if (!test_home_node(work->db, due_run->test->id, due_run->limits_id, &home, error))
        return false;
    struct error flaw;
    g_autoptr(GArray) attempts = result_read(work->shared.folder, due_run, &flaw);
    const char *node = attempts ? g_array_index(attempts, struct run, 0).node : NULL;
    *taken = attempts &&
             (!home || strcmp(home, node) == 0 || error_set(&flaw, "it ran on %s, not on %s", node, home)) &&
             check_task(work, due_run, &g_array_index(attempts, struct run, 0), &flaw) &&
             check_outputs(work, attempts, &flaw);
    if (*taken) {
        g_autofree char *text = due_run_describe(due_run, attempts, work->config->task);
        progress_step(work->config->progress, ++work->ended, work->total, "%s (%s)", text, node);
        return fetch_outputs(work, attempts, error) && judging_record(work->db, due_run, attempts, work->report, error);
    }
    progress_note(work->config->progress, "the result of %s on %s is set aside: %s", due_run->entry->id,
                  due_run->test->name, flaw.message);
    return result_remove(work->shared.folder, due_run, error);
}

static bool collect(struct cluster_work *work, struct error *error)
{
    g_autofree char *results = g_build_filename(work->shared.folder, "results", NULL);
    if (!path_exists(results))
        return true;
    g_autoptr(GPtrArray) names = folder_list(results, error);
    if (!names)
        return false;
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_add(present, names->pdata[i]);

    guint kept = 0;
    for (guint i = 0; i < work->due->len; i++) {
        const struct due_run due_run = g_array_index(work->due, struct due_run, i);
        g_autofree char *name = result_name(&due_run);
        bool taken = false;
        if (g_hash_table_contains(present, name) && !take_result(work, &due_run, &taken, error))
            return false;
        if (!taken)
            g_array_index(work->due, struct due_run, kept++) = due_run;
    }
    g_array_set_size(work->due, kept);
    return true;
}

/* The queue is read before the results, so that those of the last task to end are seen. */
static bool collect_until_queue_is_empty(struct cluster_work *work, struct slurm_queue *queue, struct error *error)
{
    progress_step(work->config->progress, work->ended, work->total, "waiting for Slurm");
    int64_t quiet_since_ms = clock_monotonic_ms();
    for (int pause_ms = SHORTEST_PAUSE_MS;; pause_ms = MIN(pause_ms + pause_ms / 10, LONGEST_PAUSE_MS)) {
        const size_t ended_before = work->ended;
        if (!slurm_queue_advance(queue, error) || !collect(work, error))
            return false;
        if (queue->length == 0)
            return true;
        if (work->ended > ended_before)
            quiet_since_ms = clock_monotonic_ms();
        else if (clock_monotonic_ms() - quiet_since_ms > QUIET_MS && *queue->waiting_for) {
            progress_note(work->config->progress, "Slurm says: %s", queue->waiting_for);
            quiet_since_ms = clock_monotonic_ms() + 9 * QUIET_MS;
        }
        g_usleep(pause_ms * 1000);
    }
}

/* A file that is lost stops only the runs that need it. */
static bool ship_file(const struct cluster_work *work, const struct hash *hash, struct error *error)
{
    struct error flaw;
    if (!g_hash_table_add(work->shipped, (char *)hash->hex) ||
        store_copy(work->config->store, &work->shared, hash, error))
        return true;
    if (store_check(work->config->store, hash, &flaw))
        return false;
    progress_note(work->config->progress, "%s", flaw.message);
    return true;
}

static bool ship_files(const struct cluster_work *work, const struct due_run *due_runs, size_t count,
                       struct error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!ship_file(work, &due_runs[i].entry->run_hash, error))
            return false;
    return ship_file(work, &due_runs->test->input_hash, error) &&
           (!due_run_needs_answer(due_runs, work->config->task) ||
            ship_file(work, &due_runs->test->solution_hash, error));
}

/* Writes one test's task, and adds its node to `nodes` ("" for any). */
static bool ship_test(struct cluster_work *work, const struct due_run *due_runs, size_t count, GHashTable *states,
                      GPtrArray *nodes, struct error *error)
{
    g_autofree char *home = NULL;
    if (!test_home_node(work->db, due_runs->test->id, due_runs->limits_id, &home, error))
        return false;
    const char *state = home ? g_hash_table_lookup(states, home) : NULL;
    if (home && (!state || slurm_state_is_dead(state))) {
        progress_note(work->config->progress,
                      "test %s was begun on %s, which is %s, and its times must come from one machine. Finish it "
                      "there, or run it anew with 'judge --again --test %s --on slurm'",
                      due_runs->test->name, home, state ?: "not a node of this cluster", due_runs->test->name);
        return true;
    }
    g_ptr_array_add(nodes, g_strdup(home ?: ""));
    return ship_files(work, due_runs, count, error) &&
           slurm_task_write(work->shared.folder, (int)nodes->len - 1, &work->config->limits, due_runs, count, error);
}

/* Starts from an empty folder, which only its owner can read. */
static bool make_shared_folder(const char *folder, const struct task *task, const char *clusters, struct error *error)
{
    g_autofree char *results = g_build_filename(folder, "results", NULL);
    g_autofree char *program = g_build_filename(folder, "shiftjudge", NULL);
    g_autofree char *record = g_build_filename(folder, CLUSTERS_FILE, NULL);
    return tree_remove(folder, error) &&
           (g_mkdir_with_parents(results, 0700) == 0 || error_errno(error, "cannot make %s", results)) &&
           file_replace(record, clusters, strlen(clusters), error) && tree_copy("/proc/self/exe", program, error) &&
           task->copy(task, folder, error);
}

static bool ship_tests(struct cluster_work *work, struct slurm *slurm, GPtrArray *nodes, struct error *error)
{
    g_autoptr(GHashTable) states = slurm_nodes(slurm, error);
    if (!states || !make_shared_folder(work->shared.folder, work->config->task, slurm->clusters, error))
        return false;
    progress_step(work->config->progress, work->ended, work->total, "copying to the shared folder");
    const struct due_run *due_runs = (const struct due_run *)(void *)work->due->data;
    for (guint first = 0, end = 0; first < work->due->len; first = end) {
        while (end < work->due->len && due_runs[end].test == due_runs[first].test)
            end++;
        if (!ship_test(work, due_runs + first, end - first, states, nodes, error))
            return false;
    }
    return true;
}

/* Waits first for any tasks of ours that no shared folder told of, since the folder is about to be emptied. */
static bool send_out_and_collect(struct cluster_work *work, struct error *error)
{
    const struct cluster *cluster = work->cluster;
    const struct limits *limits = &work->config->limits;
    scoped(slurm) struct slurm slurm = {0};
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    struct slurm_queue queue = {.slurm = &slurm,
                                .folder = cluster->folder,
                                .memory_mib = ((limits->memory_bytes + limits->output_bytes) >> 20) + OWN_MEMORY_MIB,
                                .nodes = nodes};
    if (!slurm_open(&slurm, cluster->name, cluster->options, work->config->progress, error) ||
        !collect_until_queue_is_empty(work, &queue, error) || !ship_tests(work, &slurm, nodes, error) ||
        !slurm_queue_advance(&queue, error))
        return false;
    if (queue.sent > 0)
        progress_note(
            work->config->progress,
            "sent %d %s to Slurm as %s. If you stop this command they go on, and running it again collects them",
            queue.sent, text_plural(queue.sent, "test", "tests"), cluster->name);
    return collect_until_queue_is_empty(work, &queue, error);
}

/* Leaves out the runs that another command did while this one waited. */
static bool drop_stale_due_runs(struct cluster_work *work, struct error *error)
{
    for (guint i = work->due->len; i-- > 0;) {
        bool current;
        if (!due_run_is_current(work->db, &g_array_index(work->due, struct due_run, i), &current, error))
            return false;
        if (!current) {
            g_array_remove_index(work->due, i);
            work->ended++;
        }
    }
    return true;
}

/* The tasks are where they were sent, whatever the settings say today. A folder of release 1.0 has no record. */
static bool recall_clusters(const char *folder, struct slurm *slurm, struct error *error)
{
    g_autofree char *path = g_build_filename(folder, CLUSTERS_FILE, NULL);
    if (!path_exists(path))
        return true;
    g_autoptr(GBytes) record = file_read(path, SIZE_MAX, error);
    if (!record)
        return false;
    g_free(slurm->clusters);
    slurm->clusters = g_strdup(g_bytes_get_data(record, NULL) ?: "");
    return true;
}

bool cluster_collect(const struct cluster *cluster, const struct worker_config *config, struct db *db,
                     const GArray *due_runs, struct judging_report *report, struct error *error)
{
    scoped(slurm) struct slurm slurm = {0};
    if (!slurm_open(&slurm, cluster->name, cluster->options, config->progress, error) ||
        !recall_clusters(cluster->folder, &slurm, error))
        return false;
    g_autoptr(GArray) due = g_array_copy((GArray *)due_runs);
    struct cluster_work work = {cluster, config, {cluster->folder}, db, due, .total = due_runs->len, .report = report};
    return collect_until_queue_is_empty(&work, &(struct slurm_queue){.slurm = &slurm}, error);
}

bool cluster_run(const struct cluster *cluster, const struct worker_config *config, struct db *db,
                 const GArray *due_runs, struct judging_report *report, struct error *error)
{
    g_autoptr(GArray) due = g_array_copy((GArray *)due_runs);
    g_autoptr(GHashTable) shipped = g_hash_table_new(g_str_hash, g_str_equal);
    struct cluster_work work = {
        cluster, config, {cluster->folder}, db, due, .total = due_runs->len, .report = report, .shipped = shipped};
    if (!drop_stale_due_runs(&work, error) || (due->len > 0 && !send_out_and_collect(&work, error)))
        return false;
    if (due->len == 0)
        return tree_remove(cluster->folder, error);
    return error_set(
        error,
        "%u %s not come back from Slurm. The tasks' logs are in %s; judge again to send out what is missing. "
        "If tasks ran and left no logs, set [slurm] folder to one that the nodes share",
        due->len, text_plural(due->len, "run did", "runs did"), cluster->folder);
}
