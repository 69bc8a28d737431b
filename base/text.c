#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <uchardet.h>

/* UTF-16 without a mark shows itself by the high bytes of Latin (0) and Cyrillic (4) letters. */
static const char *utf16_encoding(const unsigned char *bytes, size_t size)
{
    if (size >= 2 && bytes[0] == 0xff && bytes[1] == 0xfe)
        return "UTF-16LE";
    if (size >= 2 && bytes[0] == 0xfe && bytes[1] == 0xff)
        return "UTF-16BE";
    size_t high[2] = {0, 0};
    const size_t sample = MIN(size, 4096);
    for (size_t i = 0; i < sample; i++)
        high[i % 2] += bytes[i] == 0 || bytes[i] == 4;
    if (high[1] > sample / 4 && high[0] < high[1] / 4 + 1)
        return "UTF-16LE";
    if (high[0] > sample / 4 && high[1] < high[0] / 4 + 1)
        return "UTF-16BE";
    return NULL;
}

/* uchardet mistakes short Windows-1251 text for its rarer relatives, and its capitals for KOI8-R. So only these
 * guesses are believed. */
static const char *one_byte_encoding(const char *data, size_t size)
{
    static const char *const believed[] = {"IBM866", "WINDOWS-1252", "ISO-8859-1", "ISO-8859-15"};
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, data, size);
    uchardet_data_end(detector);
    const char *encoding = "WINDOWS-1251";
    for (size_t i = 0; i < G_N_ELEMENTS(believed); i++)
        if (g_ascii_strcasecmp(uchardet_get_charset(detector), believed[i]) == 0)
            encoding = g_str_has_prefix(believed[i], "ISO") ? "WINDOWS-1252" : believed[i];
    uchardet_delete(detector);
    return encoding;
}

/* Appends the conversion to UTF-8, with U+FFFD for each unit that the encoding does not have. */
static void append_converted(GString *text, const char *data, size_t size, const char *encoding, size_t unit)
{
    GIConv converter = g_iconv_open("UTF-8", encoding);
    char *in = (char *)data;
    while (size >= unit) {
        char chunk[4096], *out = chunk;
        gsize room = sizeof chunk;
        const bool stuck = g_iconv(converter, &in, &size, &out, &room) == (gsize)-1 && errno != E2BIG;
        g_string_append_len(text, chunk, out - chunk);
        if (stuck && size >= unit) {
            g_string_append_unichar(text, 0xfffd);
            in += unit;
            size -= unit;
        }
    }
    g_iconv_close(converter);
}

static void drop_nuls(GString *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->len; i++)
        if (text->str[i])
            text->str[kept++] = text->str[i];
    g_string_truncate(text, kept);
}

/* UTF-8 may have been cut short, or had a byte pasted in. Other encodings make a valid sequence only by chance. */
static bool is_mostly_utf8(const char *text)
{
    size_t good = 0, bad = 0;
    while (*text) {
        const bool valid = g_unichar_validate(g_utf8_get_char_validated(text, -1));
        good += valid && (unsigned char)*text >= 0x80;
        bad += !valid;
        text = valid ? g_utf8_next_char(text) : text + 1;
    }
    return good >= 4 * bad;
}

char *text_decode(const void *data, size_t size)
{
    static const char mark[] = "\xef\xbb\xbf";
    g_autoptr(GString) text = g_string_new(NULL);
    const char *wide = utf16_encoding(data, size);
    if (wide)
        append_converted(text, data, size, wide, 2);
    else if (size > 0)
        g_string_append_len(text, data, size);
    drop_nuls(text);
    if (g_str_has_prefix(text->str, mark))
        return g_utf8_make_valid(text->str + strlen(mark), -1);
    if (g_utf8_validate(text->str, -1, NULL))
        return g_string_free(g_steal_pointer(&text), false);
    if (is_mostly_utf8(text->str))
        return g_utf8_make_valid(text->str, -1);
    GString *converted = g_string_new(NULL);
    append_converted(converted, text->str, text->len, one_byte_encoding(text->str, text->len), 1);
    return g_string_free(converted, false);
}

static bool misleads_a_reader(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static char *escape(const char *data, size_t size, bool keep_lines)
{
    GString *text = g_string_sized_new(size);
    for (size_t at = 0; at < size;) {
        const gunichar c = g_utf8_get_char_validated(data + at, size - at);
        const bool valid = c != (gunichar)-1 && c != (gunichar)-2;
        const size_t length = valid ? (size_t)g_unichar_to_utf8(c, NULL) : 1;
        if (valid && (!misleads_a_reader(c) || (keep_lines && (c == '\n' || c == '\t'))))
            g_string_append_len(text, data + at, length);
        else if (length > 1)
            g_string_append_printf(text, "\\u%04x", c);
        else if (!(keep_lines && c == '\r' && at + 1 < size && data[at + 1] == '\n'))
            g_string_append_printf(text, "\\x%02x", (unsigned char)data[at]);
        at += length;
    }
    return g_string_free(text, false);
}

char *text_escape_line(const char *text)
{
    return escape(text, strlen(text), false);
}

char *text_escape_block(const void *data, size_t size)
{
    return escape(data, size, true);
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

enum {
    LONGEST_WORD = 48
};

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t m = MIN(strlen(a), LONGEST_WORD), n = MIN(strlen(b), LONGEST_WORD);
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= m; i++)
        for (size_t j = 0; j <= n; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const int change = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
            const int gap = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = MIN(change, gap);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[m][n];
}

const char *text_nearest(const char *word, const char *const *words)
{
    const char *nearest = NULL;
    size_t least = strlen(word) <= 3 ? 2 : 3;
    for (; *words; words++) {
        size_t distance = edit_distance(word, *words);
        if (strlen(word) >= 3 && g_str_has_prefix(*words, word))
            distance = MIN(distance, 1);
        if (distance < least) {
            least = distance;
            nearest = *words;
        }
    }
    return nearest;
}

const char *text_plural(long long count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}

int text_index(const char *word, const char *const *words)
{
    for (int i = 0; word && words[i]; i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return i;
    return -1;
}
