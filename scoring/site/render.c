/* Which files the site has, and the frame that its pages share. */
#include "scoring/site/site.h"

#include "scoring/site/render.h"

#include <stdlib.h>
#include <string.h>

enum {
    STAMP_LENGTH = 8
};

static void append_placeholder(GString *html, const struct site *site)
{
    html_append(html, "<noscript><p class=\"notice\">%s</p></noscript>\n", text_at(site->words, "needs_script"));
}

static const struct page {
    const char *name;    /* the file's, without ".html" */
    const char *title;   /* a key of the words */
    const char *section; /* the page that the menu marks; it lists those that name themselves */
    void (*append)(GString *html, const struct site *site);
} pages[] = {
    {"index", "standings", "index", append_standings}, {"entry", "entry", "index", append_placeholder},
    {"tests", "tests", "tests", append_placeholder},   {"test", "test", "tests", append_placeholder},
    {"replay", "replay", "tests", append_placeholder}, {"method", "method", "method", append_method},
};

static void site_file_free(void *pointer)
{
    struct site_file *file = pointer;
    g_string_free(file->content, true);
    g_free(file->path);
    g_free(file);
}

/* Takes over the path and the content. */
static void add_file(GPtrArray *files, char *path, GString *content)
{
    struct site_file *file = g_new(struct site_file, 1);
    *file = (struct site_file){path, content};
    g_ptr_array_add(files, file);
}

/* Fills a template from the words, and from `values`, which it takes over. */
static GString *fill_frame(const json_t *words, json_t *values)
{
    g_autoptr(json_t) all = values;
    json_object_update_missing(all, (json_t *)words);
    GString *html = g_string_new(NULL);
    html_fill(html, site_asset("frame.html"), all);
    return html;
}

static void append_menu(GString *html, const struct site *site, const struct page *page)
{
    g_string_append(html, "<nav class=\"screen-only\">");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        if (strcmp(pages[i].name, pages[i].section) == 0)
            html_append(html, "<a href=\"%s.html\" aria-current=\"%s\">%s</a>", pages[i].name,
                        strcmp(page->section, pages[i].name) == 0 ? "true" : "false",
                        text_at(site->words, pages[i].title));
    g_string_append(html, "</nav>");
}

static void append_provisional_notice(GString *html, const struct site *site)
{
    const int64_t pending = integer_at(site->contest, "pending_runs");
    g_autofree char *waiting = say(site->words, "runs_pending", "count", count_in_words(site->words, pending).text);
    html_append(html, "<p id=\"provisional\" class=\"notice\"><strong>%s.</strong> %s %s</p>\n",
                text_at(site->words, "provisional"), text_at(site->words, "provisional_note"), pending ? waiting : "");
}

static GString *render_page(const struct site *site, const struct page *page)
{
    /* The stamp keeps a browser from mixing this site's files with an earlier one's. */
    const char *published = text_at(site->contest, "published"), *title = text_at(site->contest, "title");
    g_autofree char *stamp = g_compute_checksum_for_string(G_CHECKSUM_SHA256, published, -1);
    g_autoptr(GString) head = g_string_new(NULL), menu = g_string_new(NULL);
    g_autoptr(GString) notice = g_string_new(NULL), content = g_string_new(NULL);
    stamp[STAMP_LENGTH] = '\0';
    html_append(head, "<link rel=\"stylesheet\" href=\"site.css?%s\">\n", stamp);
    html_append(head, "<script src=\"site.js?%s\"></script>", stamp);
    append_menu(menu, site, page);
    if (!flag_at(site->contest, "final"))
        append_provisional_notice(notice, site);
    page->append(content, site);
    g_autofree char *footer = say(site->words, "published", "date", published);
    return fill_frame(site->words, json_pack("{ss ss ss ss ss ss ss ss ss ss}", "page", page->name, "stamp", stamp,
                                             "page_title", text_at(site->words, page->title), "title", title, "home",
                                             "index.html", "head", head->str, "menu", menu->str, "notice", notice->str,
                                             "content", content->str, "footer", footer));
}

