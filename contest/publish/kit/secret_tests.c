#include "contest/publish/kit/secret_tests.h"

#include "base/ini_file.h"
#include "judge/task/made_test.h"

#include <string.h>

static void kind_clear(void *kind)
{
    g_free(((struct test_kind *)kind)->words);
}

/* A pack's generator may take a seed among its options. */
static char *public_words(const struct test *test)
{
    if (!test->recipe || test_is_fixed(test))
        return test->columns ? g_strdup_printf("%dx%d colours=%d", test->columns, test->rows, test->colours)
                             : g_strdup("");
    g_autoptr(GRegex) seed = g_regex_new(" ('-*seed=[^']*'|-*seed=\\S*|-+seed \\S+)", G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(seed, test->recipe, -1, 0, "", 0, NULL);
}

static void count_test(GArray *kinds, const struct test *test)
{
    struct test_kind kind = {
        .words = public_words(test), .generated = test->recipe && !test_is_fixed(test), .count = 1};
    g_strlcpy(kind.weight, decimal_format(test->weight).text, sizeof kind.weight);
    for (guint i = 0; i < kinds->len; i++) {
        struct test_kind *known = &g_array_index(kinds, struct test_kind, i);
        if (strcmp(known->words, kind.words) == 0 && strcmp(known->weight, kind.weight) == 0) {
            known->count++;
            kind_clear(&kind);
            return;
        }
    }
    g_array_append_val(kinds, kind);
}

GArray *kit_test_kinds(const struct contest *contest, struct error *error)
{
    g_autoptr(GPtrArray) tests = tests_list(contest->db, TEST_SECRET, error);
    if (!tests)
        return NULL;
    GArray *kinds = g_array_new(false, false, sizeof(struct test_kind));
    g_array_set_clear_func(kinds, kind_clear);
    for (guint i = 0; contest->settings->announce_plan && i < tests->len; i++)
        count_test(kinds, tests->pdata[i]);
    return kinds;
}

void kit_append_plan(GString *settings, const GArray *kinds)
{
    g_string_append(settings, "[tests]\n");
    if (kinds->len == 0)
        ini_append(settings, "announce", "no");
    for (guint i = 0; i < kinds->len; i++) {
        const struct test_kind *kind = &g_array_index(kinds, struct test_kind, i);
        g_autofree char *line = g_strdup_printf("%s count=%d weight=%s", kind->words, kind->count, kind->weight);
        if (kind->generated)
            ini_append(settings, "test", line);
    }
}
