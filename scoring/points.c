#include "scoring/points.h"

#include <glib.h>

/* An export writes millions of numbers, and printf would take most of its time. */
size_t scaled_write(char *text, int64_t value, int decimals)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    int digits = 1;
    for (uint64_t power = 10; power <= rest; power *= 10)
        digits++;
    digits = MAX(digits, decimals + 1);
    const size_t length = (value < 0) + digits + (decimals > 0);
    char *at = text + length;
    *text = '-';
    for (int place = 0; place < digits; place++, rest /= 10) {
        if (place == decimals && place > 0)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    return length;
}

size_t points_write(char *text, int64_t points)
{
    size_t length = scaled_write(text, points, 6);
    while (text[length - 1] == '0' && text[length - 2] != '.')
        length--;
    return length;
}

struct label scaled_format(int64_t value, int decimals)
{
    struct label label;
    label.text[scaled_write(label.text, value, decimals)] = '\0';
    return label;
}

struct label points_format(int64_t points, int decimals)
{
    static const int64_t steps[] = {1000000, 100000, 10000, 1000, 100, 10, 1};
    const int64_t half = steps[decimals] / 2;
    return scaled_format((points + (points < 0 ? -half : half)) / steps[decimals], decimals);
}

struct label points_exact(int64_t points)
{
    struct label label;
    label.text[points_write(label.text, points)] = '\0';
    return label;
}

struct label points_signed(int64_t points)
{
    struct label label = {"+"};
    g_strlcpy(label.text + (points >= 0), points_exact(points).text, sizeof label.text - 1);
    return label;
}
