/* The generator of most exercises: `numbers SEED FAMILY WORD...` prints a line, with this for each word:
 *
 *     7           that number
 *     1..8        a random one; 0.50..1.25 gives two decimals
 *     15*1..50    fifteen of them
 *     /           a new line
 */
#include "generating.h"

#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_numbers(const char *word, const char *separator)
{
    const char *star = strchr(word, '*'), *range = star ? star + 1 : word, *dots = strstr(range, "..");
    const char *last = dots ? dots + 2 : range, *point = strchr(last, '.');
    const int decimals = point ? (int)strlen(point + 1) : 0;
    const double scale = pow(10, decimals);
    const long count = star ? strtol(word, NULL, 10) : 1;
    char *end;
    const long least = lround(strtod(range, NULL) * scale), most = lround(strtod(last, &end) * scale);
    if (word[strspn(word, "0123456789.*-")] || end == last || *end || count < 1 || least > most)
        errx(2, "'%s' is not like 7, 1..8, 15*1..50 or /", word);
    for (long i = 0; i < count; i++)
        printf("%s%.*f", i ? " " : separator, decimals, (double)random_between(least, most) / scale);
}

int main(int argc, char **argv)
{
    if (argc < 4)
        errx(2, "usage: generator SEED FAMILY WORD..., with words like 7, 1..8, 15*1..50 and /");
    random_seed(argv[1]);
    for (int i = 3; i < argc; i++)
        if (strcmp(argv[i], "/") == 0)
            putchar('\n');
        else
            print_numbers(argv[i], i == 3 || strcmp(argv[i - 1], "/") == 0 ? "" : " ");
    return putchar('\n') == EOF;
}
