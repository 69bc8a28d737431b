#include "contest/entries/workbench/practice.h"

#include "base/files.h"
#include "generator/samples.h"
#include "judge/intake/archive/names.h"
#include "judge/task/made_test.h"

static void practice_test_clear(void *pointer)
{
    struct practice_test *test = pointer;
    test_free(test->facts);
    g_free(test->input_path);
    g_free(test->answer_path);
    g_free(test->command);
}

static GArray *practice_tests_new(void)
{
    GArray *tests = g_array_new(false, true, sizeof(struct practice_test));
    g_array_set_clear_func(tests, practice_test_clear);
    return tests;
}

/* It takes the name over. */
static struct practice_test *add_test(GArray *tests, char *name)
{
    struct test *facts = g_new(struct test, 1);
    *facts = (struct test){.id = tests->len + 1, .name = name, .weight = 1, .bound = -1, .reference = -1};
    g_array_append_val(tests, ((struct practice_test){.facts = facts}));
    return &g_array_index(tests, struct practice_test, tests->len - 1);
}

static bool write_bytes(const char *path, GBytes *content, struct error *error)
{
    return file_write(path, g_bytes_get_data(content, NULL), g_bytes_get_size(content), error);
}

static bool make_test(const struct entrant_rules *rules, const struct test *order, const char *seed,
                      struct practice_test *test, struct error *error)
{
    scoped(made_test) struct made_test made = {0};
    if (!rules->task->make(rules->task, order->recipe, seed, &made, error))
        return false;
    struct test *facts = test->facts;
    facts->family = g_strdup(order->family);
    facts->recipe = g_strdup(order->recipe);
    facts->seed = g_strdup(seed);
    made_test_describe(&made, facts);
    facts->input_hash = made_test_hash(&made);
    test->input_path = g_strdup_printf("%s/%s.inp", rules->scratch->path, facts->name);
    if (made.solution && rules->task->checks_answer)
        test->answer_path = g_strdup_printf("%s/%s.out", rules->scratch->path, facts->name);
    return write_bytes(test->input_path, made.input, error) &&
           (!test->answer_path || write_bytes(test->answer_path, made.solution, error));
}

static GPtrArray *plan_orders(const struct entrant_rules *rules, enum test_role role, struct error *error)
{
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    if (!rules->task->plan(rules->task, rules->settings, "the kit's contest.ini", orders, error))
        return NULL;
    for (guint i = orders->len; i-- > 0;)
        if (((const struct test *)orders->pdata[i])->role != role)
            g_ptr_array_remove_index(orders, i);
    return g_steal_pointer(&orders);
}

/* The same ones that a contest with these settings has. */
static bool make_samples(const struct entrant_rules *rules, GArray *tests, struct error *error)
{
    g_autoptr(GPtrArray) orders = plan_orders(rules, TEST_SAMPLE, error);
    for (guint i = 0; orders && i < orders->len; i++) {
        struct practice_test *test = add_test(tests, g_strdup_printf("sample-%u", i + 1));
        if (!make_test(rules, orders->pdata[i], seed_derive(PUBLIC_SEED, test->facts->name, 0).hex, test, error))
            return false;
    }
    return orders != NULL;
}

/* The reference is what the checker makes of the sample's own answer. */
static bool read_sample(const struct task *task, struct practice_test *test, struct error *error)
{
    scoped_fd int input = file_open(test->input_path, error);
    if (input < 0 || !hash_fd(input, &test->facts->input_hash, error))
        return false;
    if (!test->answer_path)
        return true;
    scoped_fd int answer = file_open(test->answer_path, error);
    scoped(run_result) struct run_result result = {0};
    if (answer < 0 ||
        !task->check(task, &(struct attempt){test->input_path, test->answer_path, .output_fd = answer}, &result, error))
        return error_wrap(error, "cannot check %s", test->answer_path);
    if (result.verdict == VERDICT_SOLVED)
        test->facts->reference = result.objective;
    test->facts->reference_text = g_steal_pointer(&result.objective_text);
    return true;
}

static bool find_samples(const struct entrant_rules *rules, GArray *tests, struct error *error)
{
    g_autofree char *folder = g_build_filename(rules->kit, "samples", NULL);
    g_autoptr(GPtrArray) names = folder_list(folder, error);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!path_has_extension(name, "inp") || name[0] == '.')
            continue;
        struct practice_test *test = add_test(tests, g_strndup(name, path_extension(name) - 1 - name));
        test->input_path = g_build_filename(folder, name, NULL);
        g_autofree char *answer_path = g_strdup_printf("%s/%s.out", folder, test->facts->name);
        test->answer_path = path_exists(answer_path) ? g_steal_pointer(&answer_path) : NULL;
        if (!read_sample(rules->task, test, error))
            return false;
    }
    return tests->len > 0 || error_refuse(error, "%s holds no sample: no file there ends in .inp", folder);
}

GArray *practice_samples(const struct entrant_rules *rules, struct error *error)
{
    g_autoptr(GArray) tests = practice_tests_new();
    return (rules->kit ? find_samples : make_samples)(rules, tests, error) ? g_steal_pointer(&tests) : NULL;
}

/* A step that visits every order in turn and spreads the first few over the whole plan, which lists small tests first.
 */
static guint stride_for(guint orders)
{
    for (guint stride = orders * 5 / 8 + 1;; stride++) {
        guint a = stride, b = orders;
        for (guint rest; b; a = b, b = rest)
            rest = a % b;
        if (a == 1)
            return stride;
    }
}

static GArray *make_seeded(const struct entrant_rules *rules, const GPtrArray *orders, guint count,
                           struct progress *progress, struct error *error)
{
    g_autoptr(GArray) tests = practice_tests_new();
    const guint stride = stride_for(orders->len);
    progress_step(progress, 0, count, "making the tests");
    for (guint i = 0; i < count; i++) {
        const struct test *order = orders->pdata[(guint64)i * stride % orders->len];
        struct practice_test *test = add_test(tests, g_strdup_printf("seed-%u", i + 1));
        const struct seed seed = seed_derive(PUBLIC_SEED, test->facts->name, 0);
        if (!make_test(rules, order, seed.hex, test, error))
            return NULL;
        /* The tests of one order share its weight, so the plan's proportions hold for any count. */
        const guint uses = count / orders->len + (i % orders->len < count % orders->len);
        test->facts->weight = order->weight / uses;
        test->command = rules->task->input_command(rules->task, order->recipe, seed.hex);
    }
    progress_step(progress, count, count, "made the tests");
    return g_steal_pointer(&tests);
}

GArray *practice_seeded(const struct entrant_rules *rules, int count, struct progress *progress, struct error *error)
{
    const bool is_announced = !rules->kit || rules->settings->plan->len > 0;
    struct error unplanned;
    g_autoptr(GPtrArray) orders = plan_orders(rules, TEST_SECRET, is_announced ? error : &unplanned);
    if (!orders && is_announced)
        return NULL;
    const struct test *first = orders && orders->len ? orders->pdata[0] : NULL;
    g_autofree char *command = first ? rules->task->input_command(rules->task, first->recipe, "") : NULL;
    if (!command) {
        progress_note(progress,
                      "the kit lacks the generator or the plan of the tests, so its samples stand in for them");
        return practice_samples(rules, error);
    }
    if (!is_announced)
        progress_note(progress,
                      "the kit does not say what the secret tests are like, so these follow the standard plan");
    return make_seeded(rules, orders, count, progress, error);
}
