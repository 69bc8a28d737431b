/* Writing HTML in which people's text stays text. */
#pragma once

#include "base/json.h"

/* As g_string_append_printf. The format is markup; every argument is escaped, for an element or a quoted attribute. */
void html_append(GString *html, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Appends `template`, with each {{key}} replaced by that string of the object `values`, escaped, and each {{{key}}}
 * by the string as it is. What was put in is not searched again. A missing key is a bug, and aborts. */
void html_fill(GString *html, const char *template, const json_t *values);
