#include "contest/publish/replies/replies.h"

#include "contest/judging/judging.h"
#include "contest/publish/replies/drafts.h"
#include "contest/publish/replies/letter.h"
#include "contest/publish/replies/mended.h"
#include "contest/standings.h"
#include "db/authors.h"
#include "db/findings.h"
#include "db/log.h"
#include "db/private_copies.h"
#include "db/replies.h"
#include "db/runs.h"
#include "db/tests.h"
#include "judge/intake/author/values.h"
#include "judge/intake/delivery/mail.h"

#include <inttypes.h>

struct mailing {
    struct contest *contest;
    const struct replies_request *request;
    struct drafts *drafts;
    GPtrArray *written;
    const GPtrArray *entries; /* all of the contest's */
    const struct mendings *mendings;
    const struct standings *standings; /* NULL until they are final */
    const GPtrArray *samples;          /* NULL until they have been run; empty if they are left out */
};

static bool is_run(const struct entry *entry)
{
    return entry->status == ENTRY_COUNTED || entry->status == ENTRY_EXHIBITION;
}

static GPtrArray *examined_entries(struct db *db, struct error *error)
{
    GPtrArray *entries = entries_list(db, error);
    for (guint i = entries ? entries->len : 0; i-- > 0;)
        if (((const struct entry *)entries->pdata[i])->status == ENTRY_QUEUED)
            g_ptr_array_remove_index(entries, i);
    return entries;
}

static GPtrArray *list_addressees(struct db *db, char **names, struct error *error)
{
    if (!names)
        return examined_entries(db, error);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    for (; *names; names++) {
        struct entry *entry = entry_find(db, *names, error);
        if (!entry)
            return NULL;
        g_ptr_array_add(entries, entry);
        if (entry->status == ENTRY_QUEUED) {
            error_refuse(error, "%s is not examined yet; 'shiftjudge judge' does that", entry->id);
            return NULL;
        }
    }
    return g_steal_pointer(&entries);
}

/* Returns the samples, once every addressee that counts has run on them. */
static GPtrArray *run_samples(struct contest *contest, const GPtrArray *addressees, int jobs, struct error *error)
{
    g_autoptr(GPtrArray) samples = tests_list(contest->db, TEST_SAMPLE, error);
    if (!samples)
        return NULL;
    if (samples->len == 0)
        progress_note(contest->progress, "the contest has no public samples yet, so the replies tell of none");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (guint i = 0; i < addressees->len; i++)
        if (is_run(addressees->pdata[i]))
            g_strv_builder_add(builder, ((const struct entry *)addressees->pdata[i])->id);
    g_auto(GStrv) ids = g_strv_builder_end(builder);
    const struct judging_request request = {.entries = ids, .samples = true, .jobs = jobs};
    struct judging_report report = {0};
    if (samples->len > 0 && ids[0] && !contest_judge(contest, &request, &report, error))
        return NULL;
    return g_steal_pointer(&samples);
}

/* The results point into `runs`. */
static GArray *sample_results(const GPtrArray *samples, const GArray *runs)
{
    GArray *results = g_array_new(false, false, sizeof(struct letter_result));
    for (guint i = 0; samples && i < samples->len; i++)
        for (guint j = 0; j < runs->len; j++) {
            const struct test *test = samples->pdata[i];
            const struct run *run = &g_array_index(runs, struct run, j);
            const struct letter_result result = {
                test->name, run->result.verdict, run->result.objective, run->result.objective_text, run->counted_cpu_ms,
                -1,         run->result.message};
            if (run->counts && run->test == test->id)
                g_array_append_val(results, result);
        }
    return results;
}

static GArray *final_results(const struct standings *standings, const struct standings_entry *standing)
{
    GArray *results = g_array_new(false, false, sizeof(struct letter_result));
    for (size_t i = 0; standing && i < standings->test_count; i++) {
        const struct standings_run *run = &standing->runs[i];
        const struct letter_result result = {standings->tests[i].name,
                                             run->verdict,
                                             run->objective,
                                             run->objective_text,
                                             run->cpu_ms,
                                             run->points,
                                             run->message};
        if (run->judged)
            g_array_append_val(results, result);
    }
    return results;
}

