#include "contest/starting_settings.h"

#include "base/ini_file.h"
#include "base/settings.h"
#include "judge/task/made_test.h"

enum {
    LIVE_TESTS = 10
};

/* Each key has an example in the template. */
static const struct {
    const char *key, *value;
} online_settings[] = {
    {"requires", "sources"},
    {"fields", "name email"},
};

static bool add_live_lines(const struct task *task, GString *text, struct progress *progress, struct error *error)
{
    scoped(settings) const struct settings *settings = settings_parse(text->str, "contest.ini", error);
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)test_free);
    if (!settings || !task->plan(task, settings, "contest.ini", orders, error))
        return false;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0, count = 0; i < orders->len && count < LIVE_TESTS; i++) {
        const struct test *order = orders->pdata[i];
        if (order->role == TEST_SECRET && !test_is_fixed(order)) {
            ini_append(lines, "live", order->recipe);
            count++;
        }
    }
    if (!lines->len) {
        progress_note(progress,
                      "there are no live tests, so entrants see their results on the samples, but no live standings: "
                      "the task's tests are fixed files, of which a sample's answer is public and a secret test must "
                      "stay unseen");
        return true;
    }
    const char *example = strstr(text->str, "\n# live = ") + 1;
    const gssize place = example - text->str;
    g_string_erase(text, place, (gssize)strcspn(example, "\n") + 1);
    g_string_insert(text, place, lines->str);
    return true;
}

GString *starting_settings(const struct task *task, bool online, struct progress *progress, struct error *error)
{
    g_autofree char *usual = task->starting_settings(task, error);
    g_autoptr(GString) text = usual ? g_string_new(usual) : NULL;
    if (!text || !online)
        return g_steal_pointer(&text);
    for (size_t i = 0; i < G_N_ELEMENTS(online_settings); i++)
        ini_set_example(text, online_settings[i].key, online_settings[i].value);
    return add_live_lines(task, text, progress, error) ? g_steal_pointer(&text) : NULL;
}
