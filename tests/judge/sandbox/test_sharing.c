/* Sharing the machine: with other runs, and with other work. The whole test keeps to one processor. */
#include "judge/runtime/allowance.h"
#include "judge/sandbox/tool.h"
#include "tests/support/scripted_runs.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/stat.h>

enum {
    HOGS = 3
};

struct rival {
    enum core_use use;
    int got_in;
};

static void *take_core(void *context)
{
    struct rival *rival = context;
    struct error error;
    scoped(core) struct core *core = core_take(rival->use, &error);
    g_atomic_int_set(&rival->got_in, core != NULL);
    return NULL;
}

TEST(a_core_has_one_run_at_a_time)
{
    static const struct {
        enum core_use first, second;
    } waits[] = {{CORE_OWN, CORE_OWN}, {CORE_OWN, CORE_ALONE}, {CORE_ALONE, CORE_OWN}, {CORE_ALONE, CORE_SHARED}};
    assert_int_equal(cores_count(), 1);
    for (size_t i = 0; i < G_N_ELEMENTS(waits); i++) {
        struct error error;
        struct core *held = core_take(waits[i].first, &error);
        assert_ok(held, &error);
        assert_int_equal(held->cpu, sched_getcpu());
        struct rival rival = {waits[i].second, false};
        GThread *thread = g_thread_new("rival", take_core, &rival);
        g_usleep(30000);
        const bool got_in_early = g_atomic_int_get(&rival.got_in);
        core_release(held);
        g_thread_join(thread);
        assert_false(got_in_early);
        assert_true(rival.got_in);
    }
}

static void heed_load(bool heed)
{
    g_setenv("SHIFTJUDGE_IGNORE_LOAD", heed ? "" : "1", true);
}

static void *run_tool(void *ended)
{
    struct error error;
    scoped(tool_result) struct tool_result result = {0};
    const struct tool_request request = {.argv = (const char *[]){"true", NULL}};
    g_atomic_int_set((int *)ended, tool_run(&request, &result, &error));
    return NULL;
}

TEST(a_tool_waits_for_another_threads_run_but_not_for_its_own)
{
    heed_load(true);
    struct error error;
    struct core *held = core_take(CORE_OWN, &error);
    assert_ok(held, &error);
    int ended = false, own_ended = false;
    GThread *thread = g_thread_new("tool", run_tool, &ended);
    run_tool(&own_ended);
    g_usleep(100000);
    const bool ended_early = g_atomic_int_get(&ended);
    core_release(held);
    g_thread_join(thread);
    heed_load(false);
    assert_true(own_ended);
    assert_false(ended_early);
    assert_true(ended);
}

struct hogs {
    GThread *threads[HOGS];
    int stop;
};

static void *hog(void *stop)
{
    const int64_t deadline_us = g_get_monotonic_time() + 30 * G_USEC_PER_SEC;
    while (!g_atomic_int_get((int *)stop) && g_get_monotonic_time() < deadline_us)
        ;
    return NULL;
}

static struct hogs *hogs_start(void)
{
    struct hogs *hogs = g_new0(struct hogs, 1);
    for (int i = 0; i < HOGS; i++)
        hogs->threads[i] = g_thread_new("hog", hog, &hogs->stop);
    return hogs;
}

static void hogs_stop(struct hogs *hogs)
{
    g_atomic_int_set(&hogs->stop, true);
    for (int i = 0; i < HOGS; i++)
        g_thread_join(hogs->threads[i]);
    g_free(hogs);
}
SCOPED_POINTER(hogs, hogs_stop)

TEST(a_busy_machine_causes_no_time_out)
{
    scoped(hogs) struct hogs *hogs = hogs_start();
    scoped(run_result) struct run_result result =
        run_scripted(*state, PROGRAM_ELF, "spin 200", (struct limits){.cpu_ms = 250, .wall_ms = 280});
    assert_int_equal(result.verdict, VERDICT_SOLVED);
    assert_true(result.wall_ms > 280);
}

static struct run_result run_heeding_load(struct runner *runner, const char *script)
{
    heed_load(true);
    const struct run_result result = run_scripted(runner, PROGRAM_ELF, script, (struct limits){0});
    heed_load(false);
    return result;
}

