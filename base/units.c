#include "base/units.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

struct unit {
    const char *name;
    int64_t factor;
};

/* Largest first. */
static const struct unit duration_units[] = {{"s", 1000}, {"ms", 1}, {NULL, 0}};
static const struct unit size_units[] = {{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}, {NULL, 0}};

bool integer_parse(const char *text, int64_t least, int64_t most, int64_t *value, struct error *error)
{
    gint64 number;
    if (!g_ascii_string_to_signed(text, 10, least, most, &number, NULL))
        return error_refuse(error, "'%s' is not a whole number from %" PRId64 " to %" PRId64, text, least, most);
    *value = number;
    return true;
}

bool decimal_parse(const char *text, double *value, struct error *error)
{
    if (g_regex_match_simple("^[+-]?[1-9][0-9]{0,2},[0-9]{3}$", text, 0, 0))
        return error_refuse(error, "'%s' is ambiguous; write decimals with a point, and thousands without a comma",
                            text);
    if (!g_regex_match_simple("^[+-]?([0-9]{1,15}([.,][0-9]*)?|[.,][0-9]+)$", text, 0, 0))
        return error_refuse(error, "'%s' is not a number such as 2 or 0.5", text);
    g_autofree char *pointed = g_strdelimit(g_strdup(text), ",", '.');
    *value = g_ascii_strtod(pointed, NULL);
    return true;
}

double decimal_round(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), NULL);
}

struct label decimal_format(double value)
{
    struct label label;
    g_autofree char *format = g_strdup_printf("%%.%df", CLAMP(14 - (int)floor(log10(value)), 1, 20));
    char *end = strchr(g_ascii_formatd(label.text, sizeof label.text, format, value), '\0');
    while (end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return label;
}

static bool quantity_parse(const char *text, const struct unit *units, double *quantity)
{
    const size_t digits = strspn(text, "0123456789.,");
    g_autofree char *number = g_strndup(text, digits);
    const char *name = text + digits + strspn(text + digits, " \t");
    struct error ignored;
    for (; units->name; units++)
        if (g_ascii_strcasecmp(name, units->name) == 0 && decimal_parse(number, quantity, &ignored)) {
            *quantity = round(*quantity * units->factor);
            return true;
        }
    return false;
}

bool duration_parse(const char *text, int64_t *ms, struct error *error)
{
    double quantity;
    if (!quantity_parse(text, duration_units, &quantity))
        return error_refuse(error, "'%s' is not a duration; write it as 10s, 0.5s or 250ms", text);
    if (quantity < 1 || quantity > LONGEST_DURATION_MS)
        return error_refuse(error, "'%s' is out of range; a duration is from 1ms to 86400s", text);
    *ms = quantity;
    return true;
}

bool interval_parse(const char *text, int64_t *ms, struct error *error)
{
    *ms = 0;
    return g_regex_match_simple("^0 *(m?s)?$", text, 0, 0) || duration_parse(text, ms, error);
}

bool size_parse(const char *text, int64_t *bytes, struct error *error)
{
    double quantity;
    if (!quantity_parse(text, size_units, &quantity))
        return error_refuse(error, "'%s' is not a size; write it as 64KiB, 512MiB or 1GiB", text);
    if (quantity < 0x1p10 || quantity > 0x1p40)
        return error_refuse(error, "'%s' is out of range; a size is from 1KiB to 1024GiB", text);
    *bytes = (int64_t)quantity / 1024 * 1024;
    return true;
}

bool size_limit_parse(const char *text, int64_t *bytes, struct error *error)
{
    *bytes = 0;
    return g_ascii_strcasecmp(text, "none") == 0 || size_parse(text, bytes, error);
}

bool switch_parse(const char *text, bool *value, struct error *error)
{
    static const char *const yes[] = {"yes", "true", "on", "1", "да", NULL};
    static const char *const no[] = {"no", "false", "off", "0", "не", NULL};
    g_autofree char *word = g_utf8_validate(text, -1, NULL) ? g_utf8_strdown(text, -1) : g_strdup("");
    *value = g_strv_contains(yes, word);
    return *value || g_strv_contains(no, word) || error_refuse(error, "'%s' is neither yes nor no", text);
}

bool moment_parse(const char *text, struct moment *moment, struct error *error)
{
    g_autoptr(GRegex) form = g_regex_new("^(\\d{4}-\\d\\d-\\d\\d)[T\\s]+(\\d\\d?):(\\d\\d)(:\\d\\d)?(?:\\.\\d+)?\\s*"
                                         "(?:(?:UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?)|Z|UTC|GMT)$",
                                         0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_utf8_validate(text, -1, NULL) || !g_regex_match(form, text, 0, &match))
        return error_refuse(error, "'%s' is not a date, time and zone such as 2006-06-30 23:59:59 +0300", text);
    g_auto(GStrv) part = g_match_info_fetch_all(match);
    const guint parts = g_strv_length(part);
    g_autofree char *iso = g_strdup_printf("%sT%s%s:%s%s%s", part[1], part[2][1] ? "" : "0", part[2], part[3],
                                           parts > 4 && *part[4] ? part[4] : ":00", parts > 5 ? part[5] : "Z");
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(iso, NULL);
    if (!date)
        return error_refuse(error, "'%s' is not in the calendar; the order is year-month-day", text);
    *moment = (struct moment){g_date_time_to_unix(date), g_date_time_get_utc_offset(date) / G_TIME_SPAN_SECOND};
    return true;
}

static struct label quantity_format(int64_t quantity, const struct unit *units)
{
    while (units[1].name && (quantity % units->factor != 0 || quantity == 0))
        units++;
    struct label label;
    snprintf(label.text, sizeof label.text, "%" PRId64 " %s", (quantity + units->factor - 1) / units->factor,
             units->name);
    return label;
}

struct label duration_format(int64_t ms)
{
    return quantity_format(ms, duration_units);
}

struct label size_format(int64_t bytes)
{
    return quantity_format(bytes, size_units);
}

struct label moment_format(struct moment moment)
{
    const time_t local = moment.unix_s + moment.zone_s;
    struct tm fields = {0};
    gmtime_r(&local, &fields);
    fields.tm_gmtoff = moment.zone_s;
    struct label label = {""};
    strftime(label.text, sizeof label.text, "%Y-%m-%d %H:%M:%S %z", &fields);
    return label;
}

struct label size_round(int64_t bytes)
{
    const struct unit *unit = size_units;
    while (bytes < unit->factor && unit[1].name)
        unit++;
    const int64_t tenths = (bytes * 10 + unit->factor / 2) / unit->factor;
    struct label label;
    snprintf(label.text, sizeof label.text, "%" PRId64 ".%" PRId64 " %s", tenths / 10, tenths % 10, unit->name);
    return label;
}

struct label count_format(int64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    struct label label = {""};
    for (int i = 0, out = 0; i < length; i++) {
        if (i > (count < 0) && (length - i) % 3 == 0)
            label.text[out++] = ',';
        label.text[out++] = digits[i];
    }
    return label;
}

int64_t clock_unix_s(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}

int64_t clock_monotonic_ms(void)
{
    return g_get_monotonic_time() / 1000;
}
