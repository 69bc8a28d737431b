#include "scoring/site/render.h"

#include "base/assets.h"

#include <stdlib.h>
#include <string.h>

#define MODULES "scoring/site/assets/scripts/"
#define LAST_MODULE MODULES "start.js"

GString *style_sheet(void)
{
    GString *css = g_string_new(site_asset("base.css"));
    g_string_append_printf(css, "\n%s\n%s", site_asset("site.css"), site_asset("boards.css"));
    return css;
}

GString *data_script(const char *key, const json_t *value)
{
    /* ASCII reads the same whatever encoding a host declares, and with slashes escaped no text can end a <script>. */
    char *json = json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ESCAPE_SLASH | SITE_JSON_DIGITS);
    GString *script = g_string_new(NULL);
    g_string_append_printf(script, "shiftjudgeData[\"%s\"] = %s;\n", key, json);
    free(json);
    return script;
}

/* A browser loads no modules from file://. So each import, which takes one line, is dropped, and all the modules share
 * one block, where a name declared twice is an error. */
static void append_module(GString *script, const char *source)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!g_str_has_prefix(*line, "import "))
            g_string_append_printf(script, "%s\n",
                                   *line + (g_str_has_prefix(*line, "export ") ? strlen("export ") : 0));
}

GString *page_script(const json_t *words)
{
    GString *script = data_script("words", words);
    g_string_prepend(script, "'use strict';\nvar shiftjudgeData = {};\n");
    g_string_append(script, "{\n");
    for (const struct asset *asset = embedded_assets; asset->name; asset++)
        if (g_str_has_prefix(asset->name, MODULES) && strcmp(asset->name, LAST_MODULE) != 0)
            append_module(script, asset->data);
    append_module(script, asset_get(LAST_MODULE)->data);
    return g_string_append(script, "}\n");
}
