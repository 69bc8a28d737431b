#include "contest/publish/report/doc_css.h"

#include <string.h>

#define BLANKS " \t\r\n\f"

enum {
    MOST_IMPORT_DEPTH = 3
};

struct sheet {
    struct doc_files *files;
    const struct entry_file *file;
    int depth; /* of imports */
    GString *kept;
};

static void append_rules(struct sheet sheet, const char *css);

/* An escape could spell any of the others. */
static bool could_load(const char *css)
{
    static const char *const signs[] = {"url(", "src(", "@import", "image-set", "image(", "expression", "\\", "&", "<"};
    g_autofree char *lower = g_ascii_strdown(css, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (strstr(lower, signs[i]))
            return true;
    return false;
}

static bool begins(const char *text, const char *start)
{
    return g_ascii_strncasecmp(text, start, strlen(start)) == 0;
}

/* Reads an address, quoted or not, that stands at `*at` or in a url() there, and moves past it. */
static char *read_address(const char **at)
{
    const bool in_url = begins(*at, "url(");
    const char *start = *at + (in_url ? strlen("url(") : 0);
    start += strspn(start, BLANKS);
    const bool quoted = *start == '"' || *start == '\'';
    const char *end = quoted ? strchrnul(start + 1, *start) : start + strcspn(start, in_url ? ")" : ";");
    *at = in_url ? strchrnul(end, ')') : end;
    *at += **at && (in_url || quoted);
    return g_strchomp(g_strndup(start + quoted, end - start - quoted));
}

/* Gives what follows a comment, or a mark that hides the sheet from an old browser or from XML; or else `at`. */
static const char *after_comment(const char *at)
{
    static const char *const marks[] = {"<!--", "-->", "<![CDATA[", "]]>"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (*at == *marks[i] && begins(at, marks[i]))
            return at + strlen(marks[i]);
    if (at[0] != '/' || at[1] != '*')
        return at;
    for (at += 2; *at && (at[0] != '*' || at[1] != '/');)
        at++;
    return *at ? at + 2 : at;
}

/* False if what holds it must go. A lost background leaves its colour. */
static bool append_url(const struct sheet *sheet, GString *part, const char *address)
{
    if (*address == '#') {
        g_autofree char *name = g_uri_escape_string(address + 1, ":", true);
        g_string_append_printf(part, "url(#%s)", name);
        return true;
    }
    const bool is_background = begins(part->str, "background");
    if (!is_background && !begins(part->str, "list-style") && !begins(part->str, "content"))
        return false;
    g_autofree char *picture = is_background ? doc_files_background(sheet->files, sheet->file, address)
                                             : doc_files_picture(sheet->files, sheet->file, address);
    g_string_append_printf(part, picture ? "url(%s)" : "%s", picture ?: "none");
    return true;
}

/* Keeps a selector or a declaration, unless it could load. Returns where it ends. */
static const char *append_part(const struct sheet *sheet, const char *at)
{
    g_autoptr(GString) part = g_string_new(NULL), unchecked = g_string_new(NULL);
    bool harmless = true;
    while (*at && !strchr(";{}", *at)) {
        const char *after = after_comment(at);
        if (begins(at, "url(")) {
            g_autofree char *address = read_address(&at);
            harmless &= append_url(sheet, part, address);
        } else {
            g_string_append_c(part, after == at ? *at : ' ');
            g_string_append_c(unchecked, after == at ? *at : ' ');
            at = after == at ? at + 1 : after;
        }
    }
    harmless &= !could_load(unchecked->str);
    if (harmless)
        g_string_append(sheet->kept, part->str);
    if (*at && (harmless || *at != ';'))
        g_string_append_c(sheet->kept, *at);
    return at + (*at != '\0');
}

// NOLINTBEGIN(misc-no-recursion): MOST_IMPORT_DEPTH bounds it
static void append_sheet(struct sheet from, const char *address)
{
    const struct entry_file *file = doc_links_find(from.files->links, from.file, address);
    if (from.depth > MOST_IMPORT_DEPTH || !doc_files_take(from.files, file)) {
        g_free(doc_files_leave_out(from.files, "the style sheet", address));
        return;
    }
    g_autofree char *css = doc_files_text(from.files, file);
    append_rules((struct sheet){from.files, file, from.depth + 1, from.kept}, css);
    g_string_append_c(from.kept, ' '); /* or its last letters could join the next into a word */
}

static void append_rules(struct sheet sheet, const char *css)
{
    for (const char *at = css; *(at += strspn(at, BLANKS));) {
        if (after_comment(at) != at) {
            at = after_comment(at);
        } else if (begins(at, "@import")) {
            at += strlen("@import");
            at += strspn(at, BLANKS);
            g_autofree char *address = read_address(&at);
            append_sheet(sheet, address);
            at = strchrnul(at, ';');
            at += *at != '\0';
        } else {
            at = append_part(&sheet, at);
        }
    }
}
// NOLINTEND(misc-no-recursion)

char *harmless_css(struct doc_files *files, const struct entry_file *from, const char *css)
{
    const struct sheet sheet = {files, from, 0, g_string_new(NULL)};
    append_rules(sheet, css);
    return g_string_free(sheet.kept, false);
}

char *harmless_sheet(struct doc_files *files, const struct entry_file *from, const char *address)
{
    const struct sheet sheet = {files, from, 0, g_string_new(NULL)};
    append_sheet(sheet, address);
    return g_string_free(sheet.kept, false);
}
