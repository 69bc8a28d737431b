/* The files go into the store first, and one transaction then swaps the whole set. So a killed `generate` leaves
 * the tests as they were. */
#include "base/text.h"
#include "contest/contest.h"
#include "contest/testset/announce.h"
#include "contest/testset/testset.h"
#include "db/log.h"
#include "generator/samples.h"
#include "judge/task/made_test.h"

#include <string.h>

enum {
    MOST_ATTEMPTS = 200,    /* at a board that differs from all the others */
    MOST_LIVE_ATTEMPTS = 8, /* a task may have only one input for a recipe, and a secret test has that */
    GUESSABLE_SEED = 16     /* characters */
};

struct generation {
    struct contest *contest;
    bool force;
    char *secret;
    GPtrArray *wanted;  /* of struct test *; those that are made have an input hash */
    GPtrArray *present; /* of every role */
};

static void generation_clear(struct generation *generation)
{
    g_free(generation->secret);
    g_clear_pointer(&generation->wanted, g_ptr_array_unref);
    g_clear_pointer(&generation->present, g_ptr_array_unref);
}
SCOPED_VALUE(generation, generation_clear)

static bool read_present(struct generation *generation, struct error *error)
{
    g_clear_pointer(&generation->present, g_ptr_array_unref);
    generation->present = tests_list_all(generation->contest->db, error);
    return generation->present != NULL;
}

static int samples_first(const void *a, const void *b)
{
    return ((*(struct test **)b)->role == TEST_SAMPLE) - ((*(struct test **)a)->role == TEST_SAMPLE);
}

/* Samples are made first, so that they never give way to a secret board. A name that the task gave is kept. */
static void name_tests(GPtrArray *tests)
{
    g_ptr_array_sort(tests, samples_first);
    guint samples = 0, secrets = 0, secret_count = 0;
    for (guint i = 0; i < tests->len; i++) {
        const struct test *test = tests->pdata[i];
        secret_count += !test->name && test->role != TEST_SAMPLE;
    }
    const int width = MAX(snprintf(NULL, 0, "%u", secret_count), 2);
    for (guint i = 0; i < tests->len; i++) {
        struct test *test = tests->pdata[i];
        while (!test->name) {
            g_autofree char *name = test->role == TEST_SAMPLE ? g_strdup_printf("sample-%u", ++samples)
                                                              : g_strdup_printf("%0*u", width, ++secrets);
            if (!tests_named(tests, name))
                test->name = g_steal_pointer(&name);
        }
    }
}

/* The task plans them as it would secret ones. They are made last, so that adding some changes no secret test. */
static bool plan_live_tests(const struct generation *generation, const char *ini, struct error *error)
{
    const struct contest *contest = generation->contest;
    struct settings settings = *contest->settings;
    settings.plan = settings.live_plan;
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    if (settings.plan->len && !contest->task->plan(contest->task, &settings, ini, orders, error))
        return false;
    const int width = orders->len < 100 ? 2 : MAX(snprintf(NULL, 0, "%u", orders->len), 4);
    for (guint count = 0; orders->len;) {
        scoped(test) struct test *test = g_ptr_array_steal_index(orders, 0);
        if (test->role != TEST_SECRET)
            continue;
        test->role = TEST_LIVE;
        test->name = g_strdup_printf("live-%0*u", width, ++count);
        g_ptr_array_add(generation->wanted, g_steal_pointer(&test));
    }
    return true;
}

/* A contest's first secret is stored at once, so that a second try makes the same files. */
static bool choose_secret(struct generation *generation, const struct generate_options *options, struct error *error)
{
    struct contest *contest = generation->contest;
    scoped(transaction) struct transaction transaction = {0};
    struct seed drawn;
    if (!seed_draw(&drawn, error) || !transaction_begin(&transaction, contest->db, error) ||
        !contest_require_unfinalized(contest, error))
        return false;
    const char *kept = options->new_seed ? NULL : contest->state.seed;
    generation->secret = g_strdup(options->seed ? options->seed : kept ? kept : drawn.hex);
    return (contest->state.seed || state_set_seed(contest->db, generation->secret, error)) &&
           transaction_commit(&transaction, error);
}

static struct seed seed_for(const struct generation *generation, const struct test *test, int attempt)
{
    return seed_derive(test->role == TEST_SAMPLE ? PUBLIC_SEED : generation->secret, test->name, attempt);
}

