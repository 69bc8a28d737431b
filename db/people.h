/* The table of authors: one row for each person, with their link and what they told on signing up. */
#pragma once

#include "base/author_fields.h"
#include "base/hash.h"
#include "db/db.h"

struct person {
    int64_t number;
    struct author told;   /* on signing up, or else in their last entry. After `forget`, only the name */
    int64_t signed_up_at; /* 0 for one who is known only by what their entries say */
    bool has_link, disqualified;
    bool is_vouched; /* the organiser gave them a link */
    int64_t entries; /* how many */
};

void person_free(struct person *person);
SCOPED_POINTER(person, person_free)

/* One who was merged into another is not found. */
struct person *person_get(struct db *db, int64_t number, struct error *error);

/* Of `struct person *`, by number. */
GPtrArray *people_list(struct db *db, struct error *error);

bool people_count_signed_up(struct db *db, int64_t *count, struct error *error);

/* These four belong in a transaction. With a link, an author's disqualification covers all their entries. */
bool person_add(struct db *db, int64_t *number, struct error *error);
bool person_set_link(struct db *db, int64_t number, const struct author *told, const struct hash *link,
                     struct error *error);
bool person_vouch(struct db *db, int64_t number, struct error *error);
bool people_merge(struct db *db, int64_t from, int64_t into, struct error *error);

/* 0 if there is none. */
bool person_with_link(struct db *db, const struct hash *link, int64_t *number, struct error *error);

bool jury_link_set(struct db *db, const struct hash *link, struct error *error);
bool jury_link_matches(struct db *db, const struct hash *link, bool *matches, struct error *error);
