/* Names each withdrawal and reopening, and checks the standings that the withdrawn tests would give. */
#include "contest/audit/checks.h"

#include "base/text.h"

static void name_events(struct auditor *auditor)
{
    const json_t *events = audit_new_fact(auditor, auditor->contest, "events");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (g_str_equal(text_at(event, "action"), "reopen"))
            audit_cannot_check(auditor, "the grounds for reopening the final standings on %s: %s", text_at(event, "at"),
                               *text_at(event, "reason") ? text_at(event, "reason") : "the site gives none");
    }
}

void audit_withdrawn(struct auditor *auditor)
{
    name_events(auditor);
    const json_t *withdrawn = audit_new_fact(auditor, auditor->results, "withdrawn");
    const json_t *with = audit_new_fact(auditor, auditor->results, "with_withdrawn");
    if ((withdrawn && !audit_same_value(json_object_get(auditor->published, "withdrawn"), withdrawn)) ||
        (with && !audit_same_value(json_object_get(auditor->published, "with_withdrawn"), with)))
        audit_differs(auditor, "the standings with the withdrawn tests are not those that the raw results give");
    if (!json_array_size(withdrawn))
        return;
    for (size_t i = 0; i < json_array_size(withdrawn); i++)
        audit_cannot_check(auditor, "the grounds on which test %s was withdrawn: %s",
                           text_at(json_array_get(withdrawn, i), "name"),
                           text_at(json_array_get(withdrawn, i), "reason"));
    if (json_is_null(with))
        audit_cannot_check(auditor, "who would have won with the withdrawn tests, since the formula fails on them");
    if (integer_at(with, "pending_runs"))
        audit_cannot_check(auditor, "runs that the standings with the withdrawn tests lack (%lld); they count as 0",
                           (long long)integer_at(with, "pending_runs"));
    const long long differing = integer_at(with, "differing_prizes");
    if (json_is_null(with))
        audit_conclude(auditor, "the site shows no standings with the withdrawn tests");
    else
        audit_conclude(auditor, "with the withdrawn tests, %lld %s would have another prize or none, as the site shows",
                       differing, text_plural(differing, "entry", "entries"));
}
