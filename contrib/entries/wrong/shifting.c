/* A sample entry that is wrong: it never moves a column, and it has left and right the wrong way round. */
#include <stdio.h>

int main(void)
{
    static int start[999][999];
    int columns, rows, colours, wanted;
    if (!freopen("SHIFTING.INP", "r", stdin) || !freopen("SHIFTING.OUT", "w", stdout) ||
        scanf("%d %d %d", &columns, &rows, &colours) != 3)
        return 1;
    for (int cell = 0; cell < columns * rows; cell++)
        if (scanf("%d", &start[cell / columns][cell % columns]) != 1)
            return 1;
    for (int cell = 0; cell < columns * rows && scanf("%d", &wanted) == 1; cell++)
        if (cell % columns == 0)
            for (int column = 0; column < columns && start[cell / columns][column] != wanted; column++)
                printf("R%d ", cell / columns + 1);
    return 0;
}
