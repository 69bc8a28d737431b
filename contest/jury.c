#include "contest/jury.h"

#include "db/findings.h"
#include "db/log.h"

#include <inttypes.h>
#include <string.h>

/* An approval names the matters that it covers, so one that is flagged later needs another. */
enum matter {
    MATTER_SOURCES,
    MATTER_DOCUMENTATION,
    MATTER_CONTACT,
    MATTER_COUNT
};

static const char *const matter_names[MATTER_COUNT] = {"sources", "documentation", "contact details"};

struct flag {
    enum matter matter;
    const char *message;
};

/* Of struct flag, whose messages belong to `findings`. */
static GArray *flags_among(const struct entry *entry, const GArray *findings)
{
    GArray *flags = g_array_new(false, false, sizeof(struct flag));
    if (g_strcmp0(entry->build_status, "fails") == 0)
        g_array_append_vals(flags, &(struct flag){MATTER_SOURCES, "they did not compile"}, 1);
    for (guint i = 0; i < findings->len; i++) {
        const struct stored_finding *finding = &g_array_index(findings, struct stored_finding, i);
        const bool is_doc = strcmp(finding->topic, "doc") == 0;
        const struct flag flag = {is_doc ? MATTER_DOCUMENTATION : MATTER_CONTACT, finding->text[LANGUAGE_EN]};
        /* Hardly anyone has both a landline and a messenger, and a prize needs just one way to reach its winner. */
        if (is_doc || (strcmp(finding->topic, "author") == 0 && strcmp(finding->code, "missing-fields") != 0))
            g_array_append_val(flags, flag);
    }
    return flags;
}

static bool is_approved(const GArray *log, enum matter matter)
{
    for (guint i = 0; i < log->len; i++) {
        const struct log_item *item = &g_array_index(log, struct log_item, i);
        if (item->action == LOG_APPROVE && strstr(item->detail, matter_names[matter]))
            return true;
    }
    return false;
}

GPtrArray *contest_open_flags(const struct contest *contest, const struct entry *entry, struct error *error)
{
    g_autoptr(GArray) findings = stored_findings_list(contest->db, entry->number, error);
    g_autoptr(GArray) log = findings ? log_list(contest->db, entry->number, error) : NULL;
    if (!log)
        return NULL;
    g_autoptr(GArray) flags = flags_among(entry, findings);
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < flags->len; i++) {
        const struct flag *flag = &g_array_index(flags, struct flag, i);
        if (!is_approved(log, flag->matter))
            g_ptr_array_add(sentences, g_strdup_printf("%s: %s", matter_names[flag->matter], flag->message));
    }
    return sentences;
}

static bool list_flagged_matters(struct db *db, const struct entry *entry, GString *list, struct error *error)
{
    g_autoptr(GArray) findings = stored_findings_list(db, entry->number, error);
    if (!findings)
        return false;
    g_autoptr(GArray) flags = flags_among(entry, findings);
    for (guint i = 0; i < flags->len; i++) {
        const char *name = matter_names[g_array_index(flags, struct flag, i).matter];
        if (!strstr(list->str, name))
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
    }
    return true;
}

static bool choose_reinstatement(const struct entry *entry, enum log_action *action, struct error *error)
{
    if (entry->status == ENTRY_COUNTED)
        return error_set(error, "%s counts already", entry->id);
    if (entry->status == ENTRY_EXHIBITION)
        return error_set(error, "%s is an exhibition entry; 'shiftjudge amend %s exhibition=no' makes it compete",
                         entry->id, entry->id);
    *action = entry->status == ENTRY_LATE ? LOG_ADMIT : entry->status == ENTRY_REPLACED ? LOG_RESTORE : LOG_REINSTATE;
    return true;
}

static bool record(struct db *db, const struct entry *entry, const struct decision *decision, const char *reason,
                   struct error *error)
{
    if (entry->status == ENTRY_REJECTED)
        return error_set(error, "%s was rejected, so the jury has nothing to decide; 'shiftjudge show %s' says why",
                         entry->id, entry->id);
    g_autoptr(GString) detail = g_string_new(NULL);
    struct log_item item = {.entry = entry->number, .reason = reason};
    switch (decision->kind) {
    case DECISION_DISQUALIFY:
        item.action = LOG_DISQUALIFY;
        if (entry->status == ENTRY_DISQUALIFIED)
            return error_set(error, "%s is disqualified already", entry->id);
        break;
    case DECISION_REINSTATE:
        if (!choose_reinstatement(entry, &item.action, error))
            return false;
        break;
    case DECISION_APPROVE:
        item.action = LOG_APPROVE;
        if (!list_flagged_matters(db, entry, detail, error))
            return false;
        break;
    case DECISION_ADJUST:
        item.action = LOG_ADJUST;
        item.micropoints = decision->points;
        if (!decision->points)
            return error_set(error, "an adjustment of 0 changes nothing; to undo one, add its opposite");
        break;
    }
    item.detail = detail->str;
    return log_add(db, &item, error);
}

struct entry *contest_decide(struct contest *contest, const struct decision *decision, struct error *error)
{
    g_autofree char *reason = g_strstrip(g_utf8_make_valid(decision->reason ?: "", -1));
    if (!*reason) {
        error_set(error, "a decision needs its reason: add --reason TEXT");
        return NULL;
    }
    scoped(transaction) struct transaction transaction = {0};
    if (!transaction_begin(&transaction, contest->db, error) || !contest_require_unfinalized(contest, error))
        return NULL;
    scoped(entry) struct entry *before = entry_find(contest->db, decision->entry, error);
    if (!before || !record(contest->db, before, decision, reason, error) || !transaction_commit(&transaction, error))
        return NULL;
    if (decision->kind == DECISION_REINSTATE && before->status == ENTRY_REPLACED)
        progress_note(contest->progress,
                      "entry %" PRId64 ", which had replaced it, is left as it is; disqualify that one if only this "
                      "one should count",
                      before->replaced_by);
    return entry_get(contest->db, before->number, error);
}
