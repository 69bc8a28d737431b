#include "cli/manual.h"

#include "base/assets.h"
#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

/* Prints text so that roff takes none of it for markup. */
static void print_roff(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        if (c == '\\' || c == '-' || c == '\'')
            fputs(c == '\\' ? "\\e" : c == '-' ? "\\-" : "\\(aq", stdout);
        else if (c > 0x7f)
            printf("\\[u%04X]", c);
        else
            putchar(c);
    }
    putchar('\n');
}

static void print_lines(const char *text, const char *before_plain, const char *after_plain)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (!**line)
            continue;
        fputs(**line == ' ' ? ".nf\n" : before_plain, stdout);
        print_roff(*line);
        fputs(**line == ' ' ? ".fi\n" : after_plain, stdout);
    }
}

static void print_section(const struct command *command)
{
    printf(".SS \"%s%s%s\"\n", command->name, command->operands ? " " : "", command->operands ?: "");
    g_autofree char *summary = g_strdup_printf("%c%s.", g_ascii_toupper(command->summary[0]), command->summary + 1);
    print_roff(summary);
    g_autofree char *details = command_details(command);
    print_lines(details, ".PP\n", "");
    for (const struct command_option *option = command->options; option && option->name; option++) {
        g_autofree char *usage = g_strconcat("--", option->name, option->value ? " " : "", option->value, NULL);
        fputs(".TP\n.B ", stdout);
        print_roff(usage);
        print_roff(option->help);
    }
    puts(".PP");
    print_lines(command->examples, ".EX\n", ".EE\n");
}

void manual_print_page(void)
{
    printf(".TH SHIFTJUDGE 1 \"\" \"shiftjudge %s\" \"User Commands\"\n", SHIFTJUDGE_VERSION);
    fputs(asset_get("cli/assets/manual-head.roff")->data, stdout);
    g_autoptr(GPtrArray) commands = commands_list();
    enum command_group group = GROUP_COUNT;
    for (guint i = 0; i < commands->len; i++) {
        const struct command *command = commands->pdata[i];
        if (command->group != group) {
            g_autofree char *title = g_ascii_strup(command_group_title(group = command->group), -1);
            printf(".SH %s\n", title);
        }
        print_section(command);
    }
    fputs(asset_get("cli/assets/manual-tail.roff")->data, stdout);
}

/* An option that takes a value is followed by "=", and by its choices if it has a list of them. */
void manual_print_completion(void)
{
    puts("# bash completion for shiftjudge\n\ndeclare -gA _shiftjudge_options=(");
    g_autoptr(GPtrArray) commands = commands_list();
    for (guint i = 0; i < commands->len; i++) {
        const struct command *command = commands->pdata[i];
        printf("    [%s]='--help", command->name);
        for (const struct command_option *option = command->options; option && option->name; option++)
            printf(" --%s%s%s", option->name, option->value ? "=" : "",
                   option->value && strchr(option->value, '|') ? option->value : "");
        puts("'");
    }
    puts(")\n");
    fputs(asset_get("cli/assets/completion.bash")->data, stdout);
}
