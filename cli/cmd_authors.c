#include "cli/command.h"
#include "cli/print.h"
#include "contest/live/author_list.h"

#include <inttypes.h>

static bool wants_json(const struct invocation *invocation)
{
    return g_str_equal(option_text(invocation, "format", "table"), "json");
}

static json_t *describe(const struct person *person)
{
    json_t *object = json_pack("{sI so sI sb sb s{}}", "author", (json_int_t)person->number, "name",
                               json_text(person->told.fields[AUTHOR_NAME]), "entries", (json_int_t)person->entries,
                               "has_link", person->has_link, "disqualified", person->disqualified, "fields");
    g_autofree const char **keys = author_keys(&person->told);
    for (const char **key = keys; *key; key++)
        json_object_set_new(json_object_get(object, "fields"), *key, json_text(author_value(&person->told, *key)));
    return object;
}

static void add_cells(struct table *table, const struct person *person)
{
    table_cell(table, "%" PRId64, person->number);
    table_cell(table, "%s", person->told.fields[AUTHOR_NAME] ?: "-");
    table_cell(table, "%s", person->told.fields[AUTHOR_EMAIL] ?: "-");
}

static bool print_people(const struct invocation *invocation, struct contest *contest, struct error *error)
{
    g_autoptr(GPtrArray) people = people_list(contest->db, error);
    if (!people)
        return false;
    g_autoptr(json_t) whole = json_pack("{s[]}", "authors");
    scoped(table) struct table *table = table_new(">author|name|e-mail|>entries|state");
    for (guint i = 0; i < people->len; i++) {
        const struct person *person = people->pdata[i];
        json_array_append_new(json_object_get(whole, "authors"), describe(person));
        add_cells(table, person);
        table_cell(table, "%" PRId64, person->entries);
        table_cell(table, "%s", person->disqualified ? "disqualified" : person->has_link ? "has a link" : "no link");
    }
    if (wants_json(invocation))
        print_json(whole);
    else if (people->len)
        table_print(table);
    else
        print_line("There are no authors yet.");
    return true;
}

static char *link_text(const struct invocation *invocation, const struct token *token)
{
    const char *address = option_text(invocation, "address", "");
    const int length = (int)strlen(address) - g_str_has_suffix(address, "/");
    return *token->text ? g_strdup_printf("%.*s" PRIVATE_LINK_PATH "%s", length, address, token->text) : NULL;
}

static bool print_links(const struct invocation *invocation, struct contest *contest,
                        const struct listed_author *authors, guint count, struct error *error)
{
    g_autoptr(json_t) whole = json_pack("{s[]}", "authors");
    scoped(table) struct table *table = table_new(">author|name|e-mail|private link");
    for (guint i = 0; i < count; i++) {
        const struct private_link *link = &authors[i].link;
        scoped(person) struct person *person = person_get(contest->db, link->author, error);
        if (!person)
            return false;
        g_autofree char *text = link_text(invocation, &link->token);
        json_t *object = describe(person);
        json_object_update_new(
            object, json_pack("{so so}", "token", json_text(text ? link->token.text : NULL), "link", json_text(text)));
        json_array_append_new(json_object_get(whole, "authors"), object);
        add_cells(table, person);
        table_cell(table, "%s", text ?: "has one already");
    }
    if (wants_json(invocation))
        print_json(whole);
    else
        table_print(table);
    for (const struct listed_author *author = authors; author < authors + count; author++)
        if (author->namesake)
            print_remark("somebody signed up as author %" PRId64 " with the name and address of author %" PRId64
                         ". If it was they, run 'authors --merge %" PRId64 " --into %" PRId64
                         "' and send no link; if not, send the link, and disqualify any entry of the stranger's",
                         author->namesake, author->link.author, author->link.author, author->namesake);
    print_remark("a link cannot be shown again%s",
                 option_given(invocation, "address") ? "" : "; put the server's address before it");
    return true;
}

static bool import(const struct invocation *invocation, struct contest *contest, struct error *error)
{
    g_autoptr(GArray) authors = contest_import_authors(contest, option_text(invocation, "import", NULL), error);
    return authors &&
           print_links(invocation, contest, &g_array_index(authors, struct listed_author, 0), authors->len, error);
}

static bool renew_link(const struct invocation *invocation, struct contest *contest, struct error *error)
{
    int64_t author = 0;
    struct listed_author renewed = {0};
    return option_integer(invocation, "new-link", 1, G_MAXINT, &author, error) &&
           contest_new_link(contest, author, &renewed.link, error) &&
           print_links(invocation, contest, &renewed, 1, error);
}

static bool merge(const struct invocation *invocation, struct contest *contest, struct error *error)
{
    int64_t from = 0, into = 0;
    if (!option_integer(invocation, "merge", 1, G_MAXINT, &from, error) ||
        !option_integer(invocation, "into", 1, G_MAXINT, &into, error) ||
        !contest_merge_authors(contest, from, into, error))
        return false;
    print_line("The entries of author %" PRId64 " belong to author %" PRId64 ".", from, into);
    return true;
}

static enum status run(const struct invocation *invocation, struct error *error)
{
    const bool imports = option_given(invocation, "import"), renews = option_given(invocation, "new-link"),
               merges = option_given(invocation, "merge");
    if (imports + renews + merges > 1)
        return fail(error, "give one of --import, --new-link and --merge");
    if (merges != option_given(invocation, "into"))
        return fail(error, "--merge and --into go together");
    const bool changes = imports || renews || merges;
    scoped(contest) struct contest *contest =
        (changes ? contest_open : contest_open_to_read)(invocation->contest_folder, invocation->progress, error);
    return status_from(contest && (imports  ? import
                                   : renews ? renew_link
                                   : merges ? merge
                                            : print_people)(invocation, contest, error));
}

const struct command command_authors = {
    .name = "authors",
    .group = GROUP_JURY,
    .order = 60,
    .summary = "list authors, give out private links, merge two",
    .details = "Whoever holds an author's private link can upload for them. Only its hash is stored, so a lost link is "
               "replaced, and the old one stops working.\n"
               "--import signs up a spreadsheet saved as CSV, whose headings name the form's fields. Only the name is "
               "needed. Importing it again adds only the new rows.\n"
               "--merge is for one person who is there twice, say by mail and on the web. Of all their entries, one "
               "then counts. It cannot be undone.",
    .options = (const struct command_option[]){{"import", "FILE", "sign up a list, and print the links"},
                                               {"new-link", "AUTHOR", "give this author a new link"},
                                               {"address", "URL", "the server's, to print whole links"},
                                               {"merge", "AUTHOR", "give this author's entries to another"},
                                               {"into", "AUTHOR", "that other, who keeps their link"},
                                               {"format", "table|json", "how to print them (default: table)"},
                                               {0}},
    .examples = "shiftjudge -C contest authors\n"
                "shiftjudge -C contest authors --import class.csv --address https://example.org\n"
                "shiftjudge -C contest authors --merge 12 --into 7",
    .run = run,
};
