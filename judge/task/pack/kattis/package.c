#include "judge/task/pack/kattis/package.h"

#include "base/files.h"
#include "base/text.h"
#include "judge/intake/archive/names.h"
#include "judge/task/pack/kattis/unzip.h"
#include "judge/task/pack/pack.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum {
    LONGEST_TEXT_BYTES = 64 << 10,
    DEEPEST_YAML = 16,
    MOST_YAML_NODES = 100000 /* with aliases expanded */
};

/* A ZIP holds either the package's files or its folder. */
static char *unpack(struct package *package, const char *zip, struct error *error)
{
    package->scratch = scratch_make(error);
    const char *folder = package->scratch ? package->scratch->path : NULL;
    g_autoptr(GPtrArray) files = folder && package_unzip(zip, folder, error) ? folder_list_files(folder, error) : NULL;
    g_autofree char *found = NULL;
    int count = 0;
    for (guint i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (g_str_equal(file, "problem.yaml"))
            return g_strdup(folder);
        if (g_str_equal(path_name(file), "problem.yaml") && path_depth(file) == 1 && count++ == 0)
            found = g_path_get_dirname(file);
    }
    if (files && count != 1)
        error_refuse(error, "it is not one Kattis package, since it holds %s problem.yaml",
                     count ? "more than one" : "no");
    return count == 1 ? g_build_filename(folder, found, NULL) : NULL;
}

bool package_open(struct package *package, const char *source, struct error *error)
{
    g_autofree char *folder = path_is_folder(source) ? g_strdup(source) : unpack(package, source, error);
    if (!folder)
        return false;
    package->root = realpath(folder, NULL);
    if (!package->root)
        return error_errno(error, "cannot open %s", folder);
    const bool bare = package->scratch && g_str_equal(folder, package->scratch->path);
    package->name = bare ? path_stem(source) : g_strdup(path_name(package->root));
    return true;
}

void package_close(struct package *package)
{
    g_free(package->name);
    free(package->root);
    g_clear_pointer(&package->scratch, scratch_remove);
}

bool package_has(const struct package *package, const char *path)
{
    g_autofree char *whole = g_build_filename(package->root, path, NULL);
    return path_exists(whole);
}

bool package_has_folder(const struct package *package, const char *path)
{
    g_autofree char *whole = g_build_filename(package->root, path, NULL);
    return path_is_folder(whole);
}

static char *resolve(const struct package *package, const char *path, GFileTest kind, struct error *error)
{
    g_autofree char *whole = g_build_filename(package->root, path, NULL), *real = realpath(whole, NULL);
    if (!real)
        error_errno(error, "cannot read %s", path);
    else if (!g_str_has_prefix(real, package->root) || real[strlen(package->root)] != '/')
        error_refuse(error, "%s is a link that leads out of the package; put a copy in its place", path);
    else if (!g_file_test(real, kind))
        error_refuse(error, "%s is not a plain file", path);
    else
        return g_steal_pointer(&real);
    return NULL;
}

GPtrArray *package_list(struct package *package, const char *folder, struct error *error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    if (!package_has_folder(package, folder))
        return g_steal_pointer(&paths);
    g_autofree char *real = resolve(package, folder, G_FILE_TEST_IS_DIR, error);
    g_autoptr(GPtrArray) names = real ? folder_list(real, error) : NULL;
    if (!names)
        return NULL;
    package->listed += (int)names->len;
    if (package->listed > MOST_PACK_FILES || !path_is_tidy(folder)) {
        error_refuse(error, "%.200s: a package may hold %d files, in folders with plain names and no loop of links",
                     folder, MOST_PACK_FILES);
        return NULL;
    }
    for (guint i = 0; i < names->len; i++)
        if (*(char *)names->pdata[i] != '.')
            g_ptr_array_add(paths, g_build_filename(folder, names->pdata[i], NULL));
    return g_steal_pointer(&paths);
}

bool package_find_files(struct package *package, const char *path, GPtrArray *files, struct error *error)
{
    if (package_has(package, path) && !package_has_folder(package, path))
        g_ptr_array_add(files, g_strdup(path));
    g_autoptr(GPtrArray) paths = package_list(package, path, error);
    for (guint i = 0; paths && i < paths->len; i++)
        if (!package_find_files(package, paths->pdata[i], files, error))
            return false;
    return paths != NULL;
}

