/* A sample entry that is too slow: it tries every sequence of moves, the shortest first. */
#include <stdio.h>
#include <string.h>

struct puzzle {
    int columns, rows;
    unsigned char board[999 * 999], target[999 * 999];
};

/* Moves are numbered: L and R of each row, then U and D of each column. Move number ^ 1 undoes it. */
static void play(struct puzzle *puzzle, int move)
{
    const int is_row = move < 2 * puzzle->rows, length = is_row ? puzzle->columns : puzzle->rows;
    int step = is_row ? 1 : puzzle->columns;
    unsigned char *tile = puzzle->board + (is_row ? move / 2 * puzzle->columns : move / 2 - puzzle->rows);
    if (move % 2) {
        tile += (length - 1) * step;
        step = -step;
    }
    const unsigned char fallen = *tile;
    for (int i = 1; i < length; i++, tile += step)
        *tile = tile[step];
    *tile = fallen;
}

/* Puts a solution of `left` moves in `path`, if there is one. */
static int search(struct puzzle *puzzle, int *path, int left)
{
    if (left == 0)
        return memcmp(puzzle->board, puzzle->target, (size_t)puzzle->columns * puzzle->rows) == 0;
    for (*path = 0; *path < 2 * (puzzle->rows + puzzle->columns); ++*path) {
        play(puzzle, *path);
        if (search(puzzle, path + 1, left - 1))
            return 1;
        play(puzzle, *path ^ 1);
    }
    return 0;
}

int main(void)
{
    static struct puzzle puzzle;
    int path[64], moves = 0;
    if (!freopen("SHIFTING.INP", "r", stdin) || !freopen("SHIFTING.OUT", "w", stdout) ||
        scanf("%d %d %*d", &puzzle.columns, &puzzle.rows) != 2)
        return 1;
    const int cells = puzzle.columns * puzzle.rows;
    for (int i = 0; i < 2 * cells; i++) {
        unsigned char *tile = i < cells ? &puzzle.board[i] : &puzzle.target[i - cells];
        if (scanf("%hhu", tile) != 1)
            return 1;
    }
    while (!search(&puzzle, path, moves))
        moves++;
    for (int i = 0; i < moves; i++) {
        const int is_row = path[i] < 2 * puzzle.rows, line = path[i] / 2 - (is_row ? 0 : puzzle.rows);
        printf("%s%c%d", i ? " " : "", (is_row ? "LR" : "UD")[path[i] % 2], line + 1);
    }
    return 0;
}