static GArray *replaced_by(const GPtrArray *entries, int64_t number)
{
    GArray *numbers = g_array_new(false, false, sizeof number);
    for (guint i = 0; i < entries->len; i++) {
        const struct entry *entry = entries->pdata[i];
        if (entry->status == ENTRY_REPLACED && entry->replaced_by == number)
            g_array_append_val(numbers, entry->number);
    }
    return numbers;
}

static const char *last_disqualification(const GArray *log)
{
    for (guint i = log->len; i-- > 0;)
        if (g_array_index(log, struct log_item, i).action == LOG_DISQUALIFY)
            return g_array_index(log, struct log_item, i).reason;
    return "";
}

/* `*saved` tells whether it was written. */
static bool save_draft(const struct mailing *mailing, const char *name, const struct mail_draft *draft, bool *saved,
                       struct error *error)
{
    *saved = !drafts_is_edited(mailing->drafts, name);
    if (!*saved) {
        progress_note(mailing->contest->progress, "%s was edited, and is kept; move it away to get a new draft", name);
        return true;
    }
    if (!draft->to)
        progress_note(mailing->contest->progress, "%s has no recipient: no e-mail address is known", name);
    g_autofree char *eml = mail_compose(draft);
    g_ptr_array_add(mailing->written, g_strdup(name));
    return drafts_write(mailing->drafts, name, eml, error);
}

/* What is done with an entry's letter. */
typedef bool letter_use(const struct mailing *mailing, const struct letter *letter, const struct original *original,
                        void *context, struct error *error);

/* The reply goes to the sender. Where that is a teacher, the author gets a copy. */
static bool write_draft(const struct mailing *mailing, const struct letter *letter, const struct original *original,
                        void *context G_GNUC_UNUSED, struct error *error)
{
    const struct entry *entry = letter->entry;
    scoped(author) struct author author = {0};
    if (!author_get(mailing->contest->db, entry->number, &author, error))
        return false;
    const char *own = author.fields[AUTHOR_EMAIL];
    g_autofree char *sender = original->sender ? email_find(original->sender) : NULL;
    g_autofree char *subject = letter_subject(letter);
    g_autofree char *body = letter_body(letter);
    const struct mail_draft draft = {
        .from = letter->settings->email,
        .to = sender ?: own,
        .copy_to = sender && own && g_ascii_strcasecmp(sender, own) != 0 ? own : NULL,
        .in_reply_to = original->message_id,
        .subject = subject,
        .body = body,
    };
    g_autofree char *name = g_strdup_printf("%" PRId64 "-%s.eml", entry->number, entry->id);
    const struct hash news = letter_news(letter);
    bool saved;
    return save_draft(mailing, name, &draft, &saved, error) &&
           (!saved || reply_note(mailing->contest->db, entry->number, &news, error));
}

/* Sets the bool at `is_news`. Of a replacement, the letter about the later entry tells. */
static bool weigh_news(const struct mailing *mailing, const struct letter *letter,
                       const struct original *original G_GNUC_UNUSED, void *is_news, struct error *error)
{
    const struct entry *entry = letter->entry;
    const struct hash news = letter_news(letter);
    bool drafted;
    if (!reply_is_drafted(mailing->contest->db, entry->number, &news, &drafted, error))
        return false;
    const bool mended = entry->status == ENTRY_REJECTED && mending_of_entry(mailing->mendings, entry);
    *(bool *)is_news = !drafted && !mended && entry->status != ENTRY_REPLACED;
    return true;
}

