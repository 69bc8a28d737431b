/* Tags are taken out by a flat scan, and Gumbo only resolves the entities. A document tree would lose what matters
 * here: the line breaks of a page typed in Notepad, and an address written as <name@example.org>. */
#include "judge/intake/author_page.h"

#include "base/text.h"

#include <gumbo.h>
#include <string.h>

enum {
    MOST_PAGE_BYTES = 2 << 20, /* Word's styles come before the text */
    MOST_TEXT_BYTES = 64 << 10,
    WRAP_COLUMN = 70, /* editors wrap their HTML a little after this */
};

struct scan {
    GString *text;
    const char *line;   /* where the present line of the source began */
    const char *mailto; /* the first such link's address */
    bool wraps;         /* in markup that breaks its own lines, so an editor may have wrapped the source */
};

static const char *const hidden_tags[] = {"script", "style", "title", "xml", NULL};
static const char *const cell_tags[] = {"td", "th", NULL};
static const char *const row_tags[] = {"tr", "table", NULL};
static const char *const line_tags[] = {"p",  "br", "div", "li",  "dt", "dd", "hr",     "h1",      "h2",         "h3",
                                        "h4", "h5", "h6",  "pre", "ul", "ol", "center", "address", "blockquote", NULL};

static const char *after(const char *at, const char *end_mark)
{
    const size_t length = strlen(end_mark);
    while (*at && g_ascii_strncasecmp(at, end_mark, length) != 0)
        at++;
    return *at ? at + length : at;
}

/* Reads the markup that begins at `at`, and returns what follows it. */
static const char *scan_tag(struct scan *scan, const char *at)
{
    if (g_str_has_prefix(at, "<!--"))
        return after(at + 2, "-->");
    if (g_str_has_prefix(at, "<![if !supportLists]")) /* Word's bullets */
        return after(at, "<![endif]>");
    const bool closing = at[1] == '/';
    const char *start = at + 1 + closing;
    g_autofree char *name = g_strndup(start, strcspn(start, " \t\r\n/>"));
    if (!closing && text_index(name, hidden_tags) >= 0) {
        g_autofree char *end_tag = g_strconcat("</", name, NULL);
        return after(after(at, end_tag), ">");
    }
    const char *mailto = g_strstr_len(at, strcspn(at, ">"), "mailto:");
    if (mailto && !scan->mailto)
        scan->mailto = mailto + strlen("mailto:");
    if (text_index(name, cell_tags) >= 0)
        g_string_append(scan->text, closing ? PAGE_LINE_END : PAGE_CELL_END);
    else if (text_index(name, row_tags) >= 0)
        g_string_append(scan->text, PAGE_ROW_END);
    else if (text_index(name, line_tags) >= 0)
        g_string_append(scan->text, PAGE_LINE_END);
    else
        return after(at, ">");
    scan->wraps = closing ? scan->wraps && name[0] != 'h' && name[0] != 'H' : g_ascii_strcasecmp(name, "pre") != 0;
    return after(at, ">");
}

static bool begins_tag(const char *at)
{
    if (at[0] != '<' || !(g_ascii_isalpha(at[1]) || (at[1] && strchr("/!?", at[1]))))
        return false;
    return at[1 + strcspn(at + 1, "@ \t\r\n<>")] != '@';
}

/* An editor ends a line of the source when the next word does not fit. A shorter line was ended by its author,
 * unless only the last few words of the paragraph follow. */
static bool is_wrapped(const struct scan *scan, const char *line_end)
{
    const char *word = line_end + strspn(line_end, " \t\r\n");
    const bool is_full = (line_end - scan->line) + strcspn(word, " \t\r\n") >= WRAP_COLUMN;
    return scan->wraps && (is_full || g_str_has_prefix(word + strcspn(word, "<\r\n:,.@0123456789"), "</"));
}

static char *without_tags(const char *html)
{
    struct scan scan = {.text = g_string_new(NULL), .line = html};
    for (const char *at = html; *at && scan.text->len < MOST_TEXT_BYTES;) {
        if (begins_tag(at)) {
            at = scan_tag(&scan, at);
        } else if (*at == '\r' || *at == '\n') {
            g_string_append(scan.text, is_wrapped(&scan, at) ? " " : PAGE_LINE_END);
            scan.line = at + 1;
            at += strspn(at, " \t\r\n");
        } else if (*at == '<') {
            g_string_append(scan.text, "&lt;");
            at++;
        } else {
            g_string_append_c(scan.text, *at == '\t' && scan.wraps ? ' ' : *at);
            at++;
        }
    }
    if (scan.mailto)
        g_string_append_printf(scan.text, PAGE_ROW_END "E-mail: %.*s", (int)strcspn(scan.mailto, "\"'<>? \r\n"),
                               scan.mailto);
    return g_string_free(scan.text, false);
}

/* `text` has no tags, so the body that Gumbo makes of it holds one text node at most. */
static char *with_entities_resolved(const char *text)
{
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    g_autofree char *html = g_strconcat("<body>", text, NULL);
    GumboOutput *output = gumbo_parse_with_options(&options, html, strlen(html));
    const GumboNode *body = output->root->v.element.children.data[1];
    const GumboVector *content = &body->v.element.children;
    char *resolved = g_utf8_make_valid(content->length ? ((GumboNode *)content->data[0])->v.text.text : "", -1);
    gumbo_destroy_output(&options, output);
    return resolved;
}

/* Windows-1251 taken for Western text, by an editor or by the guess at the encoding, reads "Èâàí" for "Иван".
 * No Western word has four accented letters in a row. */
static bool is_misread_cyrillic(const char *text)
{
    for (int run = 0; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        run = c >= 0xc0 && c <= 0xff ? run + 1 : 0;
        if (run == 4)
            return true;
    }
    return false;
}

static char *cleaned(const char *text)
{
    const bool misread = is_misread_cyrillic(text);
    GString *clean = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        if (strchr(PAGE_LINE_END PAGE_CELL_END PAGE_ROW_END, *text))
            g_string_append_c(clean, *text);
        else if (g_unichar_isspace(c))
            g_string_append(clean, clean->len && clean->str[clean->len - 1] == ' ' ? "" : " ");
        else if (misread && c >= 0xc0 && c <= 0xff)
            g_string_append_unichar(clean, c - 0xc0 + U'А');
        else if (misread && c == 0xb9)
            g_string_append(clean, "№");
        else if (g_unichar_isgraph(c) && c != 0xfffd)
            g_string_append_unichar(clean, c);
    }
    return g_string_free(clean, false);
}

char *author_page_text(GBytes *page)
{
    g_autofree char *html = text_decode(g_bytes_get_data(page, NULL), MIN(g_bytes_get_size(page), MOST_PAGE_BYTES));
    g_autofree char *flat = without_tags(html);
    g_autofree char *resolved = with_entities_resolved(flat);
    return cleaned(resolved);
}
