#include "cli/help.h"

#include "base/text.h"
#include "cli/commands.h"

#include <string.h>

enum {
    PAGE_WIDTH = 80,
    OPTION_COLUMN = 24
};

/* Goes on from column `indent`, and starts further lines there too. */
static void print_wrapped(const char *paragraph, size_t indent)
{
    g_auto(GStrv) words = g_strsplit(paragraph, " ", -1);
    size_t column = indent;
    for (char **word = words; *word; word++) {
        if (word > words && column + 1 + text_width(*word) > PAGE_WIDTH) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        } else if (word > words) {
            putchar(' ');
            column++;
        }
        fputs(*word, stdout);
        column += text_width(*word);
    }
    putchar('\n');
}

/* A line that starts with a space is a row of a list, and is printed as it stands. */
static void print_details(const struct command *command)
{
    g_autofree char *details = command_details(command);
    g_auto(GStrv) lines = g_strsplit(details, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line == ' ')
            puts(*line);
        else if (**line) {
            putchar('\n');
            print_wrapped(*line, 0);
        }
    }
}

static void print_options(const struct command_option *options)
{
    puts("\nOptions:");
    for (const struct command_option *option = options; option->name; option++) {
        const int used = printf("  --%s%s%s", option->name, option->value ? " " : "", option->value ?: "");
        if (used + 2 > OPTION_COLUMN)
            printf("\n%*s", OPTION_COLUMN, "");
        else
            printf("%*s", OPTION_COLUMN - used, "");
        print_wrapped(option->help, OPTION_COLUMN);
    }
}

void help_print_command(const struct command *command)
{
    printf("Usage: shiftjudge %s%s%s%s\n\n%c%s.\n", command->name, command->options ? " [OPTIONS]" : "",
           command->operands ? " " : "", command->operands ?: "", g_ascii_toupper(command->summary[0]),
           command->summary + 1);
    print_details(command);
    if (command->options)
        print_options(command->options);
    g_auto(GStrv) examples = g_strsplit(command->examples, "\n", -1);
    puts(examples[1] && *examples[1] ? "\nExamples:" : "\nExample:");
    for (char **example = examples; *example && **example; example++)
        printf("  %s\n", *example);
}

void help_print_overview(FILE *out)
{
    fputs("shiftjudge judges the Shifting contest: ZIPs in, a ranked leaderboard out.\n\n"
          "Usage: shiftjudge [-C CONTEST] COMMAND ...\n",
          out);
    g_autoptr(GPtrArray) commands = commands_list();
    enum command_group group = GROUP_COUNT;
    for (guint i = 0; i < commands->len; i++) {
        const struct command *command = commands->pdata[i];
        if (command->group != group)
            fprintf(out, "\n%s:\n", command_group_title(group = command->group));
        fprintf(out, "  %-12s%s\n", command->name, command->summary);
    }
    fputs("\n-C names the contest's folder (default: the current one).\n"
          "'shiftjudge COMMAND --help' explains a command; --version gives the release.\n"
          "Exit status: 0 done, 1 the answer is no, 2 the command could not do its job.\n\n"
          "Example:\n  shiftjudge -C contest run entries/\n",
          out);
}
