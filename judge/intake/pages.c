#include "judge/intake/pages.h"

#include "base/text.h"
#include "judge/intake/archive/names.h"
#include "judge/intake/archive/zip.h"
#include "judge/intake/author/page.h"
#include "judge/intake/doc_links.h"
#include "judge/intake/roles.h"

#include <string.h>

enum {
    SHORT_DOC_LETTERS = 200,
    MOST_COUNTED_PAGES = 10,
    MOST_SEARCHED_BYTES = 4 << 20,
};

/* One with content comes first, then the nearest to the top, then the largest. */
static bool is_better_page(const struct entry_file *a, const struct entry_file *b)
{
    const size_t a_size = g_bytes_get_size(a->content), b_size = g_bytes_get_size(b->content);
    if (a_size > 0 && b_size > 0 && path_depth(a->path) != path_depth(b->path))
        return path_depth(a->path) < path_depth(b->path);
    return a_size > b_size;
}

static struct entry_file *find_page(const GPtrArray *files, const char *stem)
{
    struct entry_file *best = NULL;
    for (guint i = 0; i < files->len; i++) {
        struct entry_file *file = files->pdata[i];
        if (role_is_page(file->path, stem) && (!best || is_better_page(file, best)))
            best = file;
    }
    return best;
}

/* A document that was probably meant as the page: doc.docx, autor.html, documentation.html. */
static const char *find_near_miss(const GPtrArray *files, const char *stem)
{
    for (guint i = 0; i < files->len; i++) {
        const char *path = ((const struct entry_file *)files->pdata[i])->path;
        g_autofree char *own_stem = path_stem(path);
        if (path_has_extension(path, "html htm mht txt doc docx rtf pdf odt") &&
            (g_str_has_prefix(own_stem, stem) ||
             (strlen(own_stem) > 3 && text_nearest(own_stem, (const char *[]){stem, NULL}))))
            return path;
    }
    return NULL;
}

static json_t *describe_missing(const GPtrArray *files, const char *stem, const char *absent, const char *misnamed)
{
    const char *near_miss = find_near_miss(files, stem);
    return near_miss ? message_new(misnamed, "path", json_text(near_miss)) : message_new(absent);
}

static int count_letters(GBytes *page, const char *encoding)
{
    g_autofree char *text = author_page_text(page, encoding);
    int letters = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        letters += g_unichar_isalnum(g_utf8_get_char(at));
    return letters;
}

static char *beginning_of(GBytes *page, const char *encoding)
{
    return text_decode(g_bytes_get_data(page, NULL), MIN(g_bytes_get_size(page), MOST_SEARCHED_BYTES), encoding);
}

static bool shows_other_files(GBytes *page, const char *encoding)
{
    g_autofree char *html = beginning_of(page, encoding);
    return g_regex_match_simple("<(img|i?frame|object|embed|svg)\\b|http-equiv=.?refresh", html, G_REGEX_CASELESS, 0);
}

/* Where the tag at `*at` leads a reader, or NULL. Moves `*at` past it. */
static char *read_address(const struct doc_links *links, const char **at)
{
    scoped(tag) struct tag tag = {0};
    const char *after = *at = markup_read_tag(*at, &tag);
    if (tag.closing)
        return NULL;
    if (g_str_equal(tag.name, "script")) {
        *at = markup_find_end(after, tag.name);
        g_autofree char *script = g_strndup(after, *at - after);
        return doc_links_redirect(links, script);
    }
    if (g_ascii_strcasecmp(tag_attribute(&tag, "http-equiv"), "refresh") == 0) {
        g_autofree char *content = doc_attribute_text(tag_attribute(&tag, "content"));
        return doc_links_redirect(links, content);
    }
    return g_str_equal(tag.name, "a") ? doc_address_in(&tag, "href", "xlink:href")
                                      : doc_address_in(&tag, "src", "data");
}

