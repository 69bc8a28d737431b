#include "scoring/formula.h"

#include "base/text.h"
#include "scoring/expression.h"

#include <math.h>
#include <string.h>

enum variable {
    VARIABLE_MOVES,
    VARIABLE_BEST,
    VARIABLE_TIME,
    VARIABLE_TIME_LIMIT,
    VARIABLE_REFERENCE,
    VARIABLE_LOWER_BOUND,
    VARIABLE_FASTEST,
    VARIABLE_OBJECTIVE, /* `moves` under the task's own name for it */
    VARIABLE_COUNT
};

static const char *const variable_names[] = {"moves",     "best",        "time",    "time_limit",
                                             "reference", "lower_bound", "fastest", NULL};

/* A preset is 100 times the ratio of the objective and its yardstick, the better of them above. One that adds
 * gives the objective itself. */
static const struct preset {
    const char *name;
    enum variable yardstick;
    bool time_scales; /* otherwise it breaks ties, unless the preset adds */
    bool adds;
} presets[] = {
    {"standard", VARIABLE_BEST, true, false},
    {"moves", VARIABLE_BEST, false, false},
    {"reference", VARIABLE_REFERENCE, true, false},
    {"sum", VARIABLE_MOVES, false, true},
};

struct formula {
    const struct preset *preset; /* one of these two is NULL */
    struct expression *expression;
    char *text;
    char *objective_name;
    const char *variables[VARIABLE_COUNT + 1];
    bool more_is_better;
    int64_t time_limit_ms;
};

static const struct preset *find_preset(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++)
        if (g_ascii_strcasecmp(name, presets[i].name) == 0)
            return &presets[i];
    return NULL;
}

/* The task's name for its objective, as one word that can be a variable. */
static char *objective_variable(const char *name)
{
    g_autofree char *word = g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    const bool usable = g_ascii_isalpha(*word) && text_index(word, variable_names) < 0;
    return usable ? g_steal_pointer(&word) : g_strdup(variable_names[VARIABLE_MOVES]);
}

static char *preset_text(const struct formula *formula)
{
    const char *objective = formula->objective_name, *yardstick = variable_names[formula->preset->yardstick];
    if (formula->preset->adds)
        return g_strdup(objective);
    return g_strdup_printf("100 × %s ÷ %s%s", formula->more_is_better ? objective : yardstick,
                           formula->more_is_better ? yardstick : objective,
                           formula->preset->time_scales ? " × (1 − 0.2 × time ÷ time_limit)" : "");
}

/* To the last bit what the same expression gives in SQL, but quicker. A preset has no top of its own, and
 * must not let one freak result stop the standings. */
static double preset_value(const struct formula *formula, const double *values)
{
    const double objective = values[VARIABLE_MOVES], yardstick = values[formula->preset->yardstick];
    if (formula->preset->adds)
        return objective;
    double value = 100 * (formula->more_is_better ? expression_ratio(objective, yardstick)
                                                  : expression_ratio(yardstick, objective));
    if (formula->preset->time_scales)
        value *= 1 - 0.2 * values[VARIABLE_TIME] / values[VARIABLE_TIME_LIMIT];
    return value > MOST_POINTS ? MOST_POINTS : value;
}

static bool is_one_word(const char *text)
{
    return g_ascii_isalpha(*text) && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z "_")];
}

struct formula *formula_compile(const struct scoring_rules *rules, struct error *error)
{
    scoped(formula) struct formula *formula = g_new0(struct formula, 1);
    g_autofree char *given = g_strstrip(g_strdup(rules->formula));
    formula->preset = find_preset(given);
    if (formula_adds(formula) && !rules->more_is_better) {
        error_refuse(error, "the formula sum needs a task in which more is better; here it would reward more %s",
                     rules->objective_name);
        return NULL;
    }
    formula->more_is_better = rules->more_is_better;
    formula->time_limit_ms = rules->time_limit_ms;
    formula->objective_name = objective_variable(rules->objective_name);
    memcpy(formula->variables, variable_names, sizeof variable_names);
    if (text_index(formula->objective_name, variable_names) < 0)
        formula->variables[VARIABLE_OBJECTIVE] = formula->objective_name;

    formula->text = formula->preset ? preset_text(formula) : g_strdup(given);
    formula->expression = formula->preset ? NULL : expression_compile(given, formula->variables, error);
    if (formula->preset || formula->expression)
        return g_steal_pointer(&formula);
    if (is_one_word(given))
        error_refuse(error, "the presets are standard, moves, reference and sum");
    error_wrap(error, "bad formula \"%.200s\"", given);
    return NULL;
}

