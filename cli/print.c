#include "cli/print.h"

#include "base/text.h"

#include <string.h>

static char *__attribute__((format(printf, 1, 0))) format_line(const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return text_escape_line(text);
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = format_line(format, arguments);
    va_end(arguments);
    puts(line);
}

void print_block(const char *text, int indent)
{
    g_autofree char *safe = text_escape_block(text, strlen(text));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(safe), "\n", -1);
    for (char **line = lines; *line; line++)
        printf("%*s%s\n", **line ? indent : 0, "", *line);
}

void print_remark(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_escape_block(text, strlen(text));
    fflush(stdout);
    fprintf(stderr, "shiftjudge: %s\n", safe);
}

void print_json(const json_t *value)
{
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
    putchar('\n');
}

bool stream_takes_colour(FILE *stream)
{
    const char *refusal = g_getenv("NO_COLOR");
    return isatty(fileno(stream)) && !(refusal && *refusal) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

struct column {
    size_t width;
    bool to_the_right;
};

struct table {
    struct column *columns;
    guint column_count;
    GPtrArray *cells; /* row by row, the headings first */
};

struct table *table_new(const char *headings)
{
    g_auto(GStrv) names = g_strsplit(headings, "|", -1);
    struct table *table = g_new(struct table, 1);
    table->column_count = g_strv_length(names);
    table->columns = g_new0(struct column, table->column_count);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < table->column_count; i++) {
        table->columns[i].to_the_right = names[i][0] == '>';
        table_cell(table, "%s", names[i] + table->columns[i].to_the_right);
    }
    return table;
}

void table_cell(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cell = format_line(format, arguments);
    va_end(arguments);
    struct column *column = &table->columns[table->cells->len % table->column_count];
    column->width = MAX(column->width, text_width(cell));
    g_ptr_array_add(table->cells, cell);
}

void table_print(const struct table *table)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < table->cells->len; i++) {
        const struct column *column = &table->columns[i % table->column_count];
        const char *cell = table->cells->pdata[i];
        const int padding = column->width - text_width(cell);
        g_string_append_printf(line, "%*s%s%*s  ", column->to_the_right ? padding : 0, "", cell,
                               column->to_the_right ? 0 : padding, "");
        if ((i + 1) % table->column_count == 0) {
            const bool bold = i < table->column_count && stream_takes_colour(stdout);
            printf("%s%s%s\n", bold ? "\033[1m" : "", g_strchomp(line->str), bold ? "\033[0m" : "");
            g_string_truncate(line, 0);
        }
    }
}

void table_free(struct table *table)
{
    g_ptr_array_unref(table->cells);
    g_free(table->columns);
    g_free(table);
}