static void add_linked_pages(const struct doc_links *links, const struct entry_file *page, const char *encoding,
                             GPtrArray *pages)
{
    g_autofree char *html = beginning_of(page->content, encoding);
    for (const char *at = html; pages->len < MOST_COUNTED_PAGES && *(at = markup_find_tag(at));) {
        g_autofree char *address = read_address(links, &at);
        const struct entry_file *linked = address && *address ? doc_links_find_page(links, page, address) : NULL;
        if (linked && !role_is_personal(linked->path) && !g_ptr_array_find(pages, linked, NULL))
            g_ptr_array_add(pages, (void *)linked);
    }
}

/* With those of the pages that it leads to, which the jury sees with it. It stops once there are enough. */
static int count_doc_letters(const GPtrArray *files, const struct entry_file *doc, const char *encoding)
{
    scoped(doc_links) struct doc_links *links = doc_links_new(files);
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    g_ptr_array_add(pages, (void *)doc);
    int letters = 0;
    for (guint i = 0; i < pages->len; i++) {
        const struct entry_file *page = pages->pdata[i];
        letters += count_letters(page->content, encoding);
        if (letters >= SHORT_DOC_LETTERS)
            break;
        add_linked_pages(links, page, encoding, pages);
    }
    return letters;
}

static void check_doc(const GPtrArray *files, const struct entry_file *doc, const char *encoding, GPtrArray *findings)
{
    const int letters = count_doc_letters(files, doc, encoding);
    if (letters == 0 && !shows_other_files(doc->content, encoding))
        findings_add(findings, TOPIC_DOC, SEVERITY_PROBLEM,
                     message_new("finding.empty-doc", "path", json_text(doc->path)));
    else if (letters < SHORT_DOC_LETTERS)
        findings_add(findings, TOPIC_DOC, SEVERITY_WARNING,
                     message_new("finding.short-doc", "path", json_text(doc->path), "count", json_integer(letters)));
}

static void replace_content(struct entry_file *file, GBytes *content)
{
    g_bytes_unref(file->content);
    file->content = content;
}

static void withhold_doc(struct entry_file *doc, GPtrArray *findings)
{
    static const char notice[] = "<p>This page was a copy of author.html.\n";
    replace_content(doc, g_bytes_new_static(notice, strlen(notice)));
    findings_add(findings, TOPIC_DOC, SEVERITY_WARNING,
                 message_new("finding.doc-is-author", "path", json_text(doc->path)));
}

static void remove_personal(GPtrArray *files, GBytes *author_page)
{
    const bool can_be_copied = author_page && g_bytes_get_size(author_page) > 0;
    for (guint i = files->len; i-- > 0;) {
        struct entry_file *file = files->pdata[i];
        if (role_is_personal(file->path) || (can_be_copied && g_bytes_equal(file->content, author_page)))
            g_ptr_array_remove_index(files, i);
        else if (archive_is_zip(file->content))
            replace_content(file, archive_zip_without(file->content, role_is_personal));
    }
}

void pages_examine(GPtrArray *files, const struct entry_rules *rules, struct intake *intake)
{
    const struct entry_file *author = find_page(files, "author");
    if (author)
        intake->author_page = g_bytes_ref(author->content);
    else if (rules->requires & PART_AUTHOR)
        findings_add(intake->findings, TOPIC_AUTHOR, SEVERITY_PROBLEM,
                     describe_missing(files, "author", "finding.no-author", "finding.no-author.misnamed"));

    struct entry_file *doc = find_page(files, "doc");
    if (doc) {
        intake->doc_path = g_strdup(doc->path);
        if (rules->requires & PART_DOC)
            check_doc(files, doc, rules->encoding, intake->findings);
        if (author && g_bytes_get_size(doc->content) > 0 && g_bytes_equal(doc->content, author->content))
            withhold_doc(doc, intake->findings);
    } else if (rules->requires & PART_DOC) {
        findings_add(intake->findings, TOPIC_DOC, SEVERITY_PROBLEM,
                     describe_missing(files, "doc", "finding.no-doc", "finding.no-doc.misnamed"));
    }
    remove_personal(files, intake->author_page);
}
