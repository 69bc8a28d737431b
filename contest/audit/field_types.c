/* The audit reads a field of the wrong type as empty, and a browser does not. So where one is, the pages could show
 * what nobody has checked, or load a file that nobody has read. */
#include "contest/audit/checks.h"

#include "scoring/site/runs.h"
#include "scoring/site/site_file.h"

enum field_type {
    FIELD_HASH,
    FIELD_NUMBER,
    FIELD_TEXT,
    FIELD_FLAG
};

static const char *const type_names[] = {"a hash in small letters", "a number", "a text", "true or false"};

/* Any of them may be null or missing, as far as this check goes. */
struct field {
    const char *key;
    enum field_type type;
};

static const struct field task_fields[] = {{"right_or_wrong", FIELD_FLAG}, {0}};
static const struct field entry_fields[] = {{"write_up", FIELD_HASH}, {0}};
static const struct field test_fields[] = {{"board", FIELD_HASH},
                                           {"solution", FIELD_HASH},
                                           {"answer", FIELD_HASH},
                                           {"left_out_solution", FIELD_HASH},
                                           {"left_out", FIELD_TEXT},
                                           {"lower_bound", FIELD_NUMBER},
                                           {"reference", FIELD_NUMBER},
                                           {"columns", FIELD_NUMBER},
                                           {"rows", FIELD_NUMBER},
                                           {"colours", FIELD_NUMBER},
                                           {0}};
static const struct field run_fields[] = {{"objective", FIELD_NUMBER},      {"output", FIELD_HASH},
                                          {"output_published", FIELD_FLAG}, {"left_out", FIELD_TEXT},
                                          {"picture", FIELD_HASH},          {0}};

static bool has_type(const json_t *value, enum field_type type)
{
    const char *text = json_string_value(value);
    if (type == FIELD_HASH)
        return text && *text && g_str_equal(hash_parse(text).hex, text);
    return type == FIELD_NUMBER ? json_is_number(value) : type == FIELD_TEXT ? text != NULL : json_is_boolean(value);
}

/* The pages get their data as scripts, in which the members of this key become those of the object that has it. */
static bool has_prototype(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (has_prototype(json_array_get(value, i)))
            return true;
    for (void *at = json_object_iter((json_t *)value); at; at = json_object_iter_next((json_t *)value, at))
        if (g_str_equal(json_object_iter_key(at), "__proto__") || has_prototype(json_object_iter_value(at)))
            return true;
    return false;
}

static void check_fields(struct auditor *auditor, const char *kind, const char *name, const json_t *object,
                         const struct field *fields)
{
    for (; fields->key; fields++) {
        const json_t *value = json_object_get(object, fields->key);
        if (value && !json_is_null(value) && !has_type(value, fields->type))
            audit_differs(auditor, "%s %s: \"%s\" is not %s", kind, name, fields->key, type_names[fields->type]);
    }
}

void audit_field_types(struct auditor *auditor)
{
    const json_t *task = json_object_get(auditor->contest, "task"), *tests = json_object_get(auditor->results, "tests"),
                 *entries = json_object_get(auditor->results, "entries");
    bool prototype = has_prototype(auditor->results);
    check_fields(auditor, "task", text_at(task, "name"), task, task_fields);
    for (size_t t = 0; t < json_array_size(tests); t++)
        check_fields(auditor, "test", text_at(json_array_get(tests, t), "name"), json_array_get(tests, t), test_fields);
    for (size_t e = 0; e < json_array_size(entries); e++) {
        const json_t *entry = json_array_get(entries, e);
        g_autofree char *number = g_strdup_printf("%lld", (long long)integer_at(entry, "number"));
        g_autofree char *run_kind = g_strdup_printf("entry %s, test", number);
        g_autoptr(json_t) runs = site_runs(entry);
        prototype |= has_prototype(runs);
        check_fields(auditor, "entry", number, entry, entry_fields);
        for (size_t t = 0; t < json_array_size(runs); t++)
            check_fields(auditor, run_kind, text_at(json_array_get(runs, t), "test"), json_array_get(runs, t),
                         run_fields);
    }
    if (prototype)
        audit_differs(auditor, "%s has the key \"__proto__\", from which a browser would take other fields",
                      SITE_RESULTS_NAME);
    audit_conclude(auditor, "a browser reads %s as this audit does", SITE_RESULTS_NAME);
}
