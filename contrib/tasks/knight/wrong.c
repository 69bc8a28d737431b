/* A wrong solution: it takes the first move that leads to a free square, and soon finds itself in a dead end. */
#include "moves.h"

#include <stdio.h>

int main(void)
{
    char visited[MOST_SIZE + 1][MOST_SIZE + 1] = {0};
    int size, column, row;
    if (!freopen("KNIGHT.INP", "r", stdin) || !freopen("KNIGHT.OUT", "w", stdout) ||
        scanf("%d %d %d", &size, &column, &row) != 3)
        return 1;
    for (int move = 0; move < MOVES; move++) {
        const int x = column + columns_right[move], y = row + rows_down[move];
        visited[row][column] = 1;
        if (x >= 1 && x <= size && y >= 1 && y <= size && !visited[y][x]) {
            putchar('0' + move);
            column = x;
            row = y;
            move = -1;
        }
    }
    return 0;
}
