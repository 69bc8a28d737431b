/* Reading a site's files, and the check of their list. */
#include "contest/audit/checks.h"

#include "base/files.h"
#include "base/parallel.h"

#include <string.h>
#include <sys/stat.h>

enum {
    CHUNK_BYTES = 1 << 16,
    HASH_COLUMNS = sizeof(struct hash) - 1,
    MOST_STRANGERS_NAMED = 5,
};

typedef bool text_taker(void *context, const char *text, size_t size, struct error *error);

size_t audit_unify_line_ends(char *text, size_t size)
{
    size_t kept = memchr(text, '\r', size) ? 0 : size;
    for (size_t i = kept; i < size; i++)
        if (text[i] != '\r' || text[i + 1] != '\n')
            text[kept++] = text[i];
    return kept;
}

/* Hands over a file's text in pieces, with each CR LF as LF. */
static bool read_in_pieces(const char *site_folder, const char *name, text_taker *take, void *context,
                           struct error *error)
{
    g_autofree char *path = g_build_filename(site_folder, name, NULL);
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return error_set(error, "it is not an ordinary file"); /* opening a pipe would wait for ever */
    scoped_file FILE *file = fopen(path, "re");
    if (!file)
        return error_errno(error, "it cannot be opened");
    char piece[CHUNK_BYTES + 1];
    for (size_t size; (size = fread(piece, 1, CHUNK_BYTES, file)) > 0;) {
        piece[size] = (char)ungetc(getc(file), file); /* a look at what follows */
        if (!take(context, piece, audit_unify_line_ends(piece, size), error))
            return false;
    }
    return !ferror(file) || error_errno(error, "it cannot be read");
}

struct collection {
    GString *text;
    size_t limit;
};

static bool collect(void *context, const char *text, size_t size, struct error *error)
{
    const struct collection *collection = context;
    g_string_append_len(collection->text, text, size);
    return collection->text->len <= collection->limit || error_set(error, "it is far too large");
}

GString *audit_read_text(const char *site_folder, const char *name, size_t limit, struct error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    return read_in_pieces(site_folder, name, collect, &(struct collection){text, limit}, error) ? g_steal_pointer(&text)
                                                                                                : NULL;
}

json_t *audit_read_json(const char *site_folder, const char *name, size_t limit, struct error *error)
{
    g_autoptr(GString) text = audit_read_text(site_folder, name, limit, error);
    json_error_t why;
    json_t *value = text ? json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES, &why) : NULL;
    if (text && !value)
        error_set(error, "line %d: %s", why.line, why.text);
    return value;
}

static bool add_to_hash(void *hasher, const char *text, size_t size, struct error *error G_GNUC_UNUSED)
{
    hasher_add(hasher, text, size);
    return true;
}

/* The site's own files, each with the hash that the list has yet to give for it; empty once it has. */
struct list_check {
    const struct auditor *auditor;
    const GPtrArray *names;
    struct hash *owed;
    GHashTable *by_name; /* points into `owed` */
    GString *line;       /* as much of the list's present line as has been read */
};

/* A file that cannot be read has been reported by now. */
static bool hash_own_file(void *context, size_t index, struct error *error)
{
    const struct list_check *check = context;
    const char *name = check->names->pdata[index];
    scoped(hasher) struct hasher *hasher = hasher_new();
    if (!g_hash_table_contains(check->auditor->site_files, name) ||
        !read_in_pieces(check->auditor->request->site_folder, name, add_to_hash, hasher, error))
        return true;
    const char *exact = g_hash_table_lookup(check->auditor->exact_hashes, name); /* its content has been checked */
    check->owed[index] = exact ? hash_parse(exact) : hasher_finish(hasher);
    return true;
}

static void end_list_line(const struct list_check *check)
{
    const char *line = check->line->str;
    struct hash *owed = check->line->len > HASH_COLUMNS && g_str_has_prefix(line + HASH_COLUMNS, "  ")
                            ? g_hash_table_lookup(check->by_name, line + HASH_COLUMNS + 2)
                            : NULL;
    if (owed && strncmp(owed->hex, line, HASH_COLUMNS) == 0)
        owed->hex[0] = '\0';
    g_string_truncate(check->line, 0);
}

static bool take_list(void *context, const char *text, size_t size, struct error *error G_GNUC_UNUSED)
{
    const struct list_check *check = context;
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\n')
            end_list_line(check);
        else if (check->line->len < PATH_MAX)
            g_string_append_c(check->line, text[i]);
    return true;
}

static void check_list(struct auditor *auditor, const GPtrArray *names)
{
    g_autofree struct hash *owed = g_new0(struct hash, names->len);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) line = g_string_new(NULL);
    struct list_check check = {auditor, names, owed, by_name, line};
    for (guint i = 0; i < names->len; i++)
        g_hash_table_insert(by_name, names->pdata[i], &owed[i]);
    struct error flaw;
    if (!parallel_for(names->len, hash_own_file, &check, &flaw) ||
        !read_in_pieces(auditor->request->site_folder, SITE_LIST_NAME, take_list, &check, &flaw)) {
        audit_differs(auditor, "%s: %s", SITE_LIST_NAME, flaw.message);
        return;
    }
    end_list_line(&check);
    for (guint i = 0; i < names->len; i++)
        if (owed[i].hex[0])
            audit_differs(auditor, "%s does not have the hash that %s lists", (const char *)names->pdata[i],
                          SITE_LIST_NAME);
}

/* A host may add files of its own, but none that a browser would show as a page of the site. */
static bool is_page(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_regex_match_simple("\\.([sx]?html?|xht|svgz?)$", valid, G_REGEX_CASELESS, 0);
}

bool audit_file_list(struct auditor *auditor, struct error *error)
{
    const char *folder = auditor->request->site_folder;
    g_autoptr(GPtrArray) names = folder_list_all(folder, error);
    if (!names)
        return false;
    check_list(auditor, names);
    g_autoptr(GString) strangers = g_string_new(NULL);
    int stranger_count = 0;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (g_hash_table_contains(auditor->site_files, name) || strcmp(name, SITE_LIST_NAME) == 0)
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            audit_differs(auditor, "%s is a link, by which a host may serve any page", name);
        else if (is_page(name))
            audit_differs(auditor, "%s is a page that the results do not give", name);
        else if (++stranger_count <= MOST_STRANGERS_NAMED)
            g_string_append_printf(strangers, "%s%s", stranger_count > 1 ? ", " : "", name);
    }
    if (stranger_count > 0)
        audit_cannot_check(auditor, "files that are no part of the site (%d): %s%s", stranger_count, strangers->str,
                           stranger_count > MOST_STRANGERS_NAMED ? ", ..." : "");
    audit_conclude(auditor, "every file has the hash that %s lists", SITE_LIST_NAME);
    return true;
}
