/* Small additions to Jansson. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A JSON string, with broken UTF-8 replaced where json_string would fail; JSON null for NULL. */
static inline json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

/* JSON null unless the value is known. */
static inline json_t *json_integer_if(bool known, json_int_t value)
{
    return known ? json_integer(value) : json_null();
}
