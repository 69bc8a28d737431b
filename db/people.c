#include "db/people.h"

#include "db/authors.h"
#include "db/sql.h"

#include <inttypes.h>

#define SELECT_PEOPLE                                                                                                  \
    "SELECT number, signed_up_at, link_hash IS NOT NULL, disqualified,"                                                \
    " (SELECT count(*) FROM entries WHERE author = authors.number) AS entry_count,"                                    \
    " (SELECT max(entries.number) FROM entries WHERE author = authors.number), vouched"                                \
    " FROM authors WHERE merged_into IS NULL"

void person_free(struct person *person)
{
    author_clear(&person->told);
    g_free(person);
}

static bool read_details(struct db *db, struct person *person, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, "SELECT field, value FROM author_details WHERE author = ?", sql_int(person->number));
    while (query_next(&query))
        author_put(&person->told, query_text(&query, 0), query_text(&query, 1));
    return query_succeeded(&query, error);
}

static struct person *read_person(const struct query *query, struct error *error)
{
    scoped(person) struct person *person = g_new(struct person, 1);
    *person = (struct person){.number = query_int(query, 0),
                              .signed_up_at = query_int(query, 1),
                              .has_link = query_int(query, 2),
                              .disqualified = query_int(query, 3),
                              .entries = query_int(query, 4),
                              .is_vouched = query_int(query, 6)};
    return read_details(query->db, person, error) && (person->told.fields[AUTHOR_NAME] ||
                                                      author_get(query->db, query_int(query, 5), &person->told, error))
               ? g_steal_pointer(&person)
               : NULL;
}

struct person *person_get(struct db *db, int64_t number, struct error *error)
{
    scoped(query) struct query query = query_start(db, SELECT_PEOPLE " AND number = ?", sql_int(number));
    if (query_next(&query))
        return read_person(&query, error);
    if (query_succeeded(&query, error))
        error_not_found(error, "there is no author %" PRId64 "; 'shiftjudge authors' lists them", number);
    return NULL;
}

GPtrArray *people_list(struct db *db, struct error *error)
{
    g_autoptr(GPtrArray) people = g_ptr_array_new_with_free_func((GDestroyNotify)person_free);
    scoped(query) struct query query =
        query_start(db, SELECT_PEOPLE " AND (signed_up_at OR entry_count) ORDER BY number");
    while (query_next(&query)) {
        struct person *person = read_person(&query, error);
        if (!person)
            return NULL;
        g_ptr_array_add(people, person);
    }
    return query_succeeded(&query, error) ? g_steal_pointer(&people) : NULL;
}

bool people_count_signed_up(struct db *db, int64_t *count, struct error *error)
{
    return sql_get_int(db, count, error, "SELECT count(*) FROM authors WHERE link_hash IS NOT NULL");
}

bool person_add(struct db *db, int64_t *number, struct error *error)
{
    return sql_get_int(db, number, error, "INSERT INTO authors DEFAULT VALUES RETURNING number");
}

/* Before signed_up_at is set, while each entry still tells of its own disqualification. */
static bool gather_disqualification(struct db *db, int64_t from, int64_t into, struct error *error)
{
    return sql_run(db, error,
                   "UPDATE authors SET disqualified = EXISTS (SELECT 1 FROM entry_facts AS facts"
                   " WHERE author IN (?1, ?2) AND facts.disqualified) WHERE number = ?2",
                   sql_int(from), sql_int(into));
}

bool person_set_link(struct db *db, int64_t number, const struct author *told, const struct hash *link,
                     struct error *error)
{
    g_autofree const char **keys = author_keys(told);
    for (const char **key = keys; *key; key++)
        if (!sql_run(db, error, "REPLACE INTO author_details (author, field, value) VALUES (?, ?, ?)", sql_int(number),
                     sql_text(*key), sql_text(author_value(told, *key))))
            return false;
    return gather_disqualification(db, number, number, error) &&
           sql_run(
               db, error,
               "UPDATE authors SET link_hash = ?, signed_up_at = coalesce(signed_up_at, unixepoch()) WHERE number = ?",
               sql_hash(link), sql_int(number));
}

bool person_vouch(struct db *db, int64_t number, struct error *error)
{
    return sql_run(db, error, "UPDATE authors SET vouched = 1 WHERE number = ?", sql_int(number));
}

static bool move_link(struct db *db, int64_t from, int64_t into, struct error *error)
{
    scoped(query) struct query query =
        query_start(db, "SELECT link_hash, signed_up_at FROM authors WHERE number = ?", sql_int(from));
    if (!query_next(&query))
        return query_succeeded(&query, error);
    const struct hash link = query_hash(&query, 0);
    const int64_t signed_up_at = query_int(&query, 1);
    return sql_run(db, error, "UPDATE authors SET link_hash = NULL, merged_into = ?2 WHERE number = ?1", sql_int(from),
                   sql_int(into)) &&
           sql_run(db, error,
                   "UPDATE authors SET link_hash = coalesce(link_hash, ?), signed_up_at = coalesce(signed_up_at, ?),"
                   " disqualified = disqualified AND coalesce(signed_up_at, ?2, 0) WHERE number = ?3",
                   sql_hash(&link), sql_int_if(signed_up_at, signed_up_at), sql_int(into));
}

bool people_merge(struct db *db, int64_t from, int64_t into, struct error *error)
{
    return gather_disqualification(db, from, into, error) && move_link(db, from, into, error) &&
           sql_run(db, error,
                   "UPDATE authors SET vouched = (SELECT max(vouched) FROM authors WHERE number IN (?1, ?2))"
                   " WHERE number = ?2",
                   sql_int(from), sql_int(into)) &&
           sql_run(db, error, "UPDATE OR IGNORE author_details SET author = ?2 WHERE author = ?1", sql_int(from),
                   sql_int(into)) &&
           sql_run(db, error, "DELETE FROM author_details WHERE author = ?", sql_int(from)) &&
           sql_run(db, error, "UPDATE choices SET author = ?2 WHERE author = ?1", sql_int(from), sql_int(into)) &&
           sql_run(db, error, "UPDATE entries SET author = ?2 WHERE author = ?1", sql_int(from), sql_int(into));
}

bool person_with_link(struct db *db, const struct hash *link, int64_t *number, struct error *error)
{
    return sql_get_int(db, number, error, "SELECT number FROM authors WHERE link_hash = ?", sql_hash(link));
}

bool jury_link_set(struct db *db, const struct hash *link, struct error *error)
{
    return sql_run(db, error, "UPDATE contest SET jury_link_hash = ?", sql_hash(link));
}

bool jury_link_matches(struct db *db, const struct hash *link, bool *matches, struct error *error)
{
    int64_t found = 0;
    const bool done = sql_get_int(db, &found, error, "SELECT 1 FROM contest WHERE jury_link_hash = ?", sql_hash(link));
    *matches = found;
    return done;
}
