#include "judge/build/java.h"

#include "judge/inspect/java_class.h"
#include "judge/intake/archive/names.h"
#include "judge/intake/loose.h"

#include <string.h>

/* The last character of the comment or literal that starts at `at`, or else `at`. */
static const char *skip_quoted(const char *at)
{
    static const char *const pairs[][2] = {{"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (strncmp(at, pairs[i][0], strlen(pairs[i][0])) != 0)
            continue;
        const bool escapes = *at != '/';
        for (at += strlen(pairs[i][0]); *at; at += 1 + (escapes && *at == '\\' && at[1]))
            if (strncmp(at, pairs[i][1], strlen(pairs[i][1])) == 0)
                return at + strlen(pairs[i][1]) - 1;
        return at - 1;
    }
    return at;
}

char *java_public_class(const char *text)
{
    g_autoptr(GString) top_level = g_string_new(NULL);
    int depth = 0;
    for (const char *at = text; *at; at++) {
        const char *end = skip_quoted(at);
        const bool is_code = end == at;
        depth += is_code ? (*at == '{') - (*at == '}') : 0;
        g_string_append_c(top_level, is_code && depth == 0 ? *at : ' ');
        at = end;
    }
    g_autoptr(GRegex) declaration =
        g_regex_new("\\bpublic\\s+(?:[\\w@]+\\s+){0,4}?(?:class|interface|enum|record)\\s+([\\w$]{1,100})", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(declaration, top_level->str, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static const struct entry_file *find_main_class(const GPtrArray *classes, const char *source_name)
{
    g_autofree char *source_stem = path_stem(source_name);
    const struct entry_file *best = NULL;
    int best_fit = -1;
    for (guint i = 0; i < classes->len; i++) {
        const struct entry_file *class = classes->pdata[i];
        g_autofree char *stem = path_stem(class->path);
        const int fit = 4 * java_class_has_text(span_of(class->content), source_name) +
                        2 * g_str_equal(stem, source_stem) + !strchr(stem, '$');
        if (fit > best_fit && path_has_extension(class->path, "class") &&
            java_class_declares_main(span_of(class->content))) {
            best = class;
            best_fit = fit;
        }
    }
    return best;
}

GBytes *java_pack(const GPtrArray *classes, const char *source_name, const GPtrArray *libraries)
{
    const struct entry_file *main = find_main_class(classes, source_name);
    if (!main)
        return NULL;
    g_autofree char *name = g_strdelimit(g_strndup(main->path, strlen(main->path) - strlen(".class")), "/", '.');
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Manifest-Version: 1.0\nMain-Class: %s\nClass-Path: .\n", name);
    for (guint i = 0; i < libraries->len; i++) {
        const struct entry_file *library = libraries->pdata[i];
        g_autofree char *address = g_uri_escape_string(path_name(library->path), NULL, true);
        g_string_append_printf(text, "  %s\n", address);
    }
    g_autoptr(GBytes) manifest = g_string_free_to_bytes(text);
    g_autoptr(GPtrArray) files = entry_files_new();
    entry_files_add(files, "META-INF/MANIFEST.MF", manifest);
    entry_files_add_all(files, classes);
    return loose_files_zip(files);
}
