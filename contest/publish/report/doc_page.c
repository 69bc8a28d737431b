#include "contest/publish/report/doc_page.h"

#include "base/markup.h"
#include "base/text.h"
#include "contest/publish/report/doc_css.h"

#include <string.h>

enum {
    MOST_PAGES = 100
};

/* An outside link is dead, and shows its address. */
static const char page_head[] =
    DOC_PAGE_START "<style>img { max-width: 100% } img:not([width][height]) { object-fit: contain }\n"
                   "a[title^=http]:not([href])::after { content: ' (' attr(title) ')' }</style>\n";

static const char plain_colours[] = "<style>* { color: #000 !important; background: none !important }</style>";

/* Left out together with what they hold. */
static const char *const hidden_tags[] = {"script",     "title",          "xml", "template", "iframe", "metadata",
                                          "annotation", "annotation-xml", NULL};

/* Their content is text, whatever it looks like. */
static const char *const literal_tags[] = {"xmp", "textarea", NULL};

/* They show a file, or what a script draws. */
static const char *const embedding_tags[] = {"frame", "iframe", "object", "embed", "video",
                                             "audio", "applet", "canvas", NULL};

struct writer {
    GString *html;
    struct doc_files *files;
    GPtrArray *pages;              /* doc.html, and then the entry's other pages as links lead to them */
    const struct entry_file *page; /* the one being written */
    GPtrArray *fences;             /* what closes each open <mfenced> */
};

/* Entities stay as they are, since none can make markup. */
static void append_source_text(GString *html, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] == '<' || text[i] == '>' || text[i] == '"')
            g_string_append_printf(html, "&#%d;", text[i]);
        else
            g_string_append_c(html, text[i]);
}

/* A NULL value writes nothing. */
static void append_attribute(GString *html, const char *name, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(html, " %s=\"", name);
    append_source_text(html, value, strlen(value));
    g_string_append_c(html, '"');
}

static void append_gap(struct writer *writer, const char *what, const char *address)
{
    g_autofree char *words = doc_files_leave_out(writer->files, what, address);
    g_autofree char *escaped = g_markup_escape_text(words, -1);
    g_string_append_printf(writer->html, "<mark>[not shown: %s]</mark>", escaped);
}

/* Has the page at the address written after the others. Gives its place among them, or -1 if it is not the entry's. */
static int follow_link(struct writer *writer, const char *address)
{
    const struct entry_file *file = doc_links_find_page(writer->files->links, writer->page, address);
    guint place;
    if (!file)
        return -1;
    if (g_ptr_array_find(writer->pages, file, &place))
        return (int)place;
    if (writer->pages->len == MOST_PAGES || !doc_files_take(writer->files, file))
        return -1;
    g_ptr_array_add(writer->pages, (void *)file);
    return (int)writer->pages->len - 1;
}

static void append_link_target(struct writer *writer, const char *address)
{
    const int place = *address == '#' || !*address ? -1 : follow_link(writer, address);
    if (*address == '#' || (place >= 0 && writer->pages->pdata[place] == writer->page))
        append_attribute(writer->html, "href", strchr(address, '#') ?: "#");
    else if (place >= 0)
        g_string_append_printf(writer->html, place ? " href=\"#page-%d\"" : " href=\"#\"", place);
    else if (doc_address_is_outside(address))
        append_attribute(writer->html, "title", address);
    else if (*address && doc_links_find(writer->files->links, writer->page, address))
        g_free(doc_files_leave_out(writer->files, "the linked file", address));
}

/* `more_style` goes after the tag's own style. */
static void append_attributes(struct writer *writer, const struct tag *tag, const char *more_style)
{
    for (guint i = 0; i < tag->attributes->len; i += 2) {
        const char *name = tag->attributes->pdata[i], *value = tag->attributes->pdata[i + 1];
        const enum doc_attribute_kind kind = doc_attribute_kind(name);
        if (kind == DOC_ATTRIBUTE_PLAIN)
            append_attribute(writer->html, name, value);
        if (kind != DOC_ATTRIBUTE_PAINT)
            continue;
        g_autofree char *plain = doc_attribute_text(value), *paint = harmless_css(writer->files, writer->page, plain);
        append_attribute(writer->html, name, paint);
    }
    g_autofree char *background = doc_attribute_text(tag_attribute(tag, "background"));
    g_autofree char *picture = *background ? doc_files_background(writer->files, writer->page, background) : NULL;
    append_attribute(writer->html, "background", picture);
    g_autofree char *own = doc_attribute_text(tag_attribute(tag, "style")),
                    *css = harmless_css(writer->files, writer->page, own);
    g_autofree char *style = g_strconcat(css, *css && *more_style ? ";" : "", more_style, NULL);
    append_attribute(writer->html, "style", *style ? style : NULL);
}

