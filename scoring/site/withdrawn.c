/* The standings as they would be with the withdrawn tests, so that a withdrawal cannot pick a winner unseen. */
#include "scoring/site/site.h"

#include "scoring/site/fields.h"
#include "scoring/site/runs.h"

json_t *site_results_with_withdrawn(const json_t *results)
{
    if (!json_array_size(json_object_get(results, "withdrawn")))
        return json_incref((json_t *)results);
    json_t *whole = json_deep_copy(results);
    json_t *withdrawn = json_object_get(whole, "withdrawn"), *entries = json_object_get(whole, "entries");
    json_array_extend(json_object_get(whole, "tests"), withdrawn);
    for (size_t e = 0; e < json_array_size(entries); e++) {
        json_t *entry = json_array_get(entries, e);
        g_autoptr(json_t) runs = site_runs(entry);
        g_autofree char *number = g_strdup_printf("%lld", (long long)integer_at(entry, "number"));
        for (size_t t = 0; t < json_array_size(withdrawn); t++)
            json_array_append(runs, json_object_get(json_object_get(json_array_get(withdrawn, t), "runs"), number)
                                        ?: json_null());
        site_runs_put(entry, runs);
    }
    return whole;
}

static bool win_the_same(const json_t *one, const json_t *other)
{
    const json_t *placings = json_object_get(one, "placings"), *others = json_object_get(other, "placings");
    for (size_t i = 0; i < json_array_size(placings); i++)
        if (integer_at(json_array_get(placings, i), "prize") != integer_at(json_array_get(others, i), "prize"))
            return false;
    return integer_at(one, "prize") == integer_at(other, "prize");
}

static json_t *compare_standings(const json_t *without, const json_t *with)
{
    g_autoptr(GHashTable) by_number = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(without); i++) {
        json_t *entry = json_array_get(without, i);
        g_hash_table_insert(by_number, GSIZE_TO_POINTER(integer_at(entry, "number")), entry);
    }
    json_t *rows = json_array();
    for (size_t i = 0; integer_at(json_array_get(with, i), "rank"); i++) {
        const json_t *entry = json_array_get(with, i);
        const json_t *official = g_hash_table_lookup(by_number, GSIZE_TO_POINTER(integer_at(entry, "number")));
        json_t *row = json_pack("{sO sb}", "official_rank", json_object_get(official, "rank"), "prize_differs",
                                !win_the_same(entry, official));
        for (const char *const *key = (const char *const[]){"number", "name", "rank", "points", "prize", NULL}; *key;
             key++)
            json_object_set(row, *key, json_object_get(entry, *key));
        json_array_append_new(rows, row);
    }
    return rows;
}

void site_derive_withdrawn(json_t *results, const json_t *whole)
{
    const json_t *tests = json_object_get(whole, "tests"), *withdrawn = json_object_get(results, "withdrawn");
    const size_t first = json_array_size(tests) - json_array_size(withdrawn);
    for (size_t i = 0; i < json_array_size(withdrawn); i++)
        for (const char *const *key = (const char *const[]){"best", "best_text", "solved", NULL}; *key; key++) {
            json_t *value = json_object_get(json_array_get(tests, first + i), *key);
            if (value)
                json_object_set(json_array_get(withdrawn, i), *key, value);
            else
                json_object_del(json_array_get(withdrawn, i), *key);
        }

    json_t *rows = compare_standings(json_object_get(results, "entries"), json_object_get(whole, "entries"));
    int differing = 0;
    for (size_t i = 0; i < json_array_size(rows); i++)
        differing += flag_at(json_array_get(rows, i), "prize_differs");
    const json_t *contest = json_object_get(whole, "contest");
    json_object_set_new(results, "with_withdrawn",
                        json_pack("{so si sO sO}", "entries", rows, "differing_prizes", differing, "pending_runs",
                                  json_object_get(contest, "pending_runs"), "points_decimals",
                                  json_object_get(contest, "points_decimals")));
}
