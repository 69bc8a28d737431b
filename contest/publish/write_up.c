#include "contest/publish/write_up.h"

#include "base/files.h"
#include "contest/entries/extract.h"
#include "contest/publish/report/doc_contacts.h"
#include "contest/publish/report/doc_page.h"
#include "db/authors.h"
#include "db/log.h"
#include "db/write_ups.h"

#include <string.h>

static bool replace_page(GPtrArray *files, const char *name, const char *path, struct error *error)
{
    g_autoptr(GBytes) edited = file_read(path, MOST_WRITE_UP_BYTES, error);
    if (!edited)
        return false;
    g_ptr_array_remove(files, (void *)entry_files_find(files, name));
    entry_files_add(files, name, edited);
    return true;
}

static struct doc_page *clean_page(const struct contest *contest, const struct entry *entry, const char *edited,
                                   struct error *error)
{
    const char *name = entry->doc_path ?: "doc.html";
    g_autoptr(GPtrArray) files = contest_entry_files(contest, entry, error);
    if (!files || (edited && !replace_page(files, name, edited, error)))
        return NULL;
    struct doc_page *page = doc_page_make(files, name, contest->settings->entries.encoding);
    if (!page)
        error_refuse(error, "%s has no doc.html; 'shiftjudge write-up %s --page FILE' takes one from elsewhere",
                     entry->id, entry->id);
    return page;
}

static bool check_contacts(const struct contest *contest, const struct entry *entry, const char *html, bool force,
                           GString *detail, struct error *error)
{
    scoped(author) struct author author = {0};
    if (!author_get(contest->db, entry->number, &author, error))
        return false;
    g_autofree char *found = doc_contacts_find(html, &author);
    if (found && !force)
        return error_refuse(error,
                            "the write-up of %s seems to hold contact details: %.1200s.\nTake them out of a copy from "
                            "'extract', and give that to 'shiftjudge write-up %s --page FILE'; --force publishes it as "
                            "it is, and is logged.",
                            entry->id, found, entry->id);
    g_string_append(detail, found ? ", with --force, although it seems to hold contact details" : "");
    return true;
}

static bool store_page(const struct contest *contest, const struct entry *entry, const struct write_up_request *request,
                       struct hash *hash, GString *detail, struct error *error)
{
    if (entry->status != ENTRY_COUNTED && entry->status != ENTRY_EXHIBITION)
        return error_refuse(error, "%s is %s, so the site does not show it", entry->id,
                            entry_status_name(entry->status));
    scoped(doc_page) struct doc_page *page = clean_page(contest, entry, request->page, error);
    if (!page)
        return false;
    if (strlen(page->html) > MOST_WRITE_UP_BYTES)
        return error_refuse(error, "with its pictures, the write-up of %s is over %s", entry->id,
                            size_format(MOST_WRITE_UP_BYTES).text);
    g_string_append(detail, request->page ? "published as the jury edited it" : "published");
    if (!check_contacts(contest, entry, page->html, request->force, detail, error))
        return false;
    for (guint i = 0; i < page->left_out->len; i++)
        progress_note(contest->progress, "left out: %s", (const char *)page->left_out->pdata[i]);
    return store_put(&contest->store, page->html, strlen(page->html), hash, error);
}

bool contest_write_up(struct contest *contest, const struct write_up_request *request, struct error *error)
{
    scoped(entry) struct entry *entry = entry_find(contest->db, request->entry, error);
    g_autoptr(GString) detail = g_string_new(request->withdraw ? "withdrawn" : "");
    struct hash hash = {0}, earlier;
    scoped(transaction) struct transaction transaction = {0};
    if (!entry || (!request->withdraw && !store_page(contest, entry, request, &hash, detail, error)) ||
        !transaction_begin(&transaction, contest->db, error) ||
        !write_up_get(contest->db, entry->number, &earlier, error))
        return false;
    if (request->withdraw && !earlier.hex[0])
        return error_refuse(error, "the write-up of %s is not published", entry->id);
    g_autofree char *reason = g_utf8_make_valid(request->reason ?: "", -1);
    const struct log_item item = {
        .action = LOG_WRITE_UP, .entry = entry->number, .detail = detail->str, .reason = reason};
    return write_up_set(contest->db, entry->number, &hash, error) && log_add(contest->db, &item, error) &&
           transaction_commit(&transaction, error);
}
