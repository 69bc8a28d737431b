#include "cli/arguments.h"

#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/print.h"
#include "judge/task/task.h"

#include <string.h>

static const struct command_option *find_option(const struct command *command, const char *name)
{
    for (const struct command_option *option = command->options; option && option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static bool refuse_option(const struct command *command, const char *name, struct error *error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const struct command_option *option = command->options; option && option->name; option++)
        g_ptr_array_add(names, (char *)option->name);
    g_ptr_array_add(names, NULL);
    const char *nearest = text_nearest(name, (const char *const *)names->pdata);
    if (nearest)
        return error_set(error, "%s has no option --%s; did you mean --%s?", command->name, name, nearest);
    return error_set(error, "%s has no option --%s; see 'shiftjudge %s --help'", command->name, name, command->name);
}

static bool check_choice(const struct command_option *option, const char *value, struct error *error)
{
    g_auto(GStrv) choices = g_strsplit(option->value, "|", -1);
    if (!choices[1] || g_strv_contains((const char *const *)choices, value))
        return true;
    g_autofree char *list = g_strjoinv(", ", choices);
    return error_set(error, "--%s cannot be '%s'; it is one of %s", option->name, value, list);
}

/* Takes the option at `**cursor`, and leaves the cursor on the last argument that it used. */
static bool take_option(struct invocation *invocation, char ***cursor, struct error *error)
{
    const char *text = **cursor + strspn(**cursor, "-");
    const char *equals = strchrnul(text, '=');
    g_autofree char *name = g_strndup(text, equals - text);
    const struct command_option *option = find_option(invocation->command, name);
    if (!option)
        return refuse_option(invocation->command, name, error);
    if (!option->value && *equals)
        return error_set(error, "--%s takes no value", name);
    const char *value = "";
    if (option->value) {
        value = *equals ? equals + 1 : *++*cursor;
        if (!value)
            return error_set(error, "--%s needs a value: --%s %s", name, name, option->value);
        if (!check_choice(option, value, error))
            return false;
    }
    g_ptr_array_add(invocation->given, (char *)option->name);
    g_ptr_array_add(invocation->given, (char *)value);
    return true;
}

/* "-" and negative numbers are operands. */
static bool is_option(const char *argument)
{
    return argument[0] == '-' && (argument[1] == '-' || g_ascii_isalpha(argument[1]));
}

static bool check_operands(const struct invocation *invocation, struct error *error)
{
    const struct command *command = invocation->command;
    if (invocation->operand_count < command->least_operands)
        return error_set(error, "%s needs %s; see 'shiftjudge %s --help'", command->name, command->operands,
                         command->name);
    if (invocation->operand_count > command->most_operands)
        return error_set(error, "%s did not expect '%s'; see 'shiftjudge %s --help'", command->name,
                         invocation->operands[command->most_operands], command->name);
    return true;
}

bool arguments_parse(struct invocation *invocation, char **arguments, struct error *error)
{
    invocation->given = g_ptr_array_new();
    invocation->operands = g_new0(char *, g_strv_length(arguments) + 1);
    bool options_ended = false;
    for (; *arguments; arguments++) {
        if (options_ended || !is_option(*arguments))
            invocation->operands[invocation->operand_count++] = *arguments;
        else if (strcmp(*arguments, "--") == 0)
            options_ended = true;
        else if (strcmp(*arguments, "-C") == 0 && arguments[1])
            invocation->contest_folder = *++arguments;
        else if (!take_option(invocation, &arguments, error))
            return false;
    }
    return check_operands(invocation, error);
}

bool arguments_ask_for_help(char *const *arguments)
{
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0)
            return true;
    return false;
}

void invocation_clear(struct invocation *invocation)
{
    g_clear_pointer(&invocation->given, g_ptr_array_unref);
    g_clear_pointer(&invocation->operands, g_free);
}

const char **option_list(const struct invocation *invocation, const char *name)
{
    g_assert(find_option(invocation->command, name));
    const char **values = g_new0(const char *, invocation->given->len / 2 + 1);
    for (guint i = 0, count = 0; i < invocation->given->len; i += 2)
        if (strcmp(invocation->given->pdata[i], name) == 0)
            values[count++] = invocation->given->pdata[i + 1];
    return values;
}

const char *option_text(const struct invocation *invocation, const char *name, const char *otherwise)
{
    g_autofree const char **values = option_list(invocation, name);
    return values[0] ? values[g_strv_length((char **)values) - 1] : otherwise;
}

bool option_given(const struct invocation *invocation, const char *name)
{
    return option_text(invocation, name, NULL) != NULL;
}

bool option_integer(const struct invocation *invocation, const char *name, int64_t least, int64_t most, int64_t *value,
                    struct error *error)
{
    const char *text = option_text(invocation, name, NULL);
    return !text || integer_parse(text, least, most, value, error) || error_wrap(error, "--%s", name);
}

bool option_duration(const struct invocation *invocation, const char *name, int64_t *ms, struct error *error)
{
    const char *text = option_text(invocation, name, NULL);
    return !text || duration_parse(text, ms, error) || error_wrap(error, "--%s", name);
}

const char *option_kit(const struct invocation *invocation)
{
    const char *kit = option_text(invocation, "kit", NULL);
    g_autofree char *pack = g_build_filename(invocation->contest_folder, TASK_FOLDER, "task.ini", NULL);
    if (!kit && path_exists(pack))
        print_remark("this runs Shifting, not the task in %s; for that, make a kit with 'kit DIR' and add --kit DIR",
                     invocation->contest_folder);
    return kit;
}
