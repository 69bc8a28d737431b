#include "contest/audit/replays.h"

#include "base/files.h"
#include "scoring/site/carried.h"
#include "scoring/site/packed_file.h"
#include "scoring/site/runs.h"
#include "scoring/site/site_file.h"

static void replay_free(void *pointer)
{
    struct replay *replay = pointer;
    run_result_clear(&replay->result);
    g_free(replay->trouble);
    g_free(replay);
}

/* A failure is recorded in `outcome`. */
static bool unpack(const struct replay *file, const char *path, struct replay *outcome)
{
    struct error error;
    scoped_fd int fd = file_create(path, &error);
    errno = 0;
    if (fd >= 0 && !file->hash.hex[0])
        error_set(&error, "%s gives no valid hash for its file", SITE_RESULTS_NAME);
    else if (fd >= 0 && packed_file_read(file->folder, &file->hash, file->most_bytes, fd, &error))
        return true;
    outcome->state = fd >= 0 && errno != ENOSPC && errno != EDQUOT && errno != EFBIG ? REPLAY_SPOILT : REPLAY_FAILED;
    outcome->trouble = g_strdup(error.message);
    return false;
}

static void rule_on(struct replay *replay, const char *path)
{
    const struct replayed_test *test = replay->test;
    const struct task *task = test->replayer->task;
    struct error error;
    scoped_fd int fd = file_open(path, &error);
    const struct attempt attempt = {test->input_path, test->answer ? test->answer_path : NULL, fd,
                                    test->replayer->limits.strict_format, .untimed = true};
    if (fd >= 0 && (!task || task->check(task, &attempt, &replay->result, &error)))
        return;
    replay->state = REPLAY_UNRULED;
    replay->trouble = g_strdup(error.message);
}

static void unpack_test(struct replayed_test *test)
{
    if (!unpack(&test->input, test->input_path, &test->input) ||
        (test->answer && !unpack(test->answer, test->answer_path, &test->input)))
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&test->replayer->lock);
    test->unfinished += g_hash_table_size(test->replays);
    GHashTableIter each;
    g_hash_table_iter_init(&each, test->replays);
    for (void *replay; g_hash_table_iter_next(&each, NULL, &replay);)
        g_thread_pool_push(test->replayer->pool, replay, NULL);
}

static void work_on(void *job, void *shared)
{
    struct replay *replay = job;
    struct replayed_test *test = replay->test;
    struct replayer *replayer = shared;
    if (replay == &test->input) {
        unpack_test(test);
    } else if (replay == test->answer) {
        rule_on(replay, test->answer_path);
    } else {
        g_autofree char *path = g_strdup_printf("%s/output-%p", replayer->scratch, job);
        if (unpack(replay, path, replay))
            rule_on(replay, path);
        unlink(path);
    }
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&replayer->lock);
    if (--test->unfinished == 0)
        g_cond_signal(&replayer->test_ended);
}

void replayer_start(struct replayer *replayer)
{
    replayer->pool = g_thread_pool_new(work_on, replayer, (int)g_get_num_processors(), true, NULL);
}

void replayer_stop(struct replayer *replayer)
{
    if (replayer->pool)
        g_thread_pool_free(g_steal_pointer(&replayer->pool), false, true);
}

/* Where the output of a run or the own solution of a test is, if anywhere. */
static const char *folder_of(const struct replayer *replayer, const json_t *owner, bool is_carried)
{
    const struct audit_request *request = replayer->auditor->request;
    return is_carried ? request->site_folder : carried_left_out(owner) ? request->rest_folder : NULL;
}

static struct replay expect_file(struct replayed_test *test, const char *folder, const char *hex, int64_t most_bytes)
{
    struct auditor *auditor = test->replayer->auditor;
    const struct hash hash = hash_parse(hex);
    if (folder == auditor->request->site_folder)
        g_hash_table_add(auditor->site_files, packed_file_name(&hash));
    return (struct replay){.test = test, .folder = folder, .hash = hash, .most_bytes = most_bytes};
}

static char *key_of(const char *folder, const char *hex)
{
    return g_strconcat(folder, "/", hash_parse(hex).hex, NULL);
}

static struct replay *plan_replay(struct replayed_test *test, const char *folder, const char *hex, int64_t most_bytes)
{
    if (!folder)
        return NULL;
    const struct replay planned = expect_file(test, folder, hex, most_bytes);
    g_autofree char *key = key_of(folder, hex);
    if (!g_hash_table_contains(test->replays, key))
        g_hash_table_insert(test->replays, g_strdup(key), g_memdup2(&planned, sizeof planned));
    return g_hash_table_lookup(test->replays, key);
}

struct replayed_test *replayed_test_start(struct replayer *replayer, size_t index)
{
    const json_t *results = replayer->auditor->results;
    const json_t *facts = json_array_get(json_object_get(results, "tests"), index);
    struct replayed_test *test = g_new(struct replayed_test, 1);
    *test = (struct replayed_test){.facts = facts,
                                   .runs = site_runs_on_test(json_object_get(results, "entries"), index),
                                   .input_path = g_strdup_printf("%s/input-%zu", replayer->scratch, index),
                                   .replayer = replayer,
                                   .answer_path = g_strdup_printf("%s/answer-%zu", replayer->scratch, index),
                                   .replays = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, replay_free),
                                   .unfinished = 1};
    test->input = expect_file(test, replayer->auditor->request->site_folder, text_at(facts, "board"), MOST_TEST_BYTES);
    const bool has_answer = *text_at(facts, "solution");
    test->answer = plan_replay(test, folder_of(replayer, facts, has_answer),
                               text_at(facts, has_answer ? "solution" : "left_out_solution"), MOST_TEST_BYTES);
    for (size_t i = 0; i < json_array_size(test->runs); i++) {
        const json_t *run = json_array_get(test->runs, i);
        plan_replay(test, folder_of(replayer, run, flag_at(run, "output_published")), text_at(run, "output"),
                    replayer->limits.output_bytes);
    }
    g_thread_pool_push(replayer->pool, &test->input, NULL);
    return test;
}

void replayed_test_wait(struct replayed_test *test)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&test->replayer->lock);
    while (test->unfinished > 0)
        g_cond_wait(&test->replayer->test_ended, &test->replayer->lock);
}

void replayed_test_free(struct replayed_test *test)
{
    replayed_test_wait(test);
    unlink(test->input_path);
    unlink(test->answer_path);
    g_hash_table_unref(test->replays);
    json_decref(test->runs);
    g_free(test->input.trouble);
    g_free(test->answer_path);
    g_free(test->input_path);
    g_free(test);
}

const struct replay *replay_of_run(const struct replayed_test *test, const json_t *run)
{
    const char *folder = folder_of(test->replayer, run, flag_at(run, "output_published"));
    g_autofree char *key = folder ? key_of(folder, text_at(run, "output")) : NULL;
    return key ? g_hash_table_lookup(test->replays, key) : NULL;
}
