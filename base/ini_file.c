#include "base/ini_file.h"

#include "base/files.h"
#include "base/text.h"

#include <ini.h>
#include <string.h>

enum {
    LONGEST_LINE = 4000,
    LARGEST_FILE = 8 << 20 /* a pack may have a line for each of its tests */
};

struct ini_reading {
    char **lines;
    int line; /* the last one handed to inih */
    ini_visitor *visit;
    void *context;
    struct error *error;
    bool failed;
};

/* inih tells a handler no line numbers, so the lines are counted as it takes them. */
static char *next_line(char *buffer, int size, void *stream)
{
    struct ini_reading *reading = stream;
    if (reading->failed || !reading->lines[reading->line])
        return NULL;
    if (g_strlcpy(buffer, g_strstrip(reading->lines[reading->line++]), size) < LONGEST_LINE)
        return buffer;
    reading->failed = !error_refuse(reading->error, "this line is longer than the limit of %d bytes", LONGEST_LINE);
    return NULL;
}

static char *replace_all(const char *text, const char *old, const char *replacement)
{
    GString *result = g_string_new(text);
    g_string_replace(result, old, replacement, 0);
    return g_string_free(result, false);
}

/* Without its comment, and without quotes that enclose the whole of it. */
static char *bare_value(const char *value)
{
    g_autoptr(GRegex) form = g_regex_new("^(?:\"((?:[^\"]|\"\")*)\"|(.*?))(?:(?:^|\\s+)(?:;|#\\s).*)?$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, value, 0, &match))
        return g_strdup(value);
    if (g_match_info_get_match_count(match) > 2)
        return g_match_info_fetch(match, 2);
    g_autofree char *quoted = g_match_info_fetch(match, 1);
    return replace_all(quoted, "\"\"", "\"");
}

static int take_item(void *stream, const char *section, const char *key, const char *value)
{
    struct ini_reading *reading = stream;
    g_autofree char *lower_section = g_strstrip(g_ascii_strdown(section, -1));
    g_autofree char *lower_key = g_ascii_strdown(key, -1);
    g_autofree char *bare = bare_value(value);
    const struct ini_item item = {lower_section, lower_key, bare, reading->line};
    reading->failed = !reading->visit(reading->context, &item, reading->error);
    return !reading->failed;
}

bool ini_visit(const char *text, const char *name, ini_visitor *visit, void *context, struct error *error)
{
    ini_max_line = LONGEST_LINE + 3;   /* inih takes a line that fills its buffer for the start of a longer one */
    ini_allow_inline_comments = false; /* inih would find them inside quotes too */
    ini_stop_on_first_error = true;

    g_autofree char *spaced = replace_all(text, "\u00a0", " "); /* as pasted from a page or a mail */
    g_auto(GStrv) lines = g_regex_split_simple("\r*\n|\r", spaced, G_REGEX_RAW, 0);
    struct ini_reading reading = {lines, 0, visit, context, error, false};
    if (ini_parse_stream(next_line, &reading, take_item, &reading) != 0 && !reading.failed)
        reading.failed =
            !error_refuse(error, "expected '[section]' or 'key = value', not '%s'", lines[reading.line - 1]);
    return !reading.failed || error_wrap(error, "%s:%d", name, reading.line);
}

char *ini_read_text(const char *path, const char *encoding, struct error *error)
{
    g_autoptr(GBytes) content = file_read(path, LARGEST_FILE, error);
    if (!content)
        return NULL;
    char *text = text_decode(g_bytes_get_data(content, NULL), g_bytes_get_size(content), encoding);
    return g_strdelimit(text, "\x1a", '\n'); /* DOS editors end a file with Ctrl-Z */
}

void ini_append(GString *text, const char *key, const char *value)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(value));
    g_autofree char *bare = bare_value(trimmed);
    g_autofree char *doubled = replace_all(value, "\"", "\"\"");
    if (strcmp(bare, value) == 0)
        g_string_append_printf(text, "%s =%s%s\n", key, *value ? " " : "", value);
    else
        g_string_append_printf(text, "%s = \"%s\"\n", key, doubled);
}

void ini_set_example(GString *text, const char *key, const char *value)
{
    g_autofree char *start = g_strdup_printf("\n# %s = ", key);
    g_autofree char *set = g_strdup_printf("\n%s = ", key);
    const char *example = strstr(text->str, start) ?: strstr(text->str, set);
    g_assert(example);
    g_autoptr(GString) line = g_string_new(NULL);
    ini_append(line, key, value);
    const gssize place = example + 1 - text->str;
    g_string_erase(text, place, (gssize)strcspn(example + 1, "\n") + 1);
    g_string_insert(text, place, line->str);
}
