/* Entries, without their authors' personal data. */
#pragma once

#include "base/hash.h"
#include "base/program_kind.h"
#include "db/db.h"

#include <stdint.h>

/* The standings show a counted entry as "judged" or "pending". */
enum entry_status {
    ENTRY_COUNTED,
    ENTRY_REJECTED,
    ENTRY_LATE,
    ENTRY_REPLACED,
    ENTRY_DISQUALIFIED,
    ENTRY_EXHIBITION,
    ENTRY_QUEUED, /* an upload that is yet to be examined */
    ENTRY_STATUS_COUNT
};

/* The columns of the entries table, which db/assets/ explains. Texts other than `id` may be NULL. */
struct entry {
    int64_t number;
    char *id;
    char *name;
    int64_t author; /* equal for one person's entries */
    enum entry_status status;
    int64_t replaced_by; /* an entry's number, or 0 */
    int64_t received_at;
    bool dated;
    struct hash bundle_hash;
    struct hash artefact_hash; /* empty unless the judge built the program */
    struct hash run_hash;      /* the bundle that holds the program: the artefact, or else the entry's own */
    char *run_command;
    char *language;
    char *program_path;
    enum program_kind program_kind; /* meaningful only with a program_path */
    struct hash program_digest;
    char *program_choice;
    char *doc_path;
    char *build_status;
};

const char *entry_status_name(enum entry_status status);

/* Of `struct entry *`, by number. */
GPtrArray *entries_list(struct db *db, struct error *error);

/* The same without `replaced_by`, which costs a search of each author's entries. */
GPtrArray *entries_list_brief(struct db *db, struct error *error);

/* The same for one author. */
GPtrArray *entries_by_author(struct db *db, int64_t author, struct error *error);

/* By id or number; an id is never all digits. An unknown one is an error that suggests the nearest id. */
struct entry *entry_find(struct db *db, const char *number_or_id, struct error *error);

struct entry *entry_get(struct db *db, int64_t number, struct error *error);

void entry_free(struct entry *entry);
SCOPED_POINTER(entry, entry_free)

/* The number of the entry with this fingerprint, or 0. */
bool entry_number_of(struct db *db, const struct hash *fingerprint, int64_t *number, struct error *error);

/* Makes the row of a new entry, within a transaction. Where `id` is taken, the entry's number is added to it. */
bool entry_add(struct db *db, const char *id, const struct hash *fingerprint, int64_t received_at, bool dated,
               int64_t *number, struct error *error);

/* Stores the members from bundle_hash on, except run_hash. */
bool entry_set_contents(struct db *db, const struct entry *entry, const char *build_log, struct error *error);

bool entry_set_received(struct db *db, int64_t number, int64_t received_at, struct error *error);
