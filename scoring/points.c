#include "scoring/points.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct label points_format(int64_t points, int decimals)
{
    static const int64_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
    const int64_t step = powers[6 - decimals];
    const int64_t rounded = (imaxabs(points) + step / 2) / step;
    struct label label;
    snprintf(label.text, sizeof label.text, "%s%" PRId64 ".%0*" PRId64, points < 0 && rounded ? "-" : "",
             rounded / powers[decimals], decimals, rounded % powers[decimals]);
    return label;
}

struct label points_exact(int64_t points)
{
    struct label label = points_format(points, 6);
    for (char *last = label.text + strlen(label.text) - 1; *last == '0' && last[-1] != '.'; last--)
        *last = '\0';
    return label;
}
