/* The queue against the mock of Slurm's commands, at a size that no contest in a test could have. */
#include "judge/run/slurm/queue.h"
#include "tests/support/unit.h"

#include <unistd.h>

static void use_mock(const struct scratch *scratch)
{
    g_autofree char *mock = g_build_filename(g_getenv("ROOT"), "tests/support/mock-slurm", NULL);
    for (const char *const *name = (const char *const[]){"sbatch", "squeue", NULL}; *name; name++) {
        g_autofree char *link = g_build_filename(scratch->path, *name, NULL);
        assert_int_equal(symlink(mock, link), 0);
    }
    g_autofree char *path = g_strconcat(scratch->path, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, true);
    /* The mock locks its folder, and a scratch folder is locked already. */
    g_autofree char *hold = test_write(scratch, "slurm/hold", ""), *folder = g_path_get_dirname(hold);
    g_setenv("MOCK_SLURM", folder, true);
}

static void assert_advances_to(struct slurm_queue *queue, int sent)
{
    struct error error;
    assert_ok(slurm_queue_advance(queue, &error), &error);
    assert_int_equal(queue->sent, sent);
    assert_int_equal(queue->length, 5000);
}

TEST(half_of_a_cluster_is_left_to_its_other_users)
{
    struct error error;
    scoped(scratch) struct scratch *scratch = test_scratch();
    use_mock(scratch);
    scoped(slurm) struct slurm slurm = {0};
    assert_ok(slurm_open(&slurm, "sample", "", NULL, &error), &error);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    while (nodes->len < 10000)
        g_ptr_array_add(nodes, (void *)"");
    struct slurm_queue queue = {.slurm = &slurm, .folder = scratch->path, .memory_mib = 1, .nodes = nodes};
    assert_advances_to(&queue, 5000);
    assert_advances_to(&queue, 5000);

    g_autofree char *cluster = g_build_filename(scratch->path, "slurm/local", NULL);
    g_autoptr(GPtrArray) tasks = folder_list(cluster, &error);
    g_autofree char *ended = g_build_filename(cluster, tasks->pdata[0], NULL);
    assert_ok(tree_remove(ended, &error), &error);
    assert_advances_to(&queue, 5001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(half_of_a_cluster_is_left_to_its_other_users)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
