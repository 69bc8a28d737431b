#include "judge/task/pack/fixed.h"

#include "base/files.h"
#include "base/objective.h"
#include "generator/plan.h"
#include "judge/intake/archive/names.h"
#include "judge/task/made_test.h"
#include "judge/task/pack/programs.h"

#include <fnmatch.h>
#include <string.h>

enum {
    LARGEST_FILE_BYTES = 512 << 20
};

struct indexing {
    const struct pack *pack;
    const char *folder;
    const GPtrArray *files;
    json_t *index, *names;
    struct progress *progress;
};

static const char *text_of(const json_t *test, const char *key)
{
    return json_string_value(json_object_get(test, key)) ?: "";
}

static double number_of(const json_t *test, const char *key)
{
    return json_number_value(json_object_get(test, key));
}

static bool is_sample(const json_t *test)
{
    return json_is_true(json_object_get(test, "sample"));
}

static char *without_extension(const char *path)
{
    const size_t extension = strlen(path_extension(path));
    return g_strndup(path, strlen(path) - (extension ? extension + 1 : 0));
}

char *fixed_test_name(const char *stem, bool is_sample)
{
    return g_strconcat(is_sample && !g_str_has_prefix(stem, "sample") ? "sample-" : "", stem, NULL);
}

char *fixed_file_beside(const char *input_path, const char *extension)
{
    g_autofree char *stem = without_extension(input_path);
    g_autofree char *path = g_strconcat(stem, ".", extension, NULL);
    return path_exists(path) && !g_str_equal(path, input_path) ? g_steal_pointer(&path) : NULL;
}

GBytes *fixed_file_read(const struct pack *pack, const char *path, struct error *error)
{
    g_autoptr(GBytes) saved = file_read(path, LARGEST_FILE_BYTES, error);
    return !saved || pack->task.binary_input ? g_steal_pointer(&saved) : pack_plain_text(saved);
}

