#include "generator/recipe.h"

#include "base/text.h"
#include "base/units.h"

#include <string.h>

enum {
    MOST_MOVES = 1000000,
    MOST_SWAPS = 100000
};

static const char *const pattern_names[] = {"stripes", "blocks", "rings", NULL};

static bool set_family(struct recipe *recipe, const char *name, struct error *error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const struct family *family = families; family->name; family++) {
        if (g_ascii_strcasecmp(family->name, name) == 0) {
            recipe->family = family;
            return true;
        }
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", family->name);
    }
    return error_set(error, "there is no family '%s'; the families are %s", name, names->str);
}

static bool set_number(int *field, const char *what, const char *text, int least, int most, struct error *error)
{
    int64_t value;
    if (!integer_parse(text, least, most, &value, error))
        return error_wrap(error, "%s", what);
    *field = (int)value;
    return true;
}

static bool set_colours(struct recipe *recipe, const char *text, struct error *error)
{
    const int cells = recipe->columns * recipe->rows;
    if (strcmp(recipe->family->name, "distinct") != 0)
        return set_number(&recipe->colours, "colours (C)", text, PUZZLE_LEAST_COLOURS, PUZZLE_MOST_COLOURS, error);
    if (cells > PUZZLE_MOST_COLOURS)
        return error_set(error, "a distinct board has from 4 to %d cells, but %d x %d is %d", PUZZLE_MOST_COLOURS,
                         recipe->columns, recipe->rows, cells);
    return set_number(&recipe->colours, "colours (C), one for each tile of a distinct board", text, cells,
                      PUZZLE_MOST_COLOURS, error);
}

static bool set_pattern(struct recipe *recipe, const char *name, struct error *error)
{
    recipe->pattern = PATTERN_STRIPES + text_index(name, pattern_names);
    return recipe->pattern != PATTERN_ANY ||
           error_set(error, "there is no pattern '%s'; the patterns are stripes, blocks and rings", name);
}

static bool refuse_setting(const struct recipe *recipe, const char *key, struct error *error)
{
    for (const struct family *family = families; family->name; family++)
        if (g_strcmp0(family->setting, key) == 0)
            return error_set(error, "'%s' is for the family %s, not %s", key, family->name, recipe->family->name);
    return error_set(error, "there is no setting '%s'; there are colours, count, weight, moves, swaps and pattern",
                     key);
}

bool recipe_set(struct recipe *recipe, const char *key, const char *value, struct error *error)
{
    if (strcmp(key, "family") == 0)
        return set_family(recipe, value, error);
    if (strcmp(key, "columns") == 0)
        return set_number(&recipe->columns, "columns (M)", value, PUZZLE_LEAST_SIDE, PUZZLE_MOST_SIDE, error);
    if (strcmp(key, "rows") == 0)
        return set_number(&recipe->rows, "rows (N)", value, PUZZLE_LEAST_SIDE, PUZZLE_MOST_SIDE, error);
    if (strcmp(key, "colours") == 0)
        return set_colours(recipe, value, error);
    if (g_strcmp0(key, recipe->family->setting) != 0)
        return refuse_setting(recipe, key, error);
    if (strcmp(key, "moves") == 0)
        return set_number(&recipe->moves, key, value, 1, MOST_MOVES, error);
    if (strcmp(key, "swaps") == 0)
        return set_number(&recipe->swaps, key, value, 1, MOST_SWAPS, error);
    return set_pattern(recipe, value, error);
}

/* Splits into words. Spaces may surround an = or the x of a size, which may also be ×, * or the Cyrillic letter. */
static char **split_words(const char *text)
{
    g_autoptr(GRegex) times = g_regex_new("(?<=\\d)\\s*[x×х*]\\s*(?=\\d)", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) equals = g_regex_new("\\s*=\\s*", 0, 0, NULL);
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_autofree char *sized = g_regex_replace_literal(times, lower, -1, 0, "x", 0, NULL);
    g_autofree char *joined = g_regex_replace_literal(equals, sized, -1, 0, "=", 0, NULL);
    return g_regex_split_simple(",?\\s+", g_strstrip(joined), 0, 0);
}

static bool set_size(struct recipe *recipe, const char *word, struct error *error)
{
    g_auto(GStrv) sides = g_strsplit(word ? word : "", "x", 0);
    if (g_strv_length(sides) != 2)
        return error_set(error, "the family must be followed by columns x rows, as in '%s 100x50 colours=10'",
                         recipe->family->name);
    return recipe_set(recipe, "columns", sides[0], error) && recipe_set(recipe, "rows", sides[1], error);
}

static bool set_word(struct recipe *recipe, char *word, struct recipe_extra *other, GHashTable *seen,
                     struct error *error)
{
    char *value = strchr(word, '=');
    if (!value)
        return error_set(error, "'%s' is not a setting such as colours=10 or count=3", word);
    *value++ = '\0';
    const char *key = strcmp(word, "colors") == 0 ? "colours" : word;
    if (!g_hash_table_add(seen, (char *)key))
        return error_set(error, "'%s' is given twice", key);
    for (; other && other->key; other++) {
        if (strcmp(other->key, key) == 0) {
            other->value = g_strdup(value);
            return true;
        }
    }
    return recipe_set(recipe, key, value, error);
}

bool recipe_parse(const char *text, struct recipe *recipe, struct recipe_extra *other, struct error *error)
{
    *recipe = (struct recipe){0};
    g_auto(GStrv) words = split_words(text);
    if (!set_family(recipe, words[0] ? words[0] : "", error) || !set_size(recipe, words[1], error))
        return false;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    static const char *const placed[] = {"family", "columns", "rows"};
    for (size_t i = 0; i < G_N_ELEMENTS(placed); i++)
        g_hash_table_add(seen, (char *)placed[i]);
    for (char **word = words + 2; *word; word++)
        if (!set_word(recipe, *word, other, seen, error))
            return false;
    g_autofree char *most = g_strdup_printf("%d", MIN(recipe->columns * recipe->rows, PUZZLE_MOST_COLOURS));
    return recipe->colours || set_colours(recipe, most, error);
}

char *recipe_format(const struct recipe *recipe)
{
    GString *text = g_string_new(recipe->family->name);
    g_string_append_printf(text, " %dx%d colours=%d", recipe->columns, recipe->rows, recipe->colours);
    if (recipe->moves)
        g_string_append_printf(text, " moves=%d", recipe->moves);
    if (recipe->swaps)
        g_string_append_printf(text, " swaps=%d", recipe->swaps);
    if (recipe->pattern)
        g_string_append_printf(text, " pattern=%s", pattern_names[recipe->pattern - PATTERN_STRIPES]);
    return g_string_free(text, false);
}
