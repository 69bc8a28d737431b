#include "contest/report/doc_page.h"

#include "base/text.h"
#include "contest/report/markup.h"

#include <string.h>

enum {
    MOST_TEXT_BYTES = 16 << 20,     /* of the page or of a style sheet */
    MOST_EMBEDDED_BYTES = 64 << 20, /* all together, since a page can name one file many times */
};

static const char page_head[] =
    "<!doctype html>\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
    "style-src 'unsafe-inline'; form-action 'none'; base-uri 'none'\">\n"
    "<title>doc.html</title>\n<style>html { background: #fff } img { max-width: 100% }</style>\n";

static const char *const kept_tags[] = {
    "a",       "abbr",    "acronym", "address", "article", "aside",      "b",        "big",  "blockquote", "body",
    "br",      "caption", "center",  "cite",    "code",    "col",        "colgroup", "dd",   "del",        "details",
    "dfn",     "div",     "dl",      "dt",      "em",      "figcaption", "figure",   "font", "footer",     "h1",
    "h2",      "h3",      "h4",      "h5",      "h6",      "header",     "hr",       "i",    "ins",        "kbd",
    "li",      "main",    "mark",    "nav",     "ol",      "p",          "pre",      "q",    "s",          "samp",
    "section", "small",   "span",    "strike",  "strong",  "sub",        "summary",  "sup",  "table",      "tbody",
    "td",      "tfoot",   "th",      "thead",   "tr",      "tt",         "u",        "ul",   "var",        NULL};

static const char *const kept_attributes[] = {
    "align", "alt",    "bgcolor", "border", "cellpadding", "cellspacing", "class", "color",   "colspan", "dir",
    "face",  "height", "id",      "lang",   "name",        "nowrap",      "open",  "rowspan", "size",    "span",
    "start", "text",   "title",   "type",   "valign",      "value",       "width", NULL};

/* Left out together with what they hold. */
static const char *const hidden_tags[] = {"script", "title", "xml", "template", "iframe", NULL};

/* Their content is text, whatever it looks like. */
static const char *const literal_tags[] = {"xmp", "textarea", NULL};

static const struct {
    const char *ending, *type;
} picture_types[] = {{".png", "png"}, {".gif", "gif"},   {".jpg", "jpeg"},   {".jpeg", "jpeg"},
                     {".bmp", "bmp"}, {".webp", "webp"}, {".svg", "svg+xml"}};

struct writer {
    GString *html;
    GHashTable *files; /* by their keys: whole paths, and bare names */
    char *folder;      /* of the page, beginning with "/" */
    size_t embedded_bytes;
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

static void append_attribute(GString *html, const char *name, const char *value)
{
    g_string_append_printf(html, " %s=\"", name);
    append_source_text(html, value, strlen(value));
    g_string_append_c(html, '"');
}

/* An escape could spell any of the others. */
static bool could_load(const char *css, size_t length)
{
    static const char *const signs[] = {"url", "src", "@import", "image-set", "image(", "expression", "\\", "&", "<"};
    g_autofree char *lower = g_ascii_strdown(css, (gssize)length);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strstr(lower, signs[i]))
            return true;
    return false;
}

/* The rules and declarations that load nothing. */
static char *harmless_css(const char *css)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    for (const char *at = css; *at;) {
        at += strspn(at, " \t\r\n");
        at += strncmp(at, "<!--", 4) == 0 ? 4 : 0;
        const size_t length = strcspn(at, ";{}");
        const bool harmless = !could_load(at, length);
        if (harmless)
            g_string_append_len(kept, at, (gssize)length);
        at += length;
        if (*at && (harmless || *at != ';'))
            g_string_append_c(kept, *at);
        at += *at != '\0';
    }
    return g_string_free(g_steal_pointer(&kept), false);
}

static void append_style_sheet(GString *html, const char *css)
{
    g_autofree char *kept = harmless_css(css);
    g_string_append_printf(html, "<style>%s</style>", kept);
}

static char *file_text(const struct entry_file *file)
{
    return text_decode(g_bytes_get_data(file->content, NULL), MIN(g_bytes_get_size(file->content), MOST_TEXT_BYTES));
}

static GHashTable *index_files(const GPtrArray *files)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        const struct entry_file *file = files->pdata[i];
        g_autofree char *path = g_utf8_casefold(file->path, -1);
        g_hash_table_insert(index, g_strconcat("/", path, NULL), files->pdata[i]);
        g_hash_table_insert(index, g_path_get_basename(path), files->pdata[i]);
    }
    return index;
}

/* Finds a file as Windows would, or else by its name alone, for an address such as C:\My Documents\plan.png. */
static const struct entry_file *take_file(struct writer *writer, const char *address)
{
    g_autofree char *unescaped = g_uri_unescape_string(address, NULL);
    g_autofree char *valid = g_utf8_make_valid(unescaped ?: address, -1);
    g_autofree char *path = g_canonicalize_filename(g_strdelimit(g_strstrip(valid), "\\", '/'), writer->folder);
    g_autofree char *key = g_utf8_casefold(path, -1);
    const struct entry_file *file =
        g_hash_table_lookup(writer->files, key) ?: g_hash_table_lookup(writer->files, strrchr(key, '/') + 1);
    if (!file || writer->embedded_bytes + g_bytes_get_size(file->content) > MOST_EMBEDDED_BYTES)
        return NULL;
    writer->embedded_bytes += g_bytes_get_size(file->content);
    return file;
}

