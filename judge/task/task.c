#include "judge/task/task.h"

#include "judge/task/shifting.h"

struct task *task_open(const char *folder, struct error *error)
{
    if (folder) {
        error_set(error, "%s: this build cannot read task packs", folder);
        return NULL;
    }
    return g_memdup2(&shifting_task, sizeof shifting_task);
}

void task_free(struct task *task)
{
    g_free(task);
}
