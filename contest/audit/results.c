/* The check of all that results.json derives. */
#include "contest/audit/checks.h"

#include "base/text.h"
#include "base/units.h"
#include "scoring/site/runs.h"
#include "scoring/site/site.h"

#include <stdlib.h>
#include <string.h>

static char *shown(const json_t *value)
{
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY | SITE_JSON_DIGITS) : NULL;
    char *copy = g_strdup(text ?: "missing");
    free(text);
    return copy;
}

bool audit_same_value(const json_t *a, const json_t *b)
{
    if (json_is_number(a) && json_is_number(b) && json_typeof(a) != json_typeof(b))
        return json_number_value(a) == json_number_value(b);
    if (json_is_array(a) && json_is_array(b)) {
        for (size_t i = 0; i < json_array_size(a); i++)
            if (!audit_same_value(json_array_get(a, i), json_array_get(b, i)))
                return false;
        return json_array_size(a) == json_array_size(b);
    }
    if (!json_is_object(a) || !json_is_object(b))
        return json_equal(a, b);
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)a, key, member)
    {
        if (!audit_same_value(member, json_object_get(b, key)))
            return false;
    }
    return json_object_size(a) == json_object_size(b);
}

static void compare_member(struct auditor *auditor, const char *place, const char *key, const json_t *given,
                           const json_t *right)
{
    if (strcmp(key, "runs") == 0 || audit_same_value(given, right))
        return;
    g_autofree char *given_text = shown(given), *right_text = shown(right);
    audit_differs(auditor, "%s: \"%s\" is %s in %s, but the raw results give %s", place, key, given_text,
                  SITE_RESULTS_NAME, right_text);
}

/* Compares the members of two objects, but for the runs. `place` tells the reader whose they are. */
static void compare_members(struct auditor *auditor, const char *place, const json_t *published,
                            const json_t *worked_out)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)worked_out, key, value)
    {
        compare_member(auditor, place, key, json_object_get(published, key), value);
    }
    json_object_foreach((json_t *)published, key, value)
    {
        if (!json_object_get(worked_out, key))
            compare_member(auditor, place, key, value, NULL);
    }
}

static void compare_entry(struct auditor *auditor, const json_t *published, const json_t *worked_out)
{
    g_autofree char *place = g_strdup_printf("entry %lld", (long long)integer_at(worked_out, "number"));
    compare_members(auditor, place, published, worked_out);
    g_autoptr(json_t) runs = site_runs(worked_out), given = site_runs(published);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        g_autofree char *run_place = g_strdup_printf("%s, test %s", place, text_at(json_array_get(runs, i), "test"));
        compare_members(auditor, run_place, json_array_get(given, i), json_array_get(runs, i));
    }
}

static void compare_entries(struct auditor *auditor, const json_t *published, const json_t *worked_out)
{
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(published); i++) {
        json_t *entry = json_array_get(published, i);
        g_hash_table_insert(by_number, GSIZE_TO_POINTER(integer_at(entry, "number")), entry);
    }
    bool in_order = true;
    for (size_t i = 0; i < json_array_size(worked_out); i++) {
        const json_t *entry = json_array_get(worked_out, i);
        const long long number = integer_at(entry, "number"),
                        listed = integer_at(json_array_get(published, i), "number");
        if (in_order && number != listed)
            audit_differs(auditor, "%s lists entry %lld in place %zu, where entry %lld belongs", SITE_RESULTS_NAME,
                          listed, i + 1, number);
        in_order &= number == listed;
        compare_entry(auditor, g_hash_table_lookup(by_number, GSIZE_TO_POINTER(number)), entry);
    }
}

void audit_standings(struct auditor *auditor)
{
    const json_t *published = auditor->published;
    const json_t *tests = json_object_get(auditor->results, "tests"),
                 *entries = json_object_get(auditor->results, "entries");
    compare_members(auditor, "the contest", json_object_get(published, "contest"), auditor->contest);
    for (size_t i = 0; i < json_array_size(tests); i++) {
        g_autofree char *place = g_strconcat("test ", text_at(json_array_get(tests, i), "name"), NULL);
        compare_members(auditor, place, json_array_get(json_object_get(published, "tests"), i),
                        json_array_get(tests, i));
    }
    compare_entries(auditor, json_object_get(published, "entries"), entries);
    if (strcasestr(text_at(auditor->contest, "formula_text"), "lower_bound"))
        audit_cannot_check(auditor, "the lower bounds, which this formula uses, except that no solution beats one");
    if (strcasestr(text_at(auditor->contest, "formula_text"), "reference"))
        audit_cannot_check(auditor, "that the tests' own solutions, which this formula uses, are those that the "
                                    "organiser had at first; the commitment does not cover them");
    audit_conclude(auditor, "the points, ranks and prizes of %s %s follow from the raw results",
                   count_format(json_array_size(entries)).text,
                   text_plural(json_array_size(entries), "entry", "entries"));
}
