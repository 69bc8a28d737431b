#include "contest/live/sign_up.h"

#include "base/messages.h"
#include "contest/live/phase.h"
#include "db/log.h"
#include "generator/random.h"
#include "judge/intake/author/values.h"

#include <inttypes.h>

static struct hash hash_text(const char *text)
{
    return hash_bytes(text, strlen(text));
}

static bool draw_token(struct token *token, struct hash *hash, struct error *error)
{
    struct seed seed;
    if (!seed_draw(&seed, error))
        return false;
    g_strlcpy(token->text, seed.hex, sizeof token->text);
    *hash = hash_text(token->text);
    return true;
}

/* One line, with single spaces, and without the characters that turn the direction of the text around it. */
static char *tidy_answer(const json_t *answer)
{
    g_autofree char *valid = g_utf8_make_valid(json_string_value(answer) ?: "", -1);
    GString *line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            if (line->len && line->str[line->len - 1] != ' ')
                g_string_append_c(line, ' ');
        } else if (g_unichar_type(character) != G_UNICODE_FORMAT) {
            g_string_append_unichar(line, character);
        }
    }
    return g_strchomp(g_string_free(line, false));
}

/* NULL if it will do. */
static json_t *find_flaw(const struct form_field *field, const char *value, bool required)
{
    struct error ignored;
    if (!*value)
        return required ? message_new("refusal.bad-field.missing", "field", json_text(field->label)) : NULL;
    if (g_utf8_strlen(value, -1) > MOST_FIELD_CHARACTERS)
        return message_new("refusal.bad-field.long", "field", json_text(field->label), "most",
                           json_integer(MOST_FIELD_CHARACTERS));
    if (author_field_of(field->key) == AUTHOR_EMAIL && !email_check(value, &ignored))
        return message_new("refusal.bad-field.email", "field", json_text(field->label));
    return NULL;
}

static bool read_answers(const struct contest *contest, const json_t *answers, bool needs_all, struct author *told,
                         struct refusal *refusal, struct error *error)
{
    const struct form *form = &contest->settings->form;
    for (const struct form_field *field = form->fields; field < form->fields + form->count; field++) {
        g_autofree char *value = tidy_answer(json_object_get(answers, field->key));
        json_t *flaw = find_flaw(field, value, field == form->fields || (needs_all && !field->optional));
        if (flaw) {
            refusal->field = field->key;
            return refuse(contest, flaw, refusal, error);
        }
        author_put(told, field->key, value);
    }
    return true;
}

static bool give_link(struct db *db, const struct author *told, struct private_link *link, struct error *error)
{
    struct hash hash;
    return draw_token(&link->token, &hash, error) && person_set_link(db, link->author, told, &hash, error);
}

static bool check_registration(const struct contest *contest, const json_t *answers, struct refusal *refusal,
                               struct error *error)
{
    const struct server_rules *rules = &contest->settings->server;
    if (contest_phase(contest, clock_unix_s()) >= PHASE_ENDED)
        return refuse(contest, message_new("refusal.ended"), refusal, error);
    if (rules->registration == REGISTRATION_CLOSED)
        return refuse(contest, message_new("refusal.registration-closed"), refusal, error);
    /* Comparing hashes takes no time that tells of the code. */
    g_autofree char *code = g_strstrip(g_strdup(json_string_value(json_object_get(answers, "code")) ?: ""));
    const struct hash given = hash_text(code), wanted = hash_text(rules->code);
    return rules->registration == REGISTRATION_OPEN || hash_equal(&given, &wanted) ||
           refuse(contest, message_new("refusal.wrong-code"), refusal, error);
}

static bool check_room(const struct contest *contest, struct refusal *refusal, struct error *error)
{
    int64_t count;
    return people_count_signed_up(contest->db, &count, error) &&
           (count < contest->settings->server.max_authors ||
            refuse(contest, message_new("refusal.too-many-authors"), refusal, error));
}

bool contest_sign_up(struct contest *contest, const json_t *answers, struct private_link *link, struct refusal *refusal,
                     struct error *error)
{
    scoped(author) struct author told = {0};
    scoped(transaction) struct transaction transaction = {0};
    return check_registration(contest, answers, refusal, error) &&
           read_answers(contest, answers, true, &told, refusal, error) &&
           transaction_begin(&transaction, contest->db, error) && check_room(contest, refusal, error) &&
           person_add(contest->db, &link->author, error) && give_link(contest->db, &told, link, error) &&
           transaction_commit(&transaction, error);
}

bool contest_add_author(struct contest *contest, const json_t *answers, struct private_link *link,
                        struct refusal *refusal, struct error *error)
{
    scoped(author) struct author told = {0};
    scoped(transaction) struct transaction transaction = {0};
    return read_answers(contest, answers, false, &told, refusal, error) &&
           transaction_begin(&transaction, contest->db, error) && person_add(contest->db, &link->author, error) &&
           give_link(contest->db, &told, link, error) && person_vouch(contest->db, link->author, error) &&
           transaction_commit(&transaction, error);
}

bool contest_new_link(struct contest *contest, int64_t author, struct private_link *link, struct error *error)
{
    scoped(transaction) struct transaction transaction = {0};
    if (!transaction_begin(&transaction, contest->db, error))
        return false;
    scoped(person) struct person *person = person_get(contest->db, author, error);
    /* A first link spreads a disqualification over the author's entries, which could change the standings. */
    if (!person || (!person->signed_up_at && !contest_require_unfinalized(contest, error)))
        return false;
    g_autofree char *detail = g_strdup_printf("a new link for author %" PRId64, author);
    link->author = author;
    return give_link(contest->db, &person->told, link, error) && person_vouch(contest->db, author, error) &&
           log_add(contest->db, &(struct log_item){.action = LOG_LINK, .detail = detail}, error) &&
           transaction_commit(&transaction, error);
}

bool contest_merge_authors(struct contest *contest, int64_t from, int64_t into, struct error *error)
{
    if (from == into)
        return error_refuse(error, "name two different authors");
    scoped(transaction) struct transaction transaction = {0};
    if (!transaction_begin(&transaction, contest->db, error) || !contest_require_unfinalized(contest, error))
        return false;
    scoped(person) struct person *giver = person_get(contest->db, from, error);
    scoped(person) struct person *taker = giver ? person_get(contest->db, into, error) : NULL;
    g_autofree char *detail = g_strdup_printf("author %" PRId64 " into author %" PRId64, from, into);
    return taker && people_merge(contest->db, from, into, error) &&
           log_add(contest->db, &(struct log_item){.action = LOG_MERGE, .detail = detail}, error) &&
           transaction_commit(&transaction, error);
}

bool contest_new_jury_link(struct contest *contest, struct token *token, struct error *error)
{
    struct hash hash;
    return draw_token(token, &hash, error) && jury_link_set(contest->db, &hash, error);
}

bool contest_identify(const struct contest *contest, const char *token, struct link_holder *holder, struct error *error)
{
    const struct hash hash = hash_text(token ?: "");
    return jury_link_matches(contest->db, &hash, &holder->is_jury, error) &&
           person_with_link(contest->db, &hash, &holder->author, error);
}