static bool with_letter(const struct mailing *mailing, const struct entry *entry, letter_use *use, void *context,
                        struct error *error)
{
    struct db *db = mailing->contest->db;
    scoped(original) struct original original = {0};
    g_autoptr(GArray) findings = stored_findings_list(db, entry->number, error);
    g_autoptr(GArray) log = findings ? log_list(db, entry->number, error) : NULL;
    g_autoptr(GArray) runs = log ? runs_list(db, entry->number, 0, error) : NULL;
    if (!runs || !original_get(db, entry->number, &original, error))
        return false;
    const struct standings_entry *standing =
        mailing->standings && is_run(entry) ? standings_find(mailing->standings, entry->number) : NULL;
    g_autoptr(GArray) replaced = replaced_by(mailing->entries, entry->number);
    g_autoptr(GArray) samples = sample_results(mailing->samples, runs);
    g_autoptr(GArray) results = final_results(mailing->standings, standing);
    const struct letter letter = {
        .language = mailing->request->language,
        .settings = mailing->contest->settings,
        .objective_name = mailing->contest->task->objective_name,
        .entry = entry,
        .file_name = original.file_name,
        .findings = findings,
        .replaced = replaced,
        .jury_reason = last_disqualification(log),
        .samples = samples,
        .standing = standing,
        .standings = mailing->standings,
        .prize = standing ? contest_prize_text(mailing->contest, standing->prize) : NULL,
        .results = results,
    };
    return use(mailing, &letter, &original, context, error);
}

static bool answer_entries(struct mailing mailing, GPtrArray *addressees, struct error *error)
{
    const struct replies_request *request = mailing.request;
    for (guint i = addressees->len; request->only_news && i-- > 0;) {
        bool is_news;
        if (!with_letter(&mailing, addressees->pdata[i], weigh_news, &is_news, error))
            return false;
        if (!is_news)
            g_ptr_array_remove_index(addressees, i);
    }
    g_autoptr(GPtrArray) samples =
        request->samples ? run_samples(mailing.contest, addressees, request->jobs, error) : g_ptr_array_new();
    mailing.samples = samples;
    for (guint i = 0; samples && i < addressees->len; i++)
        if (!with_letter(&mailing, addressees->pdata[i], write_draft, NULL, error))
            return false;
    return samples != NULL;
}

static bool answer_mail(const struct mailing *mailing, const struct entryless_mail *mail, struct error *error)
{
    if (mailing->request->only_news &&
        (mail->answered || (mail->dated && mending_of_mail(mailing->mendings, mail->sender, mail->received_at))))
        return true;
    const struct letter letter = {.language = mailing->request->language, .settings = mailing->contest->settings};
    g_autofree char *sender = mail->sender ? email_find(mail->sender) : NULL;
    g_autofree char *subject = letter_subject_without_entry(&letter), *body = letter_body_without_entry(&letter, mail);
    const struct mail_draft draft = {.from = letter.settings->email,
                                     .to = sender,
                                     .in_reply_to = mail->message_id,
                                     .subject = subject,
                                     .body = body};
    g_autofree char *name = g_strdup_printf("mail-%" PRId64 ".eml", mail->id);
    bool saved;
    return save_draft(mailing, name, &draft, &saved, error) &&
           (!saved || entryless_mail_set_answered(mailing->contest->db, mail->id, error));
}

static bool answer_mails(const struct mailing *mailing, struct error *error)
{
    g_autoptr(GPtrArray) mails = entryless_mails_to_answer(mailing->contest->db, error);
    for (guint i = 0; mails && i < mails->len; i++)
        if (!answer_mail(mailing, mails->pdata[i], error))
            return false;
    return mails != NULL;
}

bool contest_replies(struct contest *contest, const struct replies_request *request, GPtrArray *written,
                     struct error *error)
{
    g_autoptr(GPtrArray) addressees = list_addressees(contest->db, request->entries, error);
    scoped(drafts) struct drafts *drafts = addressees ? drafts_open(request->folder, error) : NULL;
    g_autoptr(GPtrArray) entries = drafts ? entries_list(contest->db, error) : NULL;
    scoped(mendings) struct mendings *mendings = entries ? mendings_read(contest->db, entries, error) : NULL;
    if (!mendings || !private_copy_note(contest->db, "replies", request->folder, error) ||
        !state_read(contest->db, &contest->state, error))
        return false;
    scoped(standings) struct standings *standings =
        contest->state.finalized_at ? contest_standings(contest, NULL, error) : NULL;
    if (contest->state.finalized_at && !standings)
        return false;
    const struct mailing mailing = {contest,
                                    request,
                                    drafts,
                                    written,
                                    entries,
                                    mendings,
                                    .standings = standings && standings->final ? standings : NULL};
    return answer_entries(mailing, addressees, error) && (request->entries || answer_mails(&mailing, error));
}