TEST(what_others_take_is_a_disturbance_unless_the_program_sleeps)
{
    scoped(hogs) struct hogs *hogs = hogs_start();
    scoped(run_result) struct run_result working = run_heeding_load(*state, "spin 200");
    assert_true(working.disturbed);
    assert_in_range(working.disturbance_ms, (working.wall_ms - working.cpu_ms) / 2,
                    working.wall_ms - working.cpu_ms + 15);
    scoped(run_result) struct run_result sleeping = run_heeding_load(*state, "nap 1500");
    assert_in_range(sleeping.disturbance_ms, 0, sleeping.wall_ms - 1000);
}

TEST(a_programs_own_threads_are_no_disturbance)
{
    scoped(run_result) struct run_result result = run_heeding_load(*state, "spin-in-threads 400");
    assert_in_range(result.disturbance_ms, 0, result.wall_ms - result.cpu_ms + 15);
}

static char *allowance_file(void)
{
    g_autofree char *pattern = g_build_filename(g_get_user_cache_dir(), "shiftjudge/allowance-java-*", NULL);
    g_autoptr(GPtrArray) paths = sandbox_view(pattern);
    assert_int_equal(paths->len, 1);
    return g_strdup(paths->pdata[0]);
}

static int64_t get_allowance(const struct runtime *runtime)
{
    struct error error;
    int64_t allowance_ms = 0;
    scoped(sandbox) struct sandbox *sandbox = sandbox_new(&error);
    assert_ok(sandbox && allowance_get(sandbox, runtime, &allowance_ms, &error), &error);
    return allowance_ms;
}

/* With Java, since a quick machine may start Mono too soon to outgrow any allowance. */
TEST(an_allowance_is_kept_until_it_is_in_doubt)
{
    struct error error;
    scoped(runtime) struct runtime *java = runtime_find(PROGRAM_JAVA, &error);
    assert_ok(java && runtime_prepare(java, NULL, &error), &error);
    assert_int_equal(allowance_known_ms(java), -1);
    {
        scoped(hogs) struct hogs *hogs = hogs_start();
        const int64_t measured_ms = get_allowance(java);
        assert_int_equal(allowance_known_ms(java), measured_ms);
    }
    g_autofree char *path = allowance_file();
    g_autoptr(GBytes) text = file_read(path, 100, &error);
    assert_contains(g_bytes_get_data(text, NULL), "busy");

    static const struct {
        const char *text;
        bool old, kept;
    } cases[] = {
        {"9000 ms, quiet\n", true, true},
        {"9000 ms, busy\n", false, true},
        {"9000 ms, busy\n", true, false},
        {"9000 m", false, false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_ok(file_write(path, cases[i].text, strlen(cases[i].text), &error), &error);
        if (cases[i].old)
            utimensat(AT_FDCWD, path, (struct timespec[]){{0, 0}, {0, 0}}, 0);
        assert_int_equal(get_allowance(java) == 9000, cases[i].kept);
    }
    static const char outgrown[] = "0 ms, quiet\n";
    assert_ok(file_write(path, outgrown, strlen(outgrown), &error), &error);
    utimensat(AT_FDCWD, path, (struct timespec[]){{0, 0}, {0, 0}}, 0);
    assert_true(get_allowance(java) > 0);
    java->fingerprint = hash_bytes("upgraded", 8);
    assert_int_equal(allowance_known_ms(java), -1);
}

int main(void)
{
    cpu_set_t one = {0};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    /* Not in $TMPDIR, which under root may be out of the sandbox's reach, and so of no use as a cache. */
    struct error error;
    scoped(scratch) struct scratch *cache = scratch_make_in("/tmp", &error);
    if (!cache || chmod(cache->path, 0755) != 0 || !g_setenv("XDG_CACHE_HOME", cache->path, true))
        return 1;

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_core_has_one_run_at_a_time),
        cmocka_unit_test(a_busy_machine_causes_no_time_out),
        cmocka_unit_test(a_tool_waits_for_another_threads_run_but_not_for_its_own),
        cmocka_unit_test(what_others_take_is_a_disturbance_unless_the_program_sleeps),
        cmocka_unit_test(a_programs_own_threads_are_no_disturbance),
        cmocka_unit_test(an_allowance_is_kept_until_it_is_in_doubt),
    };
    return cmocka_run_group_tests(tests, runner_set_up, runner_tear_down);
}
