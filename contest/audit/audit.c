#include "contest/audit/checks.h"

#include "base/files.h"
#include "base/units.h"
#include "contest/audit/format1/format1.h"
#include "scoring/site/results_file.h"
#include "scoring/site/site.h"

enum {
    MOST_LISTED = 20, /* differences of one check; a single forged number can change every page */
};

#define ADD_SENTENCE(list, format)                                                                                     \
    do {                                                                                                               \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        g_ptr_array_add(list, g_strdup_vprintf(format, arguments));                                                    \
        va_end(arguments);                                                                                             \
    } while (0)

void audit_differs(struct auditor *auditor, const char *format, ...)
{
    auditor->audit->difference_count++;
    if (++auditor->recent_differences <= MOST_LISTED)
        ADD_SENTENCE(auditor->audit->differences, format);
}

void audit_cannot_check(struct auditor *auditor, const char *format, ...)
{
    ADD_SENTENCE(auditor->audit->unchecked, format);
}

void audit_conclude(struct auditor *auditor, const char *format, ...)
{
    const int64_t unlisted = auditor->recent_differences - MOST_LISTED;
    if (auditor->recent_differences == 0)
        ADD_SENTENCE(auditor->audit->confirmed, format);
    if (unlisted > 0)
        g_ptr_array_add(auditor->audit->differences,
                        g_strdup_printf("and %s more of that kind", count_format(unlisted).text));
    auditor->recent_differences = 0;
}

const json_t *audit_new_fact(const struct auditor *auditor, const json_t *object, const char *key)
{
    return integer_at(auditor->results, "format") == 1 ? NULL : json_object_get(object, key);
}

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return path_exists(path);
}

static void name_the_limits_of_an_audit(struct auditor *auditor)
{
    audit_cannot_check(auditor, "the times and the memory of the runs, the verdicts that rest on them, and that a "
                                "run crashed or wrote nothing; only the organiser's machine saw those");
    audit_cannot_check(auditor, "that each solution came from that entry's program, and that no entry was left out");
    audit_cannot_check(auditor, "what the commitment does not cover: the deadline, the list of prizes, which entries "
                                "are exhibitions, and that the boards came from the seed");
    int adjustments = 0;
    const json_t *entries = json_object_get(auditor->results, "entries");
    for (size_t i = 0; i < json_array_size(entries); i++)
        adjustments += json_array_size(json_object_get(json_array_get(entries, i), "adjustments"));
    if (adjustments > 0)
        audit_cannot_check(auditor, "the grounds of the jury's adjustments (%d), which method.html lists", adjustments);
    if (json_array_size(audit_new_fact(auditor, auditor->contest, "criteria")))
        audit_cannot_check(auditor, "the grounds of the jury's marks, which method.html lists, and that their maxima "
                                    "are those announced");
    if (json_array_size(audit_new_fact(auditor, auditor->contest, "categories")))
        audit_cannot_check(auditor, "who belongs to each category, since the authors' details are not public");
    if (integer_at(auditor->contest, "pending_runs") > 0)
        audit_cannot_check(auditor, "runs that were never made (%s); they count as 0",
                           count_format(integer_at(auditor->contest, "pending_runs")).text);
}

static json_t *read_results(const char *folder, struct spool *spool, GHashTable *site_files, struct error *flaw)
{
    json_t *results = results_file_read(folder, spool, site_files, flaw);
    const json_t *entries = json_object_get(results, "entries");
    /* The frozen code of format 1 knows no spool. */
    for (size_t i = 0; integer_at(results, "format") == 1 && i < json_array_size(entries); i++)
        json_object_set_new(json_array_get(entries, i), "runs", site_runs(json_array_get(entries, i)));
    return results;
}

bool audit_site(const struct audit_request *request, struct audit *audit, struct error *error)
{
    const char *folder = request->site_folder;
    *audit = (struct audit){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                            g_ptr_array_new_with_free_func(g_free), 0, 0};
    if (!holds(folder, SITE_RESULTS_NAME) && !holds(folder, SITE_LIST_NAME))
        return error_not_found(error, "%s is not a published site: it has no %s", folder, SITE_RESULTS_NAME);
    if (request->rest_folder && !holds(request->rest_folder, "shiftjudge-rest.sha256") &&
        !holds(request->rest_folder, "files"))
        return error_not_found(error, "%s is not a folder that 'publish --rest' wrote", request->rest_folder);

    struct error flaw = {0};
    scoped(spool) struct spool *spool = spool_new();
    g_autoptr(GHashTable) site_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(json_t) published = read_results(folder, spool, site_files, &flaw);
    g_autoptr(json_t) results = json_deep_copy(published);
    g_autoptr(GHashTable) exact_hashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct auditor auditor = {request,    audit,        published, results, json_object_get(results, "contest"),
                              site_files, exact_hashes, 0};
    if (integer_at(results, "format") > SITE_FORMAT)
        return error_set(error, "%s was published by a newer shiftjudge; audit it with that one", folder);
    if (!results || !(integer_at(results, "format") == 1 ? format1_complete : site_results_complete)(results, &flaw)) {
        audit_differs(&auditor, "%s: %s", SITE_RESULTS_NAME, flaw.message);
        audit_cannot_check(&auditor, "anything else, for want of the results");
        return true;
    }
    if (!flag_at(auditor.contest, "final"))
        return error_set(error,
                         "%s is provisional: its boards and solutions stay secret until the jury has finalized "
                         "the standings, so it cannot be audited yet",
                         folder);

    name_the_limits_of_an_audit(&auditor);
    g_autoptr(json_t) whole =
        audit_new_fact(&auditor, results, "withdrawn") ? site_results_with_withdrawn(results) : json_incref(results);
    struct auditor of_every_test = auditor;
    of_every_test.results = whole;
    audit_field_types(&of_every_test);
    audit_commitment(&of_every_test);
    audit_left_out(&auditor);
    if (!audit_solutions(&of_every_test, error))
        return false;
    audit_standings(&auditor);
    audit_withdrawn(&auditor);
    audit_write_ups(&auditor);
    audit_pages(&auditor);
    return audit_file_list(&auditor, error);
}

void audit_clear(struct audit *audit)
{
    g_clear_pointer(&audit->confirmed, g_ptr_array_unref);
    g_clear_pointer(&audit->differences, g_ptr_array_unref);
    g_clear_pointer(&audit->unchecked, g_ptr_array_unref);
}