/* One that is narrowed to fit keeps the shape that its author gave it. */
static void append_picture(struct writer *writer, const struct tag *tag, const char *address)
{
    g_autofree char *picture = doc_files_picture(writer->files, writer->page, address);
    if (!picture) {
        append_gap(writer, "the picture", address);
        return;
    }
    guint64 width, height;
    const bool has_shape = g_ascii_string_to_unsigned(tag_attribute(tag, "width"), 10, 1, INT_MAX, &width, NULL) &&
                           g_ascii_string_to_unsigned(tag_attribute(tag, "height"), 10, 1, INT_MAX, &height, NULL);
    g_autofree char *shape =
        has_shape ? g_strdup_printf("height:auto;aspect-ratio:%d/%d", (int)width, (int)height) : NULL;
    g_string_append_printf(writer->html, "<img src=\"%s\"", picture);
    append_attributes(writer, tag, shape ?: "");
    g_string_append_c(writer->html, '>');
}

static void append_embedded(struct writer *writer, const struct tag *tag)
{
    g_autofree char *address = doc_address_in(tag, "src", "data");
    if (g_str_equal(tag->name, "img") || doc_address_is_picture(address))
        append_picture(writer, tag, address);
    else if (!*address)
        append_gap(writer, "what is in the element", tag->name);
    else if (follow_link(writer, address) < 0)
        append_gap(writer, "the embedded file", address);
}

static void follow_redirect(struct writer *writer, const char *text)
{
    g_autofree char *address = doc_links_redirect(writer->files->links, text);
    if (address && follow_link(writer, address) < 0)
        append_gap(writer, "the page that it leads to,", address);
}

static void append_kept(struct writer *writer, const struct tag *tag, bool is_empty)
{
    g_autofree char *address = doc_address_in(tag, "href", "xlink:href");
    g_string_append_printf(writer->html, "<%s", tag->name);
    if (g_str_equal(tag->name, "a")) {
        append_link_target(writer, address);
    } else if (g_str_equal(tag->name, "image")) {
        g_autofree char *picture = doc_files_picture(writer->files, writer->page, address);
        append_attribute(writer->html, "href", picture);
        if (!picture)
            g_free(doc_files_leave_out(writer->files, "the picture", address));
    } else if (*address == '#') {
        append_attribute(writer->html, "href", address);
    }
    append_attributes(writer, tag, "");
    g_string_append(writer->html, is_empty ? "/>" : ">");
}

static void append_operator(GString *html, const char *before, const char *sign, const char *after)
{
    g_string_append_printf(html, "%s<mo>", before);
    append_source_text(html, sign, strlen(sign));
    g_string_append_printf(html, "</mo>%s", after);
}

/* Word and older editors write brackets so, and Chromium does not draw them. */
static void append_fence(struct writer *writer, const struct tag *tag)
{
    const char *open = tag_attribute(tag, "open"), *close = tag_attribute(tag, "close");
    if (!tag->closing) {
        append_operator(writer->html, "<mrow>", *open || *close ? open : "(", "");
        g_ptr_array_add(writer->fences, g_strdup(*open || *close ? close : ")"));
    } else if (writer->fences->len) {
        g_autofree char *sign = g_ptr_array_steal_index(writer->fences, writer->fences->len - 1);
        append_operator(writer->html, "", sign, "</mrow>");
    }
}

static void append_style_sheet(GString *html, char *harmless)
{
    g_string_append_printf(html, "<style>%s</style>", harmless);
    g_free(harmless);
}

/* Writes an element whose content is not read as HTML. */
static void append_whole_element(struct writer *writer, const struct tag *tag, const char *content)
{
    if (g_str_equal(tag->name, "style")) {
        append_style_sheet(writer->html, harmless_css(writer->files, writer->page, content));
    } else if (g_str_equal(tag->name, "script")) {
        g_free(doc_files_leave_out(writer->files, "its scripts", ""));
        follow_redirect(writer, content);
    } else if (text_index(tag->name, literal_tags) >= 0) {
        g_string_append(writer->html, "<pre>");
        append_source_text(writer->html, content, strlen(content));
        g_string_append(writer->html, "</pre>");
    }
}

static bool says(const struct tag *tag, const char *name, const char *value)
{
    return g_ascii_strcasecmp(tag_attribute(tag, name), value) == 0;
}

