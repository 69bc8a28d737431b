#include "contest/publish/replies/letter.h"

#include "base/messages.h"
#include "base/objective.h"
#include "db/findings.h"
#include "scoring/categories.h"
#include "scoring/points.h"

#include <inttypes.h>

/* Appends a message between two pieces of layout. */
#define say(before, after, ...) append_between(text, before, message_say(letter->language, __VA_ARGS__), after)

static const char *const verdicts[VERDICT_COUNT] = {
    [VERDICT_SOLVED] = "verdict.solved",
    [VERDICT_UNSOLVED] = "verdict.unsolved",
    [VERDICT_BAD_MOVE] = "verdict.bad-move",
    [VERDICT_NO_OUTPUT] = "verdict.no-output",
    [VERDICT_CRASHED] = "verdict.crashed",
    [VERDICT_TIME_LIMIT] = "verdict.time-limit",
    [VERDICT_MEMORY_LIMIT] = "verdict.memory-limit",
    [VERDICT_OUTPUT_LIMIT] = "verdict.output-limit",
};

static void append_between(GString *text, const char *before, char *words, const char *after)
{
    g_string_append_printf(text, "%s%s%s", before, words, after);
    g_free(words);
}

char *letter_subject(const struct letter *letter)
{
    return message_say(letter->language, "letter.subject", "title", json_text(letter->settings->title), "number",
                       json_integer(letter->entry->number));
}

static void write_receipt(GString *text, const struct letter *letter)
{
    const struct entry *entry = letter->entry;
    const struct label time = moment_format((struct moment){entry->received_at, letter->settings->deadline.zone_s});
    say("", "\n\n", entry->name ? "letter.hello-by-name" : "letter.hello", "name", json_text(entry->name));
    say("", "\n", "letter.number", "title", json_text(letter->settings->title), "number", json_integer(entry->number));
    if (letter->file_name)
        say("", "\n", "letter.file", "name", json_text(letter->file_name));
    if (entry->dated)
        say("", "\n", "letter.received", "time", json_text(time.text));
    else
        say("", "\n", "letter.registered", "time", json_text(time.text));
    if (entry->program_path)
        say("", "\n", "letter.program", "path", json_text(entry->program_path));
}

static void write_status(GString *text, const struct letter *letter)
{
    g_string_append_c(text, '\n');
    switch (letter->entry->status) {
    case ENTRY_REJECTED:
        say("", "\n", "letter.rejected");
        break;
    case ENTRY_LATE:
        say("", "\n", "letter.late", "deadline", json_text(moment_format(letter->settings->deadline).text));
        break;
    case ENTRY_REPLACED:
        say("", "\n", "letter.replaced", "number", json_integer(letter->entry->replaced_by));
        break;
    case ENTRY_DISQUALIFIED:
        say("", "\n", "letter.disqualified", "reason", json_text(letter->jury_reason));
        break;
    case ENTRY_EXHIBITION:
        say("", "\n", "letter.exhibition");
        break;
    default:
        say("", "\n", "letter.accepted");
    }
    for (guint i = 0; i < letter->replaced->len; i++)
        say("", "\n", "letter.replaces", "number", json_integer(g_array_index(letter->replaced, int64_t, i)));
}

static void write_findings(GString *text, const struct letter *letter)
{
    for (guint i = 0; i < letter->findings->len; i++) {
        const struct stored_finding *finding = &g_array_index(letter->findings, struct stored_finding, i);
        if (i == 0 && finding->is_problem)
            say("\n", "\n", "letter.problems");
        else if (i == 0 || finding->is_problem != finding[-1].is_problem)
            say("\n", "\n", "letter.warnings");
        append_between(text, "- ", message_text(letter->language, finding->message), "\n");
    }
}

static void write_results(GString *text, const struct letter *letter, const GArray *results)
{
    const char *objective = g_str_equal(letter->objective_name, "moves")
                                ? message_template(letter->language, "phrase.moves")
                                : letter->objective_name;
    for (guint i = 0; i < results->len; i++) {
        const struct letter_result *result = &g_array_index(results, struct letter_result, i);
        g_string_append_printf(text, "- %s: %s", result->test,
                               message_template(letter->language, verdicts[result->verdict]));
        if (result->verdict == VERDICT_SOLVED)
            say("; ", "", "letter.measures", "objective", json_text(objective), "value",
                json_text(objective_plain_or(result->objective_text, result->objective)), "time",
                json_integer(result->cpu_ms));
        else if (result->message && *result->message)
            g_string_append_printf(text, " (%s)", result->message);
        if (result->points >= 0)
            say("; ", "", "letter.points", "points", json_text(points_format(result->points, 2).text));
        g_string_append_c(text, '\n');
    }
}

