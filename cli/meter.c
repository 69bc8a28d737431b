#include "cli/meter.h"

#include "base/text.h"
#include "base/units.h"
#include "cli/print.h"

#include <sys/ioctl.h>

enum {
    BAR_WIDTH = 24
};

void meter_erase(struct meter *meter)
{
    if (meter->bar_shown)
        fputs("\r\033[K", stderr);
    meter->bar_shown = false;
}

static void show_note(struct progress *progress, const char *text)
{
    meter_erase((struct meter *)progress);
    print_remark("%s", text);
}

static void append_time_left(GString *line, const struct meter *meter, size_t done, size_t total)
{
    const long left_s = (clock_monotonic_ms() - meter->started_ms) * (total - done) / done / 1000;
    if (left_s >= 3600)
        g_string_append_printf(line, "  %ld h %02ld min left", left_s / 3600, left_s / 60 % 60);
    else
        g_string_append_printf(line, "  %ld:%02ld left", left_s / 60, left_s % 60);
}

static void draw_bar(struct meter *meter, size_t done, size_t total, const char *text)
{
    g_autoptr(GString) line = g_string_new("[");
    for (size_t i = 0; i < BAR_WIDTH; i++)
        g_string_append_c(line, i < done * BAR_WIDTH / total ? '#' : '-');
    g_string_append_printf(line, "] %zu/%zu", done, total);
    if (done > 0)
        append_time_left(line, meter, done, total);
    g_string_append_printf(line, "  %s", text);

    struct winsize window = {0};
    const size_t columns = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1 ? window.ws_col : 80;
    while (text_width(line->str) >= columns)
        g_string_truncate(line, g_utf8_prev_char(line->str + line->len) - line->str);
    fprintf(stderr, "\r%s\033[K", line->str);
    meter->bar_shown = true;
}

static void show_step(struct progress *progress, size_t done, size_t total, const char *text)
{
    struct meter *meter = (struct meter *)progress;
    g_autofree char *safe = text_escape_line(text);
    if (done == 0)
        meter->started_ms = clock_monotonic_ms();
    if (meter->on_terminal && done < total)
        draw_bar(meter, done, total, safe);
    else if (meter->on_terminal)
        meter_erase(meter);
    else if (done > 0)
        fprintf(stderr, "[%zu/%zu] %s\n", done, total, safe);
}

void meter_init(struct meter *meter)
{
    *meter = (struct meter){
        .progress = {show_note, show_step},
        .on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0,
        .started_ms = clock_monotonic_ms(),
    };
}
