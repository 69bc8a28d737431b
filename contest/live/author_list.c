#include "contest/live/author_list.h"

#include "judge/intake/author/labels.h"
#include "judge/intake/author/values.h"
#include "judge/intake/delivery/csv.h"

enum {
    MOST_TITLE_ROWS = 20
};

struct list {
    GArray *rows;
    guint first_row;
    int known;               /* how many of the columns */
    int columns[SLOT_COUNT]; /* -1 for none */
};

static void list_clear(struct list *list)
{
    g_clear_pointer(&list->rows, g_array_unref);
}
SCOPED_VALUE(list, list_clear)

static struct list read_headings(const struct form *form, const struct csv_row *row)
{
    struct list list = {0};
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        list.columns[slot] = -1;
    for (guint cell = 0; cell < row->cells->len; cell++) {
        const struct author_label label = author_label_known(form, csv_cell(row, (int)cell));
        const int slot = label.slot == SLOT_AUTHOR ? AUTHOR_NAME : label.slot;
        if (slot != SLOT_NONE && !*label.value && list.columns[slot] < 0) {
            list.columns[slot] = (int)cell;
            list.known++;
        }
    }
    return list;
}

/* The separator and the row that give the most known headings, the name's among them. */
static struct list find_list(const struct form *form, const char *text)
{
    struct list best = {0};
    for (const char *separator = ",;\t"; *separator; separator++) {
        g_autoptr(GArray) rows = csv_split(text, *separator);
        for (guint i = 0; i < MIN(rows->len, MOST_TITLE_ROWS); i++) {
            const struct list list = read_headings(form, &g_array_index(rows, struct csv_row, i));
            if (list.columns[AUTHOR_NAME] < 0 || list.known <= best.known)
                continue;
            list_clear(&best);
            best = list;
            best.rows = g_array_ref(rows);
            best.first_row = i + 1;
        }
    }
    return best;
}

static json_t *read_answers(const struct form *form, const struct list *list, const struct csv_row *row)
{
    json_t *answers = json_object();
    for (int i = 0; i < form->count; i++) {
        const int usual = author_field_of(form->fields[i].key);
        json_object_set_new(answers, form->fields[i].key,
                            json_text(csv_cell(row, list->columns[usual < AUTHOR_FIELD_COUNT ? usual : SLOT_OWN + i])));
    }
    g_autofree char *name =
        g_strjoin(" ", csv_cell(row, list->columns[AUTHOR_NAME]), csv_cell(row, list->columns[SLOT_MIDDLE_NAME]),
                  csv_cell(row, list->columns[SLOT_LAST_NAME]), NULL);
    json_object_set_new(answers, "name", json_text(name));
    return answers;
}

static char *identity_of(const char *name, const char *email)
{
    g_autofree char *plain_name = value_match_key(AUTHOR_NAME, name),
                    *plain_email = value_match_key(AUTHOR_EMAIL, email);
    return g_strjoin("\n", plain_name ?: "", plain_email, NULL);
}

/* From an identity to one of `people` who has a link, and whom the organiser gave it if there is such a one. */
static GHashTable *index_linked(const GPtrArray *people)
{
    GHashTable *linked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < people->len; i++) {
        struct person *person = people->pdata[i];
        g_autofree char *identity = identity_of(person->told.fields[AUTHOR_NAME], person->told.fields[AUTHOR_EMAIL]);
        if (person->has_link && (person->is_vouched || !g_hash_table_contains(linked, identity)))
            g_hash_table_insert(linked, g_steal_pointer(&identity), person);
    }
    return linked;
}

static bool add_row(struct contest *contest, const struct list *list, const struct csv_row *row, GHashTable *linked,
                    GArray *authors, struct error *error)
{
    if (row->unfinished)
        return error_refuse(error, "a quotation mark is opened here and never closed");
    g_autoptr(json_t) answers = read_answers(&contest->settings->form, list, row);
    g_autofree char *identity = identity_of(json_string_value(json_object_get(answers, "name")),
                                            json_string_value(json_object_get(answers, "email")));
    const struct person *same = g_hash_table_lookup(linked, identity);
    struct listed_author author = {0};
    if (same && same->is_vouched)
        author.link.author = same->number;
    else if (contest_add_author(contest, answers, &author.link, &(struct refusal){0}, error))
        author.namesake = same ? same->number : 0;
    else
        return false;
    g_array_append_val(authors, author);
    return true;
}

GArray *contest_import_authors(struct contest *contest, const char *path, struct error *error)
{
    g_autofree char *text = csv_read_text(path, contest->settings->entries.encoding, error);
    if (!text)
        return NULL;
    scoped(list) struct list list = find_list(&contest->settings->form, text);
    if (!list.rows || list.first_row == list.rows->len) {
        error_refuse(error, "%s needs a row of headings, such as 'name,email', and below it a row for each author",
                     path);
        return NULL;
    }
    scoped(transaction) struct transaction transaction = {0};
    g_autoptr(GPtrArray) people =
        transaction_begin(&transaction, contest->db, error) ? people_list(contest->db, error) : NULL;
    if (!people)
        return NULL;
    g_autoptr(GHashTable) linked = index_linked(people);
    g_autoptr(GArray) authors = g_array_new(false, false, sizeof(struct listed_author));
    for (guint i = list.first_row; i < list.rows->len; i++) {
        const struct csv_row *row = &g_array_index(list.rows, struct csv_row, i);
        if (!add_row(contest, &list, row, linked, authors, error)) {
            error_wrap(error, "%s:%d", path, row->line);
            return NULL;
        }
    }
    return transaction_commit(&transaction, error) ? g_steal_pointer(&authors) : NULL;
}
