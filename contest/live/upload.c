#include "contest/live/upload.h"

#include "base/lock.h"
#include "base/messages.h"
#include "contest/entries/authors.h"
#include "contest/live/feedback.h"
#include "contest/live/phase.h"
#include "db/people.h"
#include "db/uploads.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum {
    /* A fiftieth of the disk, within these, is left for the database and the judge. */
    LEAST_SPARE_BYTES = 1 << 20,
    MOST_SPARE_BYTES = 256 << 20,
    MOST_NAME_CHARACTERS = 100
};

static bool has_room(const struct contest *contest, int64_t size)
{
    struct statvfs disk;
    if (statvfs(contest->folder, &disk) != 0 || disk.f_blocks == 0)
        return true;
    const uint64_t spare = CLAMP(disk.f_blocks * disk.f_frsize / 50, LEAST_SPARE_BYTES, MOST_SPARE_BYTES);
    return (uint64_t)size + spare <= disk.f_bavail * disk.f_frsize;
}

static bool check_size(const struct contest *contest, int64_t size, struct refusal *refusal, struct error *error)
{
    const int64_t most = contest->settings->entries.max_zip_bytes;
    if (size == 0)
        return refuse(contest, message_new("refusal.empty"), refusal, error);
    return size <= most ||
           refuse(contest, message_new("refusal.too-large", "most", json_text(size_format(most).text)), refusal, error);
}

static bool check_history(const struct contest *contest, const struct upload_history *history, int64_t now,
                          struct refusal *refusal, struct error *error)
{
    const struct server_rules *rules = &contest->settings->server;
    if (history->count >= rules->max_uploads)
        return refuse(contest, message_new("refusal.too-many-uploads", "most", json_integer(rules->max_uploads)),
                      refusal, error);
    const int64_t interval_s = (rules->interval_ms + 999) / 1000;
    const int64_t wait_s = MIN(history->last_at + interval_s - now, interval_s);
    if (wait_s <= 0)
        return true;
    refusal->retry_after_s = wait_s;
    return refuse(contest, message_new("refusal.too-soon", "seconds", json_integer(wait_s)), refusal, error);
}

static bool check_turn(struct contest *contest, int64_t author, int64_t now, struct upload_history *history,
                       struct refusal *refusal, struct error *error)
{
    return state_read(contest->db, &contest->state, error) && contest_require_running(contest, now, refusal, error) &&
           upload_history_read(contest->db, author, history, error) &&
           check_history(contest, history, now, refusal, error);
}

bool contest_may_upload(struct contest *contest, int64_t author, int64_t size, int64_t now, struct refusal *refusal,
                        struct error *error)
{
    struct upload_history history;
    return contest_require_running(contest, now, refusal, error) && check_size(contest, size, refusal, error) &&
           check_turn(contest, author, now, &history, refusal, error) &&
           (has_room(contest, MAX(size, 0)) || refuse(contest, message_new("refusal.disk-full"), refusal, error));
}

/* Without the folders that some browsers send. Of a long name the end is kept, which tells the language. */
static char *tidy_file_name(const char *name)
{
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(name ?: "", -1), "\\", '/');
    const char *slash = strrchr(valid, '/'), *last = slash ? slash + 1 : valid;
    const glong excess = g_utf8_strlen(last, -1) - MOST_NAME_CHARACTERS;
    return g_strdup(*last ? g_utf8_offset_to_pointer(last, MAX(excess, 0)) : "entry.zip");
}

/* The same file may be sent again, as another entry, so the fingerprint is of its place among the author's. */
static bool add_entry(struct contest *contest, const struct upload *upload, struct receipt *receipt,
                      struct refusal *refusal, struct error *error)
{
    struct db *db = contest->db;
    struct upload_history history;
    scoped(transaction) struct transaction transaction = {0};
    if (!transaction_begin(&transaction, db, error) ||
        !check_turn(contest, upload->author, upload->ended_at, &history, refusal, error))
        return false;
    scoped(person) struct person *person = person_get(db, upload->author, error);
    g_autofree char *id = g_strdup_printf("author%" PRId64 "-%" PRId64, upload->author, history.count + 1);
    const struct hash fingerprint = hash_bytes(id, strlen(id));
    scoped(original) struct original original = {.file_name = tidy_file_name(upload->name),
                                                 .zip_hash = receipt->sha256};
    return person && entry_add(db, id, &fingerprint, upload->ended_at, true, &receipt->number, error) &&
           upload_enqueue(db, receipt->number, upload->author, error) &&
           contest_set_author(contest, receipt->number, &person->told, &original, error) &&
           transaction_commit(&transaction, error);
}

/* An author's uploads take turns, so that one which another makes too soon or too many is refused before it is stored.
 */
static int wait_for_turn(const struct contest *contest, int64_t author, struct error *error)
{
    g_autofree char *path = contest_path(contest, "uploads.lock");
    scoped_fd int fd = lock_open(path, error);
    if (fd < 0)
        return -1;
    if (lock_byte(fd, author, BYTE_WAIT))
        return g_steal_fd(&fd);
    error_errno(error, "cannot lock %s", path);
    return -1;
}

bool contest_upload(struct contest *contest, const struct upload *upload, struct receipt *receipt,
                    struct refusal *refusal, struct error *error)
{
    struct stat status;
    if (fstat(upload->fd, &status) != 0)
        return error_errno(error, "cannot read the upload");
    receipt->received_at = upload->ended_at;
    scoped_fd int turn = wait_for_turn(contest, upload->author, error);
    if (turn >= 0 && contest_may_upload(contest, upload->author, status.st_size, upload->ended_at, refusal, error) &&
        store_put_fd(&contest->store, upload->fd, &receipt->sha256, error) &&
        add_entry(contest, upload, receipt, refusal, error))
        return true;
    if (error->kind == ERROR_INTERNAL && (!has_room(contest, status.st_size) || !store_takes_files(&contest->store)))
        return refuse(contest, message_new("refusal.disk-full"), refusal, error);
    return false;
}

static bool check_choice(struct contest *contest, int64_t author, int64_t number, struct refusal *refusal,
                         struct error *error)
{
    scoped(entry) struct entry *entry = contest_entry_of(contest, author, number, error);
    return entry &&
           ((entry->status != ENTRY_REJECTED && entry->status != ENTRY_LATE && entry->status != ENTRY_EXHIBITION) ||
            refuse(contest, message_new("refusal.cannot-count"), refusal, error));
}

bool contest_choose_entry(struct contest *contest, int64_t author, int64_t entry, struct refusal *refusal,
                          struct error *error)
{
    const int64_t now = clock_unix_s();
    int64_t chosen;
    scoped(transaction) struct transaction transaction = {0};
    return transaction_begin(&transaction, contest->db, error) && state_read(contest->db, &contest->state, error) &&
           (!entry || check_choice(contest, author, entry, refusal, error)) &&
           contest_require_running(contest, now, refusal, error) && choice_get(contest->db, author, &chosen, error) &&
           (chosen == entry || choice_set(contest->db, author, entry, error)) &&
           transaction_commit(&transaction, error);
}
