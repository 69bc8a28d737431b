/* visualiser INPUT <OUTPUT: draws a right tour as a line over the board, from a large dot to a small one. The line
 * turns from orange to blue, which shows the way on a board too large for single moves. */
#include "moves.h"

#include <stdio.h>

enum {
    SHADES = 32
};

static void begin_line(int shade, int size, int column, int row)
{
    static const int first[] = {0xea, 0x58, 0x0c}, last[] = {0x1e, 0x3a, 0x8a};
    printf("<path stroke='#");
    for (int i = 0; i < 3; i++)
        printf("%02x", first[i] + (last[i] - first[i]) * shade / (SHADES - 1));
    printf("' stroke-width='%.3f' d='M%d %d", 0.06 + size * 0.002, column, row);
}

int main(int argc, char **argv)
{
    FILE *input = argc > 1 ? fopen(argv[1], "r") : NULL;
    int size, column, row;
    if (!input || fscanf(input, "%d %d %d", &size, &column, &row) != 3)
        return 1;
    printf("<svg xmlns='http://www.w3.org/2000/svg' width='640' height='640' viewBox='0.5 0.5 %d %d'>\n", size, size);
    printf("<pattern id='squares' x='0.5' y='0.5' width='2' height='2' patternUnits='userSpaceOnUse'>"
           "<path d='M0 0h2v2H0z' fill='#f4ecdc'/><path d='M1 0h1v1H0v1h1z' fill='#d9c7a3'/></pattern>\n"
           "<rect x='0.5' y='0.5' width='%d' height='%d' fill='url(#squares)'/>\n",
           size, size);
    printf("<circle cx='%d' cy='%d' r='0.3' fill='#ea580c'/>\n", column, row);
    puts("<g fill='none' stroke-linejoin='round' stroke-linecap='round'>");
    begin_line(0, size, column, row);
    for (int c, made = 0, shade = 0; (c = getchar()) != EOF;)
        if (c >= '0' && c < '0' + MOVES) {
            const int next = made++ * SHADES / (size * size);
            if (next != shade) {
                puts("'/>");
                begin_line(shade = next, size, column, row);
            }
            column += columns_right[c - '0'];
            row += rows_down[c - '0'];
            printf("L%d %d", column, row);
        }
    printf("'/></g>\n<circle cx='%d' cy='%d' r='0.18' fill='#1e3a8a'/>\n</svg>\n", column, row);
    return 0;
}
