#include "judge/intake/doc_links.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_SEARCHED_BYTES = 4096 /* of a script that may only lead to another page */
};

struct doc_links {
    GHashTable *by_key; /* the files' whole paths and their bare names, without case */
    GRegex *redirect;
};

struct doc_links *doc_links_new(const GPtrArray *files)
{
    GHashTable *by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        const struct entry_file *file = files->pdata[i];
        g_autofree char *path = g_utf8_casefold(file->path, -1);
        g_hash_table_insert(by_key, g_strconcat("/", path, NULL), files->pdata[i]);
        g_hash_table_insert(by_key, g_path_get_basename(path), files->pdata[i]);
    }
    struct doc_links *links = g_new(struct doc_links, 1);
    links->by_key = by_key;
    links->redirect = g_regex_new("(?|^[\\d.]++\\s*+[;,]\\s*+(?:url\\s*+=\\s*+)?+[\"']?+([^\"']++)|"
                                  "\\blocation(?:\\.href|\\.replace|\\.assign)?+\\s*+[=(]\\s*+[\"']([^\"'#][^\"']*+))",
                                  G_REGEX_CASELESS, 0, NULL);
    return links;
}

void doc_links_free(struct doc_links *links)
{
    g_hash_table_unref(links->by_key);
    g_regex_unref(links->redirect);
    g_free(links);
}

bool doc_address_is_outside(const char *address)
{
    return g_ascii_strncasecmp(address, "http://", 7) == 0 || g_ascii_strncasecmp(address, "https://", 8) == 0;
}

const struct entry_file *doc_links_find(const struct doc_links *links, const struct entry_file *page,
                                        const char *address)
{
    if (doc_address_is_outside(address))
        return NULL;
    g_autofree char *bare = g_strndup(address, strcspn(address, "#?"));
    g_autofree char *unescaped = g_uri_unescape_string(bare, NULL);
    g_autofree char *valid = g_utf8_make_valid(unescaped ?: bare, -1);
    g_autofree char *folder = g_strconcat("/", page->path, "/..", NULL);
    g_autofree char *path = g_canonicalize_filename(g_strdelimit(g_strstrip(valid), "\\", '/'), folder);
    g_autofree char *key = g_utf8_casefold(path, -1);
    return g_hash_table_lookup(links->by_key, key) ?: g_hash_table_lookup(links->by_key, strrchr(key, '/') + 1);
}

const struct entry_file *doc_links_find_page(const struct doc_links *links, const struct entry_file *page,
                                             const char *address)
{
    const struct entry_file *file = doc_links_find(links, page, address);
    const char *ending = file ? strrchr(file->path, '.') : NULL;
    return text_index(ending, (const char *const[]){".htm", ".html", ".xhtml", ".txt", NULL}) < 0 ? NULL : file;
}

char *doc_links_redirect(const struct doc_links *links, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(text) > MOST_SEARCHED_BYTES || !g_regex_match(links->redirect, text, 0, &match))
        return NULL;
    return g_strstrip(g_match_info_fetch(match, 1));
}

char *doc_attribute_text(const char *value)
{
    return g_strstrip(strchr(value, '&') ? markup_resolve_entities(value) : g_strdup(value));
}

char *doc_address_in(const struct tag *tag, const char *name, const char *other)
{
    return doc_attribute_text(tag_attribute(tag, *tag_attribute(tag, name) ? name : other));
}
