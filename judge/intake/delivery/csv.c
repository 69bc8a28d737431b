#include "judge/intake/delivery/csv.h"

#include "base/files.h"
#include "base/text.h"

#include <string.h>

static bool ends_line(const char *at)
{
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

/* Spreadsheets and web pages pad with no-break spaces too. */
static char *finish_cell(GString *cell)
{
    static const char *const spaces[] = {"\u00a0", "\u202f", "\u200b", "\ufeff"};
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++)
        g_string_replace(cell, spaces[i], " ", 0);
    return g_strstrip(g_string_free(cell, false));
}

/* Adds one cell to the row, and returns the place of the separator or line end after it. */
static const char *read_cell(const char *at, char separator, struct csv_row *row, int *line)
{
    GString *cell = g_string_new(NULL);
    at += strspn(at, " ");
    bool quoted = *at == '"';
    for (at += quoted; *at && (quoted || (*at != separator && !ends_line(at))); at++) {
        *line += ends_line(at);
        if (quoted && *at == '"' && at[1] != '"') {
            quoted = false;
            continue;
        }
        at += quoted && *at == '"';
        g_string_append_c(cell, *at);
    }
    row->unfinished = quoted;
    g_ptr_array_add(row->cells, finish_cell(cell));
    return at;
}

static void clear_row(void *row)
{
    g_ptr_array_unref(((struct csv_row *)row)->cells);
}

static bool is_empty(const struct csv_row *row)
{
    for (guint i = 0; i < row->cells->len; i++)
        if (*csv_cell(row, i))
            return false;
    return true;
}

/* Markdown puts one above and one below a table that was copied from a chat or a page. */
static bool is_fence(const struct csv_row *row)
{
    return row->cells->len == 1 &&
           (g_str_has_prefix(csv_cell(row, 0), "```") || g_str_has_prefix(csv_cell(row, 0), "~~~"));
}

GArray *csv_split(const char *text, char separator)
{
    GArray *rows = g_array_new(false, false, sizeof(struct csv_row));
    g_array_set_clear_func(rows, clear_row);
    for (int line = 1; *text; line++) {
        struct csv_row row = {line, g_ptr_array_new_with_free_func(g_free), false};
        text = read_cell(text, separator, &row, &line);
        while (*text == separator)
            text = read_cell(text + 1, separator, &row, &line);
        text += *text != '\0';
        if (is_empty(&row) || is_fence(&row))
            clear_row(&row);
        else
            g_array_append_val(rows, row);
    }
    return rows;
}

const char *csv_cell(const struct csv_row *row, int column)
{
    return column >= 0 && (guint)column < row->cells->len ? row->cells->pdata[column] : "";
}

char *csv_read_text(const char *path, const char *encoding, struct error *error)
{
    enum {
        MOST_BYTES = 16 << 20
    };
    g_autoptr(GBytes) content = file_read(path, MOST_BYTES, error);
    if (!content)
        return NULL;
    const char *bytes = g_bytes_get_data(content, NULL);
    if (g_str_has_prefix(bytes, "PK\3\4") || g_str_has_prefix(bytes, "\xd0\xcf\x11\xe0")) {
        error_set(error, "%s is a workbook or an archive; save the sheet as CSV", path);
        return NULL;
    }
    return text_decode(bytes, g_bytes_get_size(content), encoding);
}
