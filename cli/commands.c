#include "cli/commands.h"

#include "base/text.h"

#include <string.h>

#define COMMAND(name) extern const struct command command_##name;
#include "commands.inc"
#undef COMMAND

static const struct command *const all[] = {
#define COMMAND(name) &command_##name,
#include "commands.inc" // NOLINT(readability-duplicate-include)
#undef COMMAND
};

static int compare_commands(const void *left, const void *right)
{
    const struct command *a = *(const struct command *const *)left, *b = *(const struct command *const *)right;
    return a->group != b->group ? (int)a->group - (int)b->group : a->order - b->order;
}

GPtrArray *commands_list(void)
{
    GPtrArray *commands = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        g_ptr_array_add(commands, (void *)all[i]);
    g_ptr_array_sort(commands, compare_commands);
    return commands;
}

const struct command *command_find(const char *name, struct error *error)
{
    const char *names[G_N_ELEMENTS(all) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (strcmp(all[i]->name, name) == 0)
            return all[i];
        names[i] = all[i]->name;
    }
    const char *nearest = text_nearest(name, names);
    if (nearest)
        error_set(error, "there is no command '%s'; did you mean '%s'?", name, nearest);
    else
        error_set(error, "there is no command '%s'; 'shiftjudge --help' lists them", name);
    return NULL;
}

const char *command_group_title(enum command_group group)
{
    static const char *const titles[GROUP_COUNT] = {
        [GROUP_MAIN_PATH] = "Running a contest", [GROUP_TESTS] = "Boards and tests",
        [GROUP_ENTRANTS] = "For entrants",       [GROUP_JURY] = "For the jury",
        [GROUP_UPKEEP] = "Checks and upkeep",
    };
    return titles[group];
}

char *command_details(const struct command *command)
{
    GString *text = g_string_new(command->details);
    if (command->more_details)
        command->more_details(text);
    return g_strchomp(g_string_free(text, false));
}