/* The results with each entry's runs cut down to a row of the heat map, which keeps the first page light. */
static json_t *standings_data(const struct site *site)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < json_array_size(site->entries); i++) {
        json_t *entry = json_copy(json_array_get(site->entries, i)), *heat = json_array();
        for (size_t test = 0; test < json_array_size(site->tests); test++) {
            const json_t *run = json_array_get(json_object_get(entry, "runs"), test);
            const bool solved = json_is_integer(json_object_get(run, "objective"));
            json_array_append(heat, json_object_get(run, solved ? "points" : "verdict"));
        }
        json_object_del(entry, "runs");
        json_object_set_new(entry, "heat", heat);
        json_array_append_new(entries, entry);
    }
    return json_pack("{sO sO so}", "contest", site->contest, "tests", site->tests, "entries", entries);
}

static void add_data(GPtrArray *files, const char *key, const json_t *value)
{
    add_file(files, g_strdup_printf("data/%s.js", key), data_script(key, value));
}

static void add_data_files(GPtrArray *files, const struct site *site)
{
    g_autoptr(json_t) standings = standings_data(site);
    add_data(files, "standings", standings);
    for (size_t i = 0; i < json_array_size(site->entries); i++) {
        const json_t *entry = json_array_get(site->entries, i);
        g_autofree char *key = g_strdup_printf("entry-%lld", (long long)integer_at(entry, "number"));
        add_data(files, key, json_object_get(entry, "runs"));
    }
    for (size_t test = 0; test < json_array_size(site->tests); test++) {
        g_autoptr(json_t) runs = json_array();
        for (size_t i = 0; i < json_array_size(site->entries); i++)
            json_array_append(runs, json_array_get(json_object_get(json_array_get(site->entries, i), "runs"), test));
        g_autofree char *key = g_strdup_printf("test-%zu", test + 1);
        add_data(files, key, runs);
    }
}

/* Gives the file's name, or NULL if there is no statement. */
static const char *add_statement(GPtrArray *files, const json_t *statement)
{
    if (!json_is_object(statement))
        return NULL;
    const char *extension = text_at(statement, "extension");
    const bool plain = *extension && !extension[strspn(extension, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)];
    char *name = g_strconcat("statement.", plain ? extension : "txt", NULL);
    gsize size;
    g_autofree guchar *content = g_base64_decode(text_at(statement, "base64"), &size);
    add_file(files, name, g_string_new_len((const char *)content, (gssize)size));
    return name;
}

static GString *results_text(const json_t *results)
{
    char *json = json_dumps(results, JSON_INDENT(1) | SITE_JSON_DIGITS);
    GString *text = g_string_append_c(g_string_new(json), '\n');
    free(json);
    return text;
}

GPtrArray *site_render(const json_t *results)
{
    const json_t *contest = json_object_get(results, "contest");
    g_autoptr(json_t) words = words_load(text_at(contest, "language"), json_object_get(contest, "task"));
    GPtrArray *files = g_ptr_array_new_with_free_func(site_file_free);
    const struct site site = {contest, json_object_get(results, "tests"), json_object_get(results, "entries"), words,
                              add_statement(files, json_object_get(results, "statement"))};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++)
        add_file(files, g_strconcat(pages[i].name, ".html", NULL), render_page(&site, &pages[i]));
    add_file(files, g_strdup("site.css"), style_sheet());
    add_file(files, g_strdup("site.js"), page_script(words));
    add_file(files, g_strdup(SITE_RESULTS_NAME), results_text(results));
    add_data_files(files, &site);
    return files;
}

char *site_replay_page(enum language language, const char *title, bool strict_format)
{
    g_autoptr(json_t) words = words_load(language_code(language), NULL);
    json_object_set_new(words, "format", json_string(strict_format ? "strict" : "free"));
    g_autoptr(GString) css = style_sheet(), script = page_script(words), content = g_string_new(NULL);
    g_autofree char *head = g_strdup_printf("<style>\n%s</style>\n<script>\n%s</script>", css->str, script->str);
    html_fill(content, site_asset("check.html"), words);
    json_t *values = json_pack("{ss ss ss so ss ss ss ss ss ss}", "page", "check", "stamp", "", "page_title",
                               text_at(words, "check_title"), "title", json_text(title), "home", "#", "head", head,
                               "menu", "", "notice", "", "content", content->str, "footer", "");
    return g_string_free(fill_frame(words, values), false);
}