static bool fulfils(const struct generation *generation, const struct test *present, const struct test *wanted)
{
    for (int attempt = 0; attempt < MOST_ATTEMPTS && g_strcmp0(present->recipe, wanted->recipe) == 0; attempt++)
        if (g_strcmp0(present->seed, seed_for(generation, wanted, attempt).hex) == 0)
            return true;
    return false;
}

/* Takes over the tests that already are as ordered, and leaves out the names of the organiser's own. */
static void reuse_present(struct generation *generation, struct progress *progress)
{
    for (guint i = generation->wanted->len; i-- > 0;) {
        struct test *wanted = generation->wanted->pdata[i];
        const struct test *present = tests_named(generation->present, wanted->name);
        if (present && !present->generated) {
            progress_note(progress, "your own test %s takes the place of the planned one", present->name);
            g_ptr_array_remove_index(generation->wanted, i);
        } else if (present && fulfils(generation, present, wanted)) {
            const struct test order = *wanted;
            *wanted = *present;
            wanted->name = order.name;
            wanted->family = order.family;
            wanted->recipe = order.recipe;
            wanted->weight = order.weight;
            wanted->seed = g_strdup(present->seed);
            wanted->reference_text = g_strdup(present->reference_text);
        }
    }
}

static bool is_in(const GPtrArray *tests, const struct test *test)
{
    const struct test *namesake = tests_named(tests, test->name);
    return namesake && hash_equal(&namesake->input_hash, &test->input_hash) && namesake->weight == test->weight;
}

static bool is_outdated(const struct generation *generation, const struct test *present)
{
    return present->generated && !is_in(generation->wanted, present);
}

static void append_name(GString *names, const struct test *test)
{
    g_string_append_printf(names, "%s%s", names->len ? ", " : "", test->name);
}

static bool check_runs(const struct generation *generation, struct error *error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (guint i = 0; i < generation->present->len && !generation->force; i++) {
        const struct test *test = generation->present->pdata[i];
        bool judged = false;
        if (test_is_committed(test) && is_outdated(generation, test) &&
            !test_has_runs(generation->contest->db, test, &judged, error))
            return false;
        if (judged)
            append_name(names, test);
        count += judged;
    }
    return !count || error_refuse(error,
                                  "%s %.1500s already %s runs; --force changes %s anyway, and keeps every entry. "
                                  "To drop a faulty test and change no other, use 'tests --withdraw'",
                                  text_plural(count, "test", "tests"), names->str, text_plural(count, "has", "have"),
                                  text_plural(count, "it", "them"));
}

/* Names every test that would go, since one line less in the plan changes all that follow it. */
static bool warn_of_changes(const struct generation *generation, struct progress *progress, struct error *error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < generation->present->len; i++) {
        const struct test *test = generation->present->pdata[i];
        if (test_is_committed(test) && is_outdated(generation, test))
            append_name(names, test);
    }
    if (names->len)
        progress_note(progress, "the plan and the seed replace, reweight or drop these tests: %s", names->str);
    bool changes = names->len;
    for (guint i = 0; i < generation->wanted->len; i++) {
        const struct test *test = generation->wanted->pdata[i];
        changes |= test_is_committed(test) && !is_in(generation->present, test);
    }
    return !changes || contest_warn_before_change(generation->contest, "changing the tests", error);
}

static bool is_taken(const struct generation *generation, const struct hash *input)
{
    const struct test *present = tests_holding(generation->present, input);
    return tests_holding(generation->wanted, input) || (present && !present->generated);
}

/* Leaves a live test without a seed if it keeps coming out the same as another. */
static bool make_test(const struct generation *generation, struct test *test, struct error *error)
{
    const struct contest *contest = generation->contest;
    for (int attempt = 0; attempt < (test->role == TEST_LIVE ? MOST_LIVE_ATTEMPTS : MOST_ATTEMPTS); attempt++) {
        const struct seed seed = seed_for(generation, test, attempt);
        scoped(made_test) struct made_test made = {0};
        if (!contest->task->make(contest->task, test->recipe, seed.hex, &made, error))
            return false;
        const struct hash input = made_test_hash(&made);
        if (!is_taken(generation, &input)) {
            test->seed = g_strdup(seed.hex);
            return made_test_store(&made, &contest->store, test, error);
        }
        if (test_is_fixed(test))
            return error_refuse(error, "it is the same as another test");
    }
    return test->role == TEST_LIVE ||
           error_refuse(error, "it keeps coming out the same as another test; ask for fewer of this kind");
}

