#include "base/html.h"

#include <stdbool.h>
#include <string.h>

void html_append(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(escaped, -1);
    g_string_append(html, valid);
}

void html_fill(GString *html, const char *template, const json_t *values)
{
    for (const char *open; (open = strstr(template, "{{"));) {
        g_string_append_len(html, template, open - template);
        const size_t braces = open[2] == '{' ? 3 : 2;
        g_autofree char *key = g_strndup(open + braces, strcspn(open + braces, "}"));
        const char *value = json_string_value(json_object_get(values, key));
        template = open + braces + strlen(key);
        if (!value || strspn(template, "}") < braces)
            g_error("a template asks for \"%s\", which is not given or not closed", key);
        if (braces == 3)
            g_string_append(html, value);
        else
            html_append(html, "%s", value);
        template += braces;
    }
    g_string_append(html, template);
}