/* Whether it ends in "/>". In <circle r=5/> that slash is taken off the value. */
static bool ends_itself(struct tag *tag, const char *after)
{
    if (after[-1] != '>' || after[-2] != '/')
        return false;
    char *last = tag->attributes->len ? tag->attributes->pdata[tag->attributes->len - 1] : NULL;
    if (last && g_str_has_suffix(last, "/") && !strchr("\"' \t\r\n", after[-3]))
        last[strlen(last) - 1] = '\0';
    return true;
}

/* Writes an opening tag that is followed by `at`, and returns where to read on. */
static const char *append_opening(struct writer *writer, struct tag *tag, const char *full_name, const char *at)
{
    const bool is_empty = ends_itself(tag, at);
    if (g_str_equal(tag->name, "img") || text_index(tag->name, embedding_tags) >= 0)
        append_embedded(writer, tag);
    if (g_str_equal(tag->name, "style") || text_index(tag->name, hidden_tags) >= 0 ||
        text_index(tag->name, literal_tags) >= 0) {
        const char *end = is_empty ? at : markup_find_end(at, full_name);
        g_autofree char *content = g_strndup(at, end - at);
        append_whole_element(writer, tag, content);
        return end;
    }
    if (g_str_equal(tag->name, "link") && says(tag, "rel", "stylesheet")) {
        g_autofree char *address = doc_attribute_text(tag_attribute(tag, "href"));
        append_style_sheet(writer->html, harmless_sheet(writer->files, writer->page, address));
    } else if (g_str_equal(tag->name, "meta") && says(tag, "http-equiv", "refresh")) {
        g_autofree char *content = doc_attribute_text(tag_attribute(tag, "content"));
        follow_redirect(writer, content);
    } else if (doc_tag_is_kept(tag->name) && !g_str_equal(tag->name, "img")) {
        append_kept(writer, tag, is_empty);
    }
    return at;
}

/* Writes the tag at `at`, and returns where to read on. */
static const char *append_tag(struct writer *writer, const char *at)
{
    scoped(tag) struct tag tag = {0};
    const char *after = markup_read_tag(at, &tag);
    g_autofree char *full_name = tag.name;
    const bool has_prefix =
        g_str_has_prefix(full_name, "mml:") || g_str_has_prefix(full_name, "m:") || g_str_has_prefix(full_name, "svg:");
    tag.name = g_strdup(has_prefix ? strchr(full_name, ':') + 1 : full_name);
    if (g_str_equal(tag.name, "mfenced"))
        append_fence(writer, &tag);
    else if (!tag.closing && *tag.name)
        return append_opening(writer, &tag, full_name, after);
    else if (doc_tag_is_kept(tag.name) && !g_str_equal(tag.name, "style"))
        g_string_append_printf(writer->html, "</%s>", tag.name);
    return after;
}

static void append_page(struct writer *writer)
{
    g_autofree char *source = doc_files_text(writer->files, writer->page);
    const bool is_named_text = g_ascii_strcasecmp(strrchr(writer->page->path, '.') ?: "", ".txt") == 0;
    const char *at = is_named_text ? strchr(source, '\0') : markup_find_tag(source);
    const bool is_plain_text = !*at; /* it keeps its lines */
    g_string_append(writer->html, is_plain_text ? "<pre style=\"white-space: pre-wrap\">" : "");
    append_source_text(writer->html, source, at - source);
    g_string_append(writer->html, is_plain_text ? "</pre>" : "");
    while (*at) {
        const char *text = append_tag(writer, at);
        at = markup_find_tag(text);
        append_source_text(writer->html, text, at - text);
    }
}

struct doc_page *doc_page_make(const GPtrArray *files, const char *path, const char *encoding)
{
    const struct entry_file *doc = path ? entry_files_find(files, path) : NULL;
    if (!doc)
        return NULL;
    scoped(doc_files) struct doc_files index = doc_files_index(files, encoding);
    g_autoptr(GPtrArray) pages = g_ptr_array_new(), fences = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(pages, (void *)doc);
    struct writer writer = {g_string_new(page_head), &index, pages, NULL, fences};
    for (guint place = 0; place < pages->len; place++) {
        writer.page = pages->pdata[place];
        if (place > 0)
            g_string_append_printf(writer.html, "<hr id=\"page-%u\">", place);
        append_page(&writer);
    }
    g_string_append(writer.html, index.lost_background ? plain_colours : "");
    struct doc_page *page = g_new(struct doc_page, 1);
    *page = (struct doc_page){g_string_free(writer.html, false), g_steal_pointer(&index.left_out)};
    return page;
}

void doc_page_free(struct doc_page *page)
{
    g_free(page->html);
    g_ptr_array_unref(page->left_out);
    g_free(page);
}