bool package_copy(const struct package *package, const char *path, const char *folder, const char *new_path,
                  struct error *error)
{
    g_autofree char *real = resolve(package, path, G_FILE_TEST_IS_REGULAR, error);
    g_autofree char *target = g_build_filename(folder, new_path, NULL), *parent = g_path_get_dirname(target);
    scoped_fd int from = real && folder_make(parent, error) ? file_open(real, error) : -1;
    scoped_fd int to = from >= 0 ? file_create(target, error) : -1;
    return to >= 0 && fd_copy(from, to, error);
}

bool package_is_windows_text(const struct package *package, const char *path)
{
    g_autofree char *whole = g_build_filename(package->root, path, NULL);
    scoped_fd int fd = open(whole, O_RDONLY | O_CLOEXEC);
    char start[4096] = "";
    return fd >= 0 && read(fd, start, sizeof start - 1) > 0 &&
           (strstr(start, "\r\n") || g_str_has_prefix(start, "\xEF\xBB\xBF") || g_str_has_prefix(start, "\xFF\xFE"));
}

char *package_text(const struct package *package, const char *path, struct error *error)
{
    if (!package_has(package, path))
        return g_strdup("");
    g_autofree char *real = resolve(package, path, G_FILE_TEST_IS_REGULAR, error);
    g_autoptr(GBytes) saved = real ? file_read(real, LONGEST_TEXT_BYTES, error) : NULL;
    return saved ? text_decode(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), TEXT_DEFAULT_ENCODING) : NULL;
}

/* NULL past the limits. */
static json_t *convert(yaml_document_t *document, int id, int depth, int *budget)
{
    const yaml_node_t *node = yaml_document_get_node(document, id);
    if (depth > DEEPEST_YAML || --*budget < 0)
        return NULL;
    if (node->type == YAML_SCALAR_NODE)
        return json_text((const char *)node->data.scalar.value);
    g_autoptr(json_t) value = node->type == YAML_SEQUENCE_NODE ? json_array() : json_object();
    if (node->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
             item++)
            if (json_array_append_new(value, convert(document, *item, depth + 1, budget)) != 0)
                return NULL;
        return g_steal_pointer(&value);
    }
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start; pair < node->data.mapping.pairs.top; pair++) {
        g_autoptr(json_t) key = convert(document, pair->key, depth + 1, budget);
        g_autoptr(json_t) item = convert(document, pair->value, depth + 1, budget);
        if (!json_is_string(key) || !item)
            return NULL;
        if (g_str_equal(json_string_value(key), "<<"))
            json_object_update_missing(value, item);
        else
            json_object_set(value, json_string_value(key), item);
    }
    return g_steal_pointer(&value);
}

json_t *package_yaml(const struct package *package, const char *path, struct error *error)
{
    g_autofree char *text = package_text(package, path, error);
    if (!text)
        return NULL;
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    g_autoptr(json_t) value = NULL;
    if (yaml_parser_load(&parser, &document)) {
        value =
            yaml_document_get_root_node(&document) ? convert(&document, 1, 0, &(int){MOST_YAML_NODES}) : json_object();
        error_refuse(error, "%s is not a plain list of keys and values", path);
        yaml_document_delete(&document);
    } else {
        error_refuse(error, "%s:%zu: %s", path, parser.problem_mark.line + 1, parser.problem ?: "it is not YAML");
    }
    yaml_parser_delete(&parser);
    if (json_is_string(value) && json_string_length(value) == 0)
        return json_object();
    return json_is_object(value) ? g_steal_pointer(&value) : NULL;
}

static char **yaml_words(const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    g_autoptr(GString) text = g_string_new(json_string_value(list));
    for (size_t i = 0; i < json_array_size(list); i++)
        g_string_append_printf(text, " %s", json_string_value(json_array_get(list, i)) ?: "");
    return g_regex_split_simple("\\s+", g_strstrip(text->str), 0, 0);
}

bool yaml_has_word(const json_t *object, const char *key, const char *word)
{
    g_auto(GStrv) words = yaml_words(object, key);
    return g_strv_contains((const char *const *)words, word);
}

const char *yaml_last_of(const json_t *object, const char *key, const char *const *choices)
{
    g_auto(GStrv) words = yaml_words(object, key);
    const char *last = "";
    for (char **word = words; *word; word++)
        for (const char *const *choice = choices; *choice; choice++)
            last = g_str_equal(*word, *choice) ? *choice : last;
    return last;
}

bool yaml_check_words(const json_t *object, const char *key, const char *known, struct error *error)
{
    g_auto(GStrv) words = yaml_words(object, key), allowed = g_strsplit(known, ", ", -1);
    for (char **word = words; *word; word++)
        if (!g_strv_contains((const char *const *)allowed, *word))
            return error_refuse(error, "'%s: %s' is not one of %s", key, *word, known);
    return true;
}