void formula_free(struct formula *formula)
{
    g_clear_pointer(&formula->expression, expression_free);
    g_free(formula->text);
    g_free(formula->objective_name);
    g_free(formula);
}

static double known(double value)
{
    return value == NOT_KNOWN ? NAN : value;
}

static void fill_values(const struct formula *formula, const struct formula_inputs *inputs, double *values)
{
    values[VARIABLE_MOVES] = values[VARIABLE_OBJECTIVE] = inputs->objective;
    values[VARIABLE_BEST] = inputs->best;
    values[VARIABLE_LOWER_BOUND] = known(inputs->lower_bound);
    values[VARIABLE_REFERENCE] = known(inputs->reference);
    values[VARIABLE_TIME] = (double)inputs->time_ms / 1000;
    values[VARIABLE_FASTEST] = (double)inputs->fastest_ms / 1000;
    values[VARIABLE_TIME_LIMIT] = (double)formula->time_limit_ms / 1000;
}

/* Appends the formula with its values. Gives the name of a variable in it that has none, or NULL. */
static const char *substitute(const struct formula *formula, const struct formula_inputs *inputs, GString *text)
{
    double values[VARIABLE_COUNT];
    fill_values(formula, inputs, values);
    const char *unknown = NULL;
    for (const char *at = formula->text; *at;) {
        const size_t length = MAX(strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"), 1);
        g_autofree char *word = g_strndup(at, length);
        const int variable = text_index(word, formula->variables);
        if (variable < 0) {
            g_string_append(text, word);
        } else if (isnan(values[variable])) {
            g_string_append(text, "NULL");
            unknown = formula->variables[variable];
        } else {
            char number[G_ASCII_DTOSTR_BUF_SIZE];
            g_string_append(text, g_ascii_formatd(number, sizeof number, "%.15g", values[variable]));
        }
        at += length;
    }
    return unknown;
}

char *formula_working(const struct formula *formula, const struct formula_inputs *inputs)
{
    GString *text = g_string_new(NULL);
    substitute(formula, inputs, text);
    if (formula->preset) {
        g_string_replace(text, "100 × 0 ÷ 0", "100 × 1", 1);
        if (g_str_has_suffix(text->str, " ÷ 0"))
            text->str[text->len - 1] = '1';
        g_string_replace(text, " ÷ 0 ×", " ÷ 1 ×", 1);
    }
    return g_string_free(text, false);
}

static bool refuse_value(const struct formula *formula, const struct formula_inputs *inputs, double value,
                         struct error *error)
{
    g_autoptr(GString) working = g_string_new(NULL);
    const char *unknown = substitute(formula, inputs, working);
    if (isnan(value) && unknown)
        return error_set(error, "the formula gives NULL, since this test has no %s: %s", unknown, working->str);
    if (isnan(value))
        return error_set(error,
                         "the formula gives NULL: %s; the usual cause is a division by zero, "
                         "which ratio(a, b) or max(b, 0.001) avoids",
                         working->str);
    if (value < 0)
        return error_set(error, "the formula gives a negative value: %s = %g; max(0, ...) would stop it at zero",
                         working->str, value);
    return error_set(error, "the formula gives more than a %s points: %s = %g",
                     formula_adds(formula) ? "trillion" : "million", working->str, value);
}

__int128 score_in_quadrillionths(double score)
{
    double scale = 1e15;
    while (scale > 1 && score * scale >= 1e15)
        scale /= 10;
    return (__int128)llround(MIN(score * scale, 1e15)) * llround(1e15 / scale);
}

bool formula_points(const struct formula *formula, const struct formula_inputs *inputs, int64_t *points,
                    struct error *error)
{
    double values[VARIABLE_COUNT], value;
    fill_values(formula, inputs, values);
    if (formula->preset)
        value = preset_value(formula, values);
    else if (!expression_evaluate(formula->expression, values, &value, error))
        return error_wrap(error, "bad formula \"%.200s\"", formula->text);
    if (!(value >= 0 && value <= (formula_adds(formula) ? MOST_SUM : MOST_POINTS)))
        return refuse_value(formula, inputs, value, error);
    *points =
        formula_adds(formula) ? quadrillionths_round(score_in_quadrillionths(value)) : llround(value * MILLIONTHS);
    return true;
}

const char *formula_text(const struct formula *formula)
{
    return formula->text;
}

bool formula_breaks_ties_by_time(const struct formula *formula)
{
    return formula->preset && !formula->preset->time_scales && !formula->preset->adds;
}

bool formula_adds(const struct formula *formula)
{
    return formula->preset && formula->preset->adds;
}

bool formula_has_variable(const struct formula *formula, const char *name)
{
    return text_index(name, formula->variables) >= 0;
}