static void write_prizes(GString *text, const struct letter *letter)
{
    if (letter->standing->prize)
        say("\n", "", "letter.prize", "prize",
            json_text(letter->prize ?: message_template(letter->language, "diploma.consolation")));
    for (int c = 0; c < letter->standings->categories.count; c++) {
        const int prize = letter->standing->placings[c].prize;
        if (prize)
            say("\n", "", "letter.category-prize", "category", json_text(letter->standings->categories.list[c].title),
                "prize", json_text(letter->standings->categories.list[c].prizes[prize - 1]));
    }
}

static void write_standing(GString *text, const struct letter *letter)
{
    const struct standings_entry *standing = letter->standing;
    say("\n", "", "letter.final", "points", json_text(points_format(standing->points, 2).text));
    if (standing->rank)
        say(" ", "", "letter.rank", "rank", json_integer(standing->rank), "count",
            json_integer(letter->standings->ranked_count));
    if (standing->adjustment)
        say("\n", "", "letter.adjustment", "points", json_text(points_format(standing->adjustment, 2).text));
    write_prizes(text, letter);
    say("\n\n", "\n", "letter.secret-tests");
    write_results(text, letter, letter->results);
}

char *letter_body(const struct letter *letter)
{
    GString *text = g_string_new(NULL);
    write_receipt(text, letter);
    write_status(text, letter);
    write_findings(text, letter);
    if (letter->samples->len > 0) {
        say("\n", "\n", "letter.samples");
        write_results(text, letter, letter->samples);
    }
    if (letter->standing)
        write_standing(text, letter);
    else if (letter->entry->status == ENTRY_COUNTED)
        say("\n", "\n", "letter.results-follow");
    say("\n", "\n", "letter.signature");
    return g_string_free(text, false);
}

struct hash letter_news(const struct letter *letter)
{
    const struct entry *entry = letter->entry;
    g_autoptr(GString) facts = g_string_new(NULL);
    g_string_printf(facts, "%s\n%s\n%s\n", entry_status_name(entry->status), entry->program_path ?: "",
                    entry->status == ENTRY_DISQUALIFIED ? letter->jury_reason : "");
    for (guint i = 0; i < letter->findings->len; i++)
        g_string_append_printf(facts, "%s ", g_array_index(letter->findings, struct stored_finding, i).code);
    if (letter->standing) {
        g_autofree char *prizes = entry_prize_titles(letter->standings, letter->standing, "");
        g_string_append_printf(facts, "\n%d %" PRId64 " %s %s", letter->standing->rank, letter->standing->points,
                               prizes, letter->prize ?: "");
    }
    return hash_bytes(facts->str, facts->len);
}

char *letter_subject_without_entry(const struct letter *letter)
{
    return message_say(letter->language, "letter.no-entry-subject", "title", json_text(letter->settings->title));
}

char *letter_body_without_entry(const struct letter *letter, const struct entryless_mail *mail)
{
    const struct settings *settings = letter->settings;
    GString *text = g_string_new(NULL);
    say("", "\n\n", "letter.hello");
    say("", "\n", "letter.no-entry", "title", json_text(settings->title));
    if (mail->subject)
        say("", "\n", "letter.mail-subject", "subject", json_text(mail->subject));
    if (mail->dated)
        say("", "\n", "letter.received", "time",
            json_text(moment_format((struct moment){mail->received_at, settings->deadline.zone_s}).text));
    say("\n", "\n", g_str_equal(mail->reason, "no-zip") ? "letter.no-zip" : "letter.too-many");
    if (settings->has_deadline)
        say("", "\n", "letter.deadline", "deadline", json_text(moment_format(settings->deadline).text));
    say("\n", "\n", "letter.signature");
    return g_string_free(text, false);
}
