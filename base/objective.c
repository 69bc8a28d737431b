#include "base/objective.h"

#include <string.h>

bool objective_parse(const char *text, double *objective, struct error *error)
{
    char *end;
    const double value = g_ascii_strtod(text, &end);
    if (end == text || *end || *text == '-' || text[strspn(text, G_CSET_DIGITS ".eE+-")] || !(value < 0x1p53))
        return error_refuse(error, "'%s' is not a number from 0 to 2^53 - 1, such as 12 or 95.35", text);
    *objective = objective_is_whole(value) ? value : decimal_round(value);
    return true;
}

struct label objective_plain(double objective)
{
    struct label label;
    g_ascii_formatd(label.text, sizeof label.text, objective_is_whole(objective) ? "%.0f" : "%.15g", objective);
    return label;
}

struct label objective_format(double objective)
{
    const struct label plain = objective_plain(objective);
    if (strchr(plain.text, 'e'))
        return plain;
    struct label label = count_format(g_ascii_strtoll(plain.text, NULL, 10));
    g_strlcat(label.text, strchr(plain.text, '.') ?: "", sizeof label.text);
    return label;
}
