#include "contest/publish/report/doc_files.h"

#include "base/picture.h"
#include "base/text.h"

#include <string.h>

enum {
    MOST_EMBEDDED_BYTES = 64 << 20,
    LEAST_CHARGED_BYTES = 1 << 10, /* so that tiny sheets cannot import each other without end */
    MOST_TEXT_BYTES = 16 << 20,    /* of a page or a style sheet */
    MOST_LEFT_OUT = 20,
    MOST_NAME_LETTERS = 200
};

struct doc_files doc_files_index(const GPtrArray *files, const char *encoding)
{
    return (struct doc_files){
        .links = doc_links_new(files), .encoding = encoding, .left_out = g_ptr_array_new_with_free_func(g_free)};
}

bool doc_files_take(struct doc_files *files, const struct entry_file *file)
{
    if (!file || files->handed_bytes + g_bytes_get_size(file->content) > MOST_EMBEDDED_BYTES)
        return false;
    files->handed_bytes += MAX(g_bytes_get_size(file->content), LEAST_CHARGED_BYTES);
    return true;
}

char *doc_files_text(struct doc_files *files, const struct entry_file *file)
{
    const size_t size = g_bytes_get_size(file->content);
    if (size > MOST_TEXT_BYTES)
        g_free(doc_files_leave_out(files, "the end of", file->path));
    return text_decode(g_bytes_get_data(file->content, NULL), MIN(size, MOST_TEXT_BYTES), files->encoding);
}

bool doc_address_is_picture(const char *address)
{
    return g_str_has_prefix(address, "data:image/") || picture_type(address);
}

/* A browser runs no script and loads nothing for a picture, even one in SVG. */
char *doc_files_picture(struct doc_files *files, const struct entry_file *page, const char *address)
{
    if (g_str_has_prefix(address, "data:image/"))
        return g_uri_escape_string(address, "%+,/:;=", false);
    const struct entry_file *file = doc_links_find(files->links, page, address);
    if (!file || !picture_type(file->path) || !doc_files_take(files, file))
        return NULL;
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(file->content, NULL), g_bytes_get_size(file->content));
    return g_strconcat("data:image/", picture_type(file->path), ";base64,", encoded, NULL);
}

char *doc_files_background(struct doc_files *files, const struct entry_file *page, const char *address)
{
    char *picture = doc_files_picture(files, page, address);
    if (!picture) {
        g_free(doc_files_leave_out(files, "the colours, for want of the background", address));
        files->lost_background = true;
    }
    return picture;
}

/* An address outside stays whole, so that the jury can follow it. */
static char *name_to_show(const char *address)
{
    if (!*address || g_str_has_prefix(address, "data:"))
        return g_strdup("");
    g_autofree char *unescaped = g_uri_unescape_string(address, NULL);
    g_autofree char *valid = g_utf8_make_valid(unescaped ?: address, -1);
    g_autofree char *name =
        doc_address_is_outside(address) ? g_strdup(valid) : g_path_get_basename(g_strdelimit(valid, "\\", '/'));
    return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), MOST_NAME_LETTERS));
}

char *doc_files_leave_out(struct doc_files *files, const char *what, const char *address)
{
    g_autofree char *name = name_to_show(address);
    char *words = g_strconcat(what, *name ? " " : "", name, NULL);
    GPtrArray *list = files->left_out;
    if (list->len <= MOST_LEFT_OUT && !g_ptr_array_find_with_equal_func(list, words, g_str_equal, NULL))
        g_ptr_array_add(list, g_strdup(list->len < MOST_LEFT_OUT ? words : "and more"));
    return words;
}

void doc_files_clear(struct doc_files *files)
{
    g_clear_pointer(&files->left_out, g_ptr_array_unref);
    g_clear_pointer(&files->links, doc_links_free);
}
