/* Places up to `ships` ships at random: as many as it finds room for. */
#include "generating.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    SIDE = 10,
    ATTEMPTS = 5000
};

static bool place_ship(bool field[SIDE + 2][SIDE + 2])
{
    const long size = random_between(1, 4), height = random_between(0, 1) ? size : 1, width = size / height;
    const long top = random_between(1, SIDE + 1 - height), left = random_between(1, SIDE + 1 - width);
    for (long row = top - 1; row <= top + height; row++)
        for (long column = left - 1; column <= left + width; column++)
            if (field[row][column])
                return false;
    for (long i = 0; i < size; i++)
        field[top + i / width][left + i % width] = true;
    return true;
}

int main(int argc, char **argv)
{
    generator_start(argc, argv, "ships");
    bool field[SIDE + 2][SIDE + 2] = {0};
    long ships = option("ships", 0, 25, 10);
    for (int attempt = 0; ships > 0 && attempt < ATTEMPTS; attempt++)
        ships -= place_ship(field);
    for (int row = 1; row <= SIDE; row++)
        for (int column = 1; column <= SIDE; column++)
            printf("%d%c", field[row][column], column < SIDE ? ' ' : '\n');
    return 0;
}
