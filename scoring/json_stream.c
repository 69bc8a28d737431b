#include "scoring/json_stream.h"

#include "scoring/points.h"

#include <glib.h>

/* Gives the number of bytes taken. Broken UTF-8 becomes the replacement character. */
static int put_character(FILE *out, const char *at)
{
    const gunichar c = g_utf8_get_char_validated(at, -1);
    if (!g_unichar_validate(c)) {
        fputs_unlocked("\\ufffd", out);
        return 1;
    }
    const int size = g_utf8_skip[(guchar)*at];
    if (c == '"' || c == '\\')
        fprintf(out, "\\%c", *at);
    else if (c <= 0xffff && !g_unichar_isgraph(c))
        fprintf(out, "\\u%04x", c);
    else
        fwrite_unlocked(at, 1, size, out);
    return size;
}

void stream_text(FILE *out, const char *before, const char *text)
{
    fputs_unlocked(before, out);
    putc_unlocked('"', out);
    while (*text)
        if (g_ascii_isprint(*text) && *text != '"' && *text != '\\')
            putc_unlocked(*text++, out);
        else
            text += put_character(out, text);
    putc_unlocked('"', out);
}

void stream_integer(FILE *out, const char *before, int64_t value)
{
    fputs_unlocked(before, out);
    fputs_unlocked(scaled_format(value, 0).text, out);
}

void stream_integer_or_null(FILE *out, const char *before, bool present, int64_t value)
{
    fputs_unlocked(before, out);
    fputs_unlocked(present ? scaled_format(value, 0).text : "null", out);
}

void stream_millionths(FILE *out, const char *before, int64_t value)
{
    fputs_unlocked(before, out);
    fputs_unlocked(points_exact(value).text, out);
}

void stream_boolean(FILE *out, const char *before, bool value)
{
    fputs_unlocked(before, out);
    fputs_unlocked(value ? "true" : "false", out);
}
