#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

/* A size limit may have cut the last character in two. One high byte after plain ASCII is a code page's letter. */
static bool is_utf8(const GString *text)
{
    const char *end;
    return g_utf8_validate(text->str, -1, &end) ||
           (g_utf8_get_char_validated(end, (gssize)strlen(end)) == (gunichar)-2 &&
            g_utf8_strlen(text->str, end - text->str) < end - text->str);
}

/* Without a mark, the high byte of UTF-16's first letter is a control code that no other text has there. */
static const char *utf16_encoding(const unsigned char *bytes, size_t size)
{
    if (size < 2)
        return NULL;
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || bytes[1] <= 4)
        return "UTF-16LE";
    return memcmp(bytes, "\xfe\xff", 2) == 0 || bytes[0] <= 4 ? "UTF-16BE" : NULL;
}

/* iconv, with U+FFFD for each unit that the encoding does not have. */
static GString *convert(const char *data, size_t size, const char *encoding, size_t unit)
{
    GString *text = g_string_sized_new(size);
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
    char held[16], *out = held; /* windows-1255 and 1258 hold a letter back for its accents */
    g_iconv(converter, NULL, NULL, &out, &(gsize){sizeof held});
    g_iconv_close(converter);
    return g_string_append_len(text, held, out - held);
}

static GString *without_nuls(const char *data, size_t size)
{
    GString *text = g_string_sized_new(size);
    for (size_t i = 0; i < size; i++)
        if (data[i])
            g_string_append_c(text, data[i]);
    return text;
}

char *text_decode(const void *data, size_t size, const char *encoding)
{
    static const char mark[] = "\xef\xbb\xbf";
    const char *wide = utf16_encoding(data, size);
    g_autoptr(GString) widened = wide ? convert(data, size, wide, 2) : NULL;
    g_autoptr(GString) text = wide ? without_nuls(widened->str, widened->len) : without_nuls(data, size);
    if (g_str_has_prefix(text->str, mark))
        return g_utf8_make_valid(text->str + strlen(mark), -1);
    if (is_utf8(text))
        return g_utf8_make_valid(text->str, -1);
    return g_string_free(convert(text->str, text->len, encoding, 1), false);
}

static bool misleads_a_reader(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static char *escape(const char *data, size_t size, bool keep_lines)
{
    size_t at = 0;
    while (at < size && g_ascii_isprint(data[at])) /* which is all of most texts */
        at++;
    GString *text = g_string_new_len(data, at);
    while (at < size) {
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

static size_t character_width(gunichar c)
{
    return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

size_t text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += g_ascii_isprint(*text) ? 1 : character_width(g_utf8_get_char(text));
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
