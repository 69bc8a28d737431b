#include "judge/run/slurm/queue.h"

enum {
    /* Half of what a whole cluster holds by default (MaxJobCount). A full one shuts other users out, and keeps sbatch
     * waiting for minutes. */
    MOST_QUEUED = 5000
};

/* The node without which the task cannot leave the queue, or "". Slurm itself ends a running task whose node dies. */
static const char *awaited_node(char **task)
{
    if (g_str_equal(task[QUEUE_STATE], "PENDING"))
        return task[QUEUE_WANTED_NODE];
    return g_str_equal(task[QUEUE_STATE], "COMPLETING") ? task[QUEUE_GIVEN_NODE] : "";
}

/* A cancelled task stays in the list, so that the queue counts as empty only once Slurm shows it so. */
static bool give_up_on_dead_nodes(struct slurm *slurm, GPtrArray *tasks, struct error *error)
{
    g_autoptr(GHashTable) states = NULL;
    for (guint i = tasks->len; i-- > 0;) {
        char **task = tasks->pdata[i];
        const char *node = awaited_node(task);
        if (!*node)
            continue;
        if (!states && !(states = slurm_nodes(slurm, error)))
            return false;
        const char *state = g_hash_table_lookup(states, node);
        if (!state || !slurm_state_is_dead(state))
            continue;
        if (!g_str_equal(task[QUEUE_STATE], "PENDING")) {
            g_ptr_array_remove_index(tasks, i);
            continue;
        }
        progress_note(slurm->progress, "cancelling task %s, which waits for %s, whose state is %s", task[QUEUE_ID],
                      node, state);
        if (!slurm_cancel_pending(slurm, task[QUEUE_ID], error))
            return false;
    }
    return true;
}

static void take_stock(struct slurm_queue *queue, const GPtrArray *tasks)
{
    queue->length = (int)tasks->len;
    *queue->waiting_for = '\0';
    for (guint i = 0; i < tasks->len; i++)
        if (g_str_equal(((char **)tasks->pdata[i])[QUEUE_STATE], "RUNNING"))
            return;
    if (tasks->len > 0) {
        char **task = tasks->pdata[0];
        g_snprintf(queue->waiting_for, sizeof queue->waiting_for, "%s %s", task[QUEUE_STATE], task[QUEUE_REASON]);
    }
}

/* The next tasks that can share an array. */
static struct slurm_array next_array(const struct slurm_queue *queue, int most)
{
    char **nodes = (char **)queue->nodes->pdata + queue->sent;
    int count = 1;
    while (count < MIN(most, (int)queue->nodes->len - queue->sent) && g_str_equal(nodes[count], *nodes))
        count++;
    return (struct slurm_array){queue->folder, queue->sent, count, *nodes, queue->memory_mib};
}

/* A site's limits also count the user's other jobs, so they are found by trial: a refused array is halved. */
static bool send_what_fits(struct slurm_queue *queue, struct error *error)
{
    const int total = (int)queue->nodes->len;
    const int room = queue->full_at ?: MOST_QUEUED;
    for (int most = total; queue->length < room && most > 0 && queue->sent < total;) {
        const struct slurm_array array = next_array(queue, MIN(most, room - queue->length));
        bool too_many;
        if (slurm_submit(queue->slurm, &array, &too_many, error)) {
            queue->sent += array.count;
            queue->length += array.count;
            continue;
        }
        most = array.count / 2;
        if (!too_many || (most == 0 && queue->length == 0))
            return false;
        if (most > 0)
            continue;
        if (!queue->full_at)
            progress_note(queue->slurm->progress,
                          "Slurm takes only %d at a time, so this command sends the other tests as those end",
                          queue->length);
        queue->full_at = queue->length;
    }
    return true;
}

bool slurm_queue_advance(struct slurm_queue *queue, struct error *error)
{
    g_autoptr(GPtrArray) tasks = slurm_tasks(queue->slurm, error);
    if (!tasks || !give_up_on_dead_nodes(queue->slurm, tasks, error))
        return false;
    take_stock(queue, tasks);
    return !queue->nodes || send_what_fits(queue, error);
}
