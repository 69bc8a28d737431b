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

struct cell {
    char *text;
    size_t width;
};

struct table {
    struct column *columns;
    guint column_count;
    GArray *cells; /* row by row, the headings first */
};

struct table *table_new(const char *headings)
{
    g_auto(GStrv) names = g_strsplit(headings, "|", -1);
    struct table *table = g_new(struct table, 1);
    table->column_count = g_strv_length(names);
    table->columns = g_new0(struct column, table->column_count);
    table->cells = g_array_new(false, false, sizeof(struct cell));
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
    char *text = format_line(format, arguments);
    va_end(arguments);
    const struct cell cell = {text, text_width(text)};
    struct column *column = &table->columns[table->cells->len % table->column_count];
    column->width = MAX(column->width, cell.width);
    g_array_append_val(table->cells, cell);
}

static void append_spaces(GString *line, size_t count)
{
    while (count-- > 0)
        g_string_append_c(line, ' ');
}

void table_print(const struct table *table)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < table->cells->len; i++) {
        const struct column *column = &table->columns[i % table->column_count];
        const struct cell *cell = &g_array_index(table->cells, struct cell, i);
        const size_t padding = column->width - cell->width;
        append_spaces(line, column->to_the_right ? padding : 0);
        g_string_append(line, cell->text);
        append_spaces(line, (column->to_the_right ? 0 : padding) + 2);
        if ((i + 1) % table->column_count == 0) {
            const bool bold = i < table->column_count && stream_takes_colour(stdout);
            printf("%s%s%s\n", bold ? "\033[1m" : "", g_strchomp(line->str), bold ? "\033[0m" : "");
            g_string_truncate(line, 0);
        }
    }
}

void table_free(struct table *table)
{
    for (guint i = 0; i < table->cells->len; i++)
        g_free(g_array_index(table->cells, struct cell, i).text);
    g_array_unref(table->cells);
    g_free(table->columns);
    g_free(table);
}
