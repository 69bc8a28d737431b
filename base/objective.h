/* What a checker counts in a solved run: a whole number below 2^53, or a fraction of up to 15 significant digits.
 * A double tells all of those apart and gives their digits back, so objectives are compared with ==.
 *
 * Where a pack's checker wrote more than a plain whole number, such as "100.00", that text goes with the number and is
 * shown in its place. It is NULL otherwise, and always for Shifting. */
#pragma once

#include "base/json.h"
#include "base/units.h"

#include <math.h>

/* Decimal digits, with an optional point and exponent. Digits of a fraction beyond the 15th are rounded off. */
bool objective_parse(const char *text, double *objective, struct error *error);

static inline bool objective_is_whole(double objective)
{
    return fabs(objective) < 0x1p63 && objective == (double)(int64_t)objective;
}

/* "1234.5" */
struct label objective_plain(double objective);

/* "1,234.5" */
struct label objective_format(double objective);

/* These last to the end of the expression that they stand in. */
#define objective_plain_or(text_, objective) ((text_) ?: (const char *)objective_plain(objective).text)
#define objective_format_or(text_, objective) ((text_) ?: (const char *)objective_format(objective).text)

/* A JSON integer for a whole one, and null unless it is known. */
static inline json_t *json_objective_if(bool known, double objective)
{
    return known && !objective_is_whole(objective) ? json_real(objective)
                                                   : json_integer_if(known, known ? (json_int_t)objective : 0);
}