static const char *origin(const struct test *test)
{
    return test_is_fixed(test) ? "a file of the task" : test->recipe;
}

static bool make_missing(const struct generation *generation, struct progress *progress, struct error *error)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (guint i = 0; i < generation->wanted->len; i++)
        if (!((struct test *)generation->wanted->pdata[i])->seed)
            g_ptr_array_add(missing, generation->wanted->pdata[i]);
    if (missing->len)
        progress_step(progress, 0, missing->len, "making the tests");
    for (guint i = 0; i < missing->len; i++) {
        struct test *test = missing->pdata[i];
        if (!make_test(generation, test, error))
            return error_wrap(error, "cannot make test %s (%s)", test->name, origin(test));
        progress_step(progress, i + 1, missing->len, "%s: %s", test->name, origin(test));
        if (!test->seed) {
            progress_note(progress, "%s (%s) is left out, since it keeps coming out the same as another test",
                          test->name, test->recipe);
            g_ptr_array_remove(generation->wanted, test);
        }
    }
    return true;
}

static bool swap_tests(const struct generation *generation, struct error *error)
{
    struct db *db = generation->contest->db;
    int retired = 0, added = 0, others = 0;
    for (guint i = 0; i < generation->present->len; i++) {
        const struct test *test = generation->present->pdata[i];
        if (!is_outdated(generation, test))
            continue;
        if (!test_retire(db, test, error))
            return false;
        retired += test_is_committed(test);
        others += !test_is_committed(test);
    }
    for (guint i = 0; i < generation->wanted->len; i++) {
        const struct test *test = generation->wanted->pdata[i];
        if (is_in(generation->present, test))
            continue;
        if (!test_add(db, test, error))
            return false;
        added += test_is_committed(test);
        others += !test_is_committed(test);
    }
    g_autofree char *detail =
        g_strdup_printf("generated: %d added, %d retired%s", added, retired, generation->force ? ", forced" : "");
    const struct log_item item = {.action = LOG_TESTS,
                                  .detail = added + retired ? detail : "generated: samples or live tests"};
    return added + retired + others == 0 || log_add(db, &item, error);
}

static bool commit(struct generation *generation, struct error *error)
{
    struct contest *contest = generation->contest;
    scoped(transaction) struct transaction transaction = {0};
    return transaction_begin(&transaction, contest->db, error) && contest_require_unfinalized(contest, error) &&
           read_present(generation, error) && check_runs(generation, error) && swap_tests(generation, error) &&
           state_set_seed(contest->db, generation->secret, error) && transaction_commit(&transaction, error) &&
           state_read(contest->db, &contest->state, error);
}

static bool check_seed(const struct generate_options *options, struct progress *progress, struct error *error)
{
    const char *seed = options->seed;
    if (seed && options->new_seed)
        return error_refuse(error, "give either --seed or --new-seed");
    if (seed && (!*seed || !g_utf8_validate(seed, -1, NULL)))
        return error_refuse(error, "the seed must be UTF-8 text, and not empty");
    if (seed && strlen(seed) < GUESSABLE_SEED)
        progress_note(progress, "an entrant could guess so short a seed; for a real contest, use --new-seed instead");
    return true;
}

bool contest_generate(struct contest *contest, const struct generate_options *options, struct progress *progress,
                      struct error *error)
{
    const struct generate_options chosen = options ? *options : (struct generate_options){0};
    scoped(generation) struct generation generation = {
        .contest = contest, .force = chosen.force, .wanted = g_ptr_array_new_with_free_func((GDestroyNotify)test_free)};
    g_autofree char *ini = contest_path(contest, "contest.ini");
    if (!check_seed(&chosen, progress, error) ||
        !contest->task->plan(contest->task, contest->settings, ini, generation.wanted, error))
        return false;
    name_tests(generation.wanted);
    if (!plan_live_tests(&generation, ini, error) || !choose_secret(&generation, &chosen, error) ||
        !read_present(&generation, error))
        return false;
    reuse_present(&generation, progress);
    return warn_of_changes(&generation, progress, error) && check_runs(&generation, error) &&
           make_missing(&generation, progress, error) && commit(&generation, error);
}