static bool hash_file(const struct pack *pack, const char *path, struct hash *hash, struct error *error)
{
    g_autoptr(GBytes) content = fixed_file_read(pack, path, error);
    if (content)
        *hash = hash_bytes(g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    return content != NULL;
}

static bool read_option(const struct pack *pack, const char *word, json_t *test, struct error *error)
{
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
    double number;
    if (g_str_has_prefix(word, "weight="))
        return weight_parse(value, &number, error) && !json_object_set_new(test, "weight", json_real(number));
    g_autofree char *key = g_strndup(word, strcspn(word, "="));
    const bool is_amount = g_str_has_prefix(word, "score=") || g_str_has_prefix(word, "most=");
    if (is_amount && !pack->scored)
        return error_refuse(error, "a test has a score, so add 'better = more' under [task]");
    if (is_amount)
        return objective_parse(value, &number, error) && !json_object_set_new(test, key, json_real(number));
    if (g_str_equal(word, "all_or_nothing"))
        return !json_object_set_new(test, word, json_true());
    if (g_str_has_prefix(word, "flags="))
        return pack_check_flags(pack, value, error) && !json_object_set_new(test, "flags", json_text(value));
    return error_refuse(error, "after the files come weight=, score=, most=, all_or_nothing and flags=, but not '%s'",
                        word);
}

/* A contest holds each input once, so a test that stands twice becomes one that is worth both. */
static bool merge(const struct indexing *indexing, json_t *known, json_t *test, struct error *error)
{
    if (is_sample(known) != is_sample(test))
        progress_note(indexing->progress, "the sample %s is also the secret test %s, so it is left out of the samples",
                      text_of(is_sample(test) ? test : known, "name"), text_of(is_sample(test) ? known : test, "name"));
    if (is_sample(known) && !is_sample(test)) {
        json_object_clear(known);
        json_object_update(known, test);
        return true;
    }
    if (is_sample(test))
        return true;
    if (!g_str_equal(text_of(known, "answer_hash"), text_of(test, "answer_hash")) ||
        !g_str_equal(text_of(known, "flags"), text_of(test, "flags")) ||
        !json_object_get(known, "score") != !json_object_get(test, "score"))
        return error_refuse(error, "tests %s and %s have the same input, but are checked differently",
                            text_of(known, "name"), text_of(test, "name"));
    const double first = number_of(known, "weight"), second = number_of(test, "weight");
    if (number_of(known, "score") != number_of(test, "score"))
        json_object_set_new(
            known, "score",
            json_real((first * number_of(known, "score") + second * number_of(test, "score")) / (first + second)));
    if (json_object_get(test, "most") &&
        (!json_object_get(known, "most") || number_of(test, "most") < number_of(known, "most")))
        json_object_set(known, "most", json_object_get(test, "most"));
    if (json_object_get(test, "all_or_nothing"))
        json_object_set_new(known, "all_or_nothing", json_true());
    json_object_set_new(known, "weight", json_real(first + second));
    progress_note(indexing->progress, "test %s is the same as %s, which takes its weight too", text_of(test, "name"),
                  text_of(known, "name"));
    return true;
}

static bool add_answer(const struct indexing *indexing, const char *input_path, json_t *test, struct error *error)
{
    const struct pack *pack = indexing->pack;
    g_autofree char *path = fixed_file_beside(input_path, "ans") ?: fixed_file_beside(input_path, "out");
    if (!path)
        return pack->programs[PACK_CHECKER] || pack->programs[PACK_SOLUTION] ||
               error_refuse(error, "%s has no .ans or .out file beside it", text_of(test, "input"));
    struct hash hash;
    return hash_file(pack, path, &hash, error) &&
           !json_object_update_new(test, json_pack("{so ss}", "answer", json_text(path + strlen(indexing->folder) + 1),
                                                   "answer_hash", hash.hex));
}

static bool add_file(const struct indexing *indexing, const char *file, json_t *options, struct error *error)
{
    g_autofree char *path = g_strconcat(indexing->folder, "/", file, NULL), *stem = test_name_after(file, error);
    if (!stem)
        return false;
    g_autofree char *name = fixed_test_name(stem, is_sample(options));
    if (json_object_get(indexing->names, name))
        return error_refuse(error, "%s and %s would both be the test %s; rename one", text_of(indexing->names, name),
                            file, name);
    json_object_set_new(indexing->names, name, json_text(file));
    g_autoptr(json_t) test = json_copy(options);
    json_object_update_new(test, json_pack("{ss so}", "name", name, "input", json_text(file)));
    struct hash input;
    if (!hash_file(indexing->pack, path, &input, error) || !add_answer(indexing, path, test, error))
        return false;
    json_t *known = json_object_get(indexing->index, input.hex);
    if (known)
        return merge(indexing, known, test, error);
    json_object_set(indexing->index, input.hex, test);
    return json_object_size(indexing->index) <= MOST_TESTS ||
           error_refuse(error, "a pack can have up to %d tests", MOST_TESTS);
}

static bool add_line(const struct indexing *indexing, const struct ini_item *line, struct error *error)
{
    g_auto(GStrv) words = pack_words(line->value, error);
    g_autoptr(json_t) options = json_pack("{sb sf}", "sample", g_str_equal(line->key, "sample_file"), "weight", 1.0);
    if (!words)
        return false;
    for (char **word = words + 1; *word; word++)
        if (!read_option(indexing->pack, *word, options, error))
            return false;
    bool found = false;
    const size_t literal = strcspn(words[0], "*?[\\"); /* comparing these first spares most calls of fnmatch */
    for (guint i = 0; i < indexing->files->len; i++) {
        const char *file = indexing->files->pdata[i];
        if (strncmp(words[0], file, literal) != 0 || fnmatch(words[0], file, FNM_PATHNAME) != 0 ||
            path_has_extension(file, "ans out"))
            continue;
        if (!add_file(indexing, file, options, error))
            return false;
        found = true;
    }
    return found || error_refuse(error, "the pack has no input file %s", words[0]);
}

static bool save(const json_t *index, const char *folder, struct error *error)
{
    g_autofree char *path = g_build_filename(folder, FIXED_INDEX, NULL), *parent = g_path_get_dirname(path);
    g_autofree char *text = json_dumps(index, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    return folder_make(parent, error) && file_replace(path, text, strlen(text), error);
}

bool fixed_index_write(const struct pack *pack, const char *folder, struct progress *progress, struct error *error)
{
    g_autoptr(GPtrArray) files = folder_list_files(folder, error);
    g_autoptr(json_t) index = json_object(), names = json_object();
    const struct indexing indexing = {pack, folder, files, index, names, progress};
    for (guint i = 0; files && i < pack->files->len; i++) {
        const struct ini_item *line = &g_array_index(pack->files, struct ini_item, i);
        if (!add_line(&indexing, line, error))
            return error_wrap(error, "%s:%d", pack->ini_path, line->line);
    }
    return files && (!pack->files->len || save(index, folder, error));
}

bool fixed_index_write_public(const struct pack *pack, const char *folder, struct error *error)
{
    g_autoptr(json_t) index = json_object();
    const char *hash;
    json_t *test;
    json_object_foreach(pack->fixed, hash, test)
    {
        if (is_sample(test))
            json_object_set_new(index, hash,
                                json_pack("{sO* sO* sO* sO*}", "flags", json_object_get(test, "flags"), "score",
                                          json_object_get(test, "score"), "most", json_object_get(test, "most"),
                                          "all_or_nothing", json_object_get(test, "all_or_nothing")));
    }
    return !json_object_size(index) || save(index, folder, error);
}

json_t *fixed_index_read(const char *folder, struct error *error)
{
    g_autofree char *path = g_build_filename(folder, FIXED_INDEX, NULL);
    json_error_t why;
    json_t *index = path_exists(path) ? json_load_file(path, 0, &why) : json_object();
    if (!index)
        error_set(error, "%s: %s; delete it, and 'shiftjudge update-task' makes it again", path, why.text);
    return index;
}

const json_t *fixed_test(const struct pack *pack, const struct hash *input)
{
    return json_object_get(pack->fixed, input->hex);
}

void fixed_plan(const struct pack *pack, bool with_tests, GPtrArray *orders)
{
    const char *hash;
    json_t *test;
    json_object_foreach(pack->fixed, hash, test)
    {
        if (!json_object_get(test, "input") || !(with_tests || is_sample(test)))
            continue;
        g_autofree char *recipe = g_strconcat(FIXED_RECIPE, hash, NULL);
        test_orders_add(orders, "fixed", recipe, number_of(test, "weight"),
                        is_sample(test) ? TEST_SAMPLE : TEST_SECRET);
        ((struct test *)orders->pdata[orders->len - 1])->name = g_strdup(text_of(test, "name"));
    }
}

void fixed_append_rules(const struct pack *pack, bool with_answers, GString *listing)
{
    const char *hash;
    json_t *test;
    json_object_foreach(pack->fixed, hash, test)
    {
        if (with_answers && json_object_get(test, "answer"))
            g_string_append_printf(listing, "answer %s %s\n", hash, text_of(test, "answer_hash"));
        if (json_object_get(test, "score"))
            g_string_append_printf(listing, "score %s %s\n", hash, objective_plain(number_of(test, "score")).text);
        if (json_object_get(test, "most"))
            g_string_append_printf(listing, "most %s %s\n", hash, objective_plain(number_of(test, "most")).text);
        if (json_object_get(test, "all_or_nothing"))
            g_string_append_printf(listing, "all_or_nothing %s\n", hash);
        if (json_object_get(test, "flags"))
            g_string_append_printf(listing, "flags %s %s\n", hash, text_of(test, "flags"));
    }
}