/* A browser runs no script and loads nothing for a picture, even one in SVG. */
static void append_picture_data(GString *html, const char *type, const void *data, size_t size)
{
    g_autofree char *encoded = g_base64_encode(data, size);
    g_string_append_printf(html, "<img src=\"data:image/%s;base64,%s\"", type, encoded);
}

static void append_attributes(GString *html, const struct tag *tag)
{
    for (guint i = 0; i < tag->attributes->len; i += 2) {
        const char *name = tag->attributes->pdata[i], *value = tag->attributes->pdata[i + 1];
        if (strcmp(name, "style") == 0) {
            g_autoptr(GString) plain = g_string_new(value);
            g_string_replace(plain, "&quot;", "\"", 0);
            g_autofree char *css = harmless_css(plain->str);
            append_attribute(html, name, css);
        } else if (text_index(name, kept_attributes) >= 0 || (strcmp(name, "href") == 0 && *value == '#')) {
            append_attribute(html, name, value);
        }
    }
    g_string_append_c(html, '>');
}

static const char *picture_type(const char *path)
{
    const char *ending = strrchr(path, '.') ?: "";
    for (size_t i = 0; i < G_N_ELEMENTS(picture_types); i++)
        if (g_ascii_strcasecmp(ending, picture_types[i].ending) == 0)
            return picture_types[i].type;
    return NULL;
}

static void append_picture(struct writer *writer, const struct tag *tag)
{
    const char *address = tag_attribute(tag, "src");
    const bool inside = g_str_has_prefix(address, "data:image/");
    const struct entry_file *file = !inside && picture_type(address) ? take_file(writer, address) : NULL;
    if (inside) {
        g_string_append(writer->html, "<img");
        append_attribute(writer->html, "src", address);
    } else if (file) {
        append_picture_data(writer->html, picture_type(address), g_bytes_get_data(file->content, NULL),
                            g_bytes_get_size(file->content));
    } else {
        g_autofree char *name = g_path_get_basename(address);
        g_string_append(writer->html, "<mark>[picture not shown: ");
        append_source_text(writer->html, name, strlen(name));
        g_string_append(writer->html, "]</mark>");
        return;
    }
    append_attributes(writer->html, tag);
}

static void append_drawing(GString *html, const struct tag *tag, const char *end)
{
    g_autoptr(GString) svg = g_string_new("<svg");
    if (!*tag_attribute(tag, "xmlns"))
        g_string_append(svg, " xmlns=\"http://www.w3.org/2000/svg\"");
    g_string_append_len(svg, tag->start + strlen("<svg"), end - tag->start - (gssize)strlen("<svg"));
    g_string_append(svg, "</svg>");
    append_picture_data(html, "svg+xml", svg->str, svg->len);
    g_string_append_c(html, '>');
}

static void append_linked_sheet(struct writer *writer, const struct tag *tag)
{
    if (g_ascii_strcasecmp(tag_attribute(tag, "rel"), "stylesheet") != 0)
        return;
    const struct entry_file *file = take_file(writer, tag_attribute(tag, "href"));
    g_autofree char *css = file ? file_text(file) : NULL;
    if (css)
        append_style_sheet(writer->html, css);
}

static bool holds_no_markup(const char *name)
{
    return strcmp(name, "style") == 0 || strcmp(name, "svg") == 0 || text_index(name, hidden_tags) >= 0 ||
           text_index(name, literal_tags) >= 0;
}

/* Writes an element whose content begins at `at` and is not read as HTML. Returns where its end tag stands. */
static const char *append_whole_element(GString *html, const struct tag *tag, const char *at)
{
    const char *end = markup_find_end(at, tag->name);
    g_autofree char *content = g_strndup(at, end - at);
    if (strcmp(tag->name, "style") == 0) {
        append_style_sheet(html, content);
    } else if (strcmp(tag->name, "svg") == 0) {
        append_drawing(html, tag, end);
    } else if (text_index(tag->name, literal_tags) >= 0) {
        g_string_append(html, "<pre>");
        append_source_text(html, content, end - at);
        g_string_append(html, "</pre>");
    }
    return end;
}

static const char *append_tag(struct writer *writer, const char *at)
{
    scoped(tag) struct tag tag = {0};
    at = markup_read_tag(at, &tag);
    if (text_index(tag.name, kept_tags) >= 0) {
        g_string_append_printf(writer->html, tag.closing ? "</%s>" : "<%s", tag.name);
        if (!tag.closing)
            append_attributes(writer->html, &tag);
    } else if (tag.closing) {
        return at;
    } else if (strcmp(tag.name, "img") == 0) {
        append_picture(writer, &tag);
    } else if (strcmp(tag.name, "link") == 0) {
        append_linked_sheet(writer, &tag);
    } else if (holds_no_markup(tag.name)) {
        return append_whole_element(writer->html, &tag, at);
    }
    return at;
}

char *doc_page_make(const GPtrArray *files, const struct entry_file *doc)
{
    g_autoptr(GHashTable) index = index_files(files);
    g_autofree char *path = g_strconcat("/", doc->path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *source = file_text(doc);
    struct writer writer = {.html = g_string_new(page_head), .files = index, .folder = folder};
    const char *at = markup_find_tag(source);
    if (!*at) /* plain text under the name of a page keeps its lines */
        g_string_append(writer.html, "<pre style=\"white-space: pre-wrap\">");
    append_source_text(writer.html, source, at - source);
    while (*at) {
        const char *text = append_tag(&writer, at);
        at = markup_find_tag(text);
        append_source_text(writer.html, text, at - text);
    }
    return g_string_free(writer.html, false);
}
