/* A sample entry in plain C, for Linux and Windows. doc.html explains the method. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The three builds of this entry spend their effort differently. */
#ifndef SEARCH_BOARDS
#define SEARCH_BOARDS 3000000 /* how many boards the search may look at */
#endif
#ifndef PAIRING_CHOICES
#define PAIRING_CHOICES 64 /* how many places a tile compares before it takes the nearest */
#endif

enum {
    MOST_SIDE = 999,
    MOST_COLOURS = 99,
    SEARCH_CELLS = 100,
    SEARCH_DEPTH = 16
};

/* The rows, or the columns. */
struct axis {
    int lines, length;
    int line_step, place_step; /* between cells */
    char forward, back;
};

struct shift {
    const struct axis *axis;
    int line, distance;
};

struct solver {
    struct axis rows, columns;
    int cells;
    unsigned char *board, *target;
    int *goal; /* the cell to which the tile in each cell is going */
    unsigned random;
    FILE *output;
    size_t used;
    char buffer[1 << 16];
};

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        exit(1);
    return memory;
}

static int line_of(const struct axis *axis, int cell)
{
    return cell / axis->line_step % axis->lines;
}

static int place_of(const struct axis *axis, int cell)
{
    return cell / axis->place_step % axis->length;
}

static int cell_at(const struct axis *axis, int line, int place)
{
    return line * axis->line_step + place * axis->place_step;
}

/* The same shift, the short way round. */
static int shortest(const struct axis *axis, int distance)
{
    distance = (distance % axis->length + axis->length) % axis->length;
    return 2 * distance > axis->length ? distance - axis->length : distance;
}

static int count_wrong(const struct solver *solver)
{
    int wrong = 0;
    for (int cell = 0; cell < solver->cells; cell++)
        wrong += solver->board[cell] != solver->target[cell];
    return wrong;
}

/* Writes the moves of a shift. The caller keeps the board up to date. */
static void write_shift(struct solver *solver, struct shift shift)
{
    const int distance = shortest(shift.axis, shift.distance), number = shift.line + 1;
    for (int i = abs(distance); i > 0; i--) {
        if (solver->used + 5 > sizeof solver->buffer) {
            fwrite(solver->buffer, 1, solver->used, solver->output);
            solver->used = 0;
        }
        char *next = solver->buffer + solver->used;
        *next++ = distance > 0 ? shift.axis->forward : shift.axis->back;
        for (int power = number > 99 ? 100 : number > 9 ? 10 : 1; power; power /= 10)
            *next++ = (char)('0' + number / power % 10);
        *next++ = ' ';
        solver->used = next - solver->buffer;
    }
}

/* Carries out a shift by one cell, either way. */
static void step_board(struct solver *solver, struct shift shift)
{
    const struct axis *axis = shift.axis;
    const int step = -shift.distance * axis->place_step;
    unsigned char *tile = solver->board + cell_at(axis, shift.line, shift.distance > 0 ? axis->length - 1 : 0);
    const unsigned char fallen = *tile;
    for (int i = 1; i < axis->length; i++, tile += step)
        *tile = tile[step];
    *tile = fallen;
}

/* Looks for a solution of `left` more moves after the `depth` in `path`. Leaves the board as it was. */
static int search(struct solver *solver, struct shift *path, int depth, int left, long *budget)
{
    const int wrong = count_wrong(solver);
    const int longest = solver->rows.length > solver->rows.lines ? solver->rows.length : solver->rows.lines;
    if (--*budget < 0 || wrong > left * longest || left == 0)
        return wrong == 0;
    for (int move = 0; move < 2 * (solver->rows.lines + solver->columns.lines); move++) {
        struct shift shift = {&solver->rows, move / 2, move % 2 ? 1 : -1};
        if (shift.line >= solver->rows.lines)
            shift = (struct shift){&solver->columns, shift.line - solver->rows.lines, shift.distance};
        const struct shift *last = depth && path[depth - 1].axis == shift.axis ? &path[depth - 1] : NULL;
        if (last && (shift.line < last->line || (shift.line == last->line && shift.distance != last->distance)))
            continue;
        path[depth] = shift;
        step_board(solver, shift);
        const int found = search(solver, path, depth + 1, left - 1, budget);
        step_board(solver, (struct shift){shift.axis, shift.line, -shift.distance});
        if (found)
            return 1;
    }
    return 0;
}

static int solve_by_search(struct solver *solver)
{
    struct shift path[SEARCH_DEPTH];
    long budget = SEARCH_BOARDS;
    for (int moves = 0; solver->cells <= SEARCH_CELLS && moves <= SEARCH_DEPTH && budget > 0; moves++)
        if (search(solver, path, 0, moves, &budget)) {
            for (int i = 0; i < moves; i++)
                write_shift(solver, path[i]);
            return 1;
        }
    return 0;
}

static int cells_apart(const struct solver *solver, int a, int b)
{
    const struct axis *rows = &solver->rows;
    return abs(shortest(rows, a - b)) + abs(shortest(&solver->columns, a / rows->length - b / rows->length));
}

/* Gives every wrong tile a cell that wants its colour: the nearest of the first few that are free. */
static void choose_goals(struct solver *solver, int choices)
{
    int first[MOST_COLOURS + 1], *next = allocate(solver->cells, sizeof *next);
    memset(first, -1, sizeof first);
    for (int cell = solver->cells - 1; cell >= 0; cell--) {
        solver->goal[cell] = cell;
        if (solver->board[cell] != solver->target[cell]) {
            next[cell] = first[solver->target[cell]];
            first[solver->target[cell]] = cell;
        }
    }
    for (int cell = 0; cell < solver->cells; cell++) {
        if (solver->board[cell] == solver->target[cell])
            continue;
        int *best = &first[solver->board[cell]], *link = &next[*best];
        for (int tried = 1; tried < choices && *link >= 0; tried++, link = &next[*link])
            if (cells_apart(solver, cell, *link) < cells_apart(solver, cell, *best))
                best = link;
        solver->goal[cell] = *best;
        *best = next[*best];
    }
    free(next);
}

/* Moves the tile in each cell along its line to place `to[cell]`. The first line is the belt, and ends in disorder. */
static void belt_pass(struct solver *solver, const struct axis *axis, const int *to)
{
    const struct axis *across = axis == &solver->rows ? &solver->columns : &solver->rows;
    int stop[MOST_SIDE] = {0}, first[MOST_SIDE], next[MOST_SIDE], turned = 0;
    unsigned char belt[MOST_SIDE] = {0};
    for (int slot = 0; slot < axis->length; slot++) {
        belt[slot] = solver->board[cell_at(axis, 0, slot)];
        stop[slot] = to[cell_at(axis, 0, slot)];
    }
    for (int line = 0; line < axis->lines; line++) {
        memset(first, -1, sizeof first);
        for (int slot = 0; slot < axis->length; slot++) {
            const int wait = (stop[slot] - slot - turned + 2 * axis->length) % axis->length;
            next[slot] = first[wait];
            first[wait] = slot;
        }
        int waited = 0;
        for (int wait = 0; wait < axis->length; wait++)
            for (int slot = first[wait]; slot >= 0; slot = next[slot]) {
                const int place = stop[slot], arriving = cell_at(axis, (line + 1) % axis->lines, place);
                write_shift(solver, (struct shift){axis, 0, wait - waited});
                write_shift(solver, (struct shift){across, place, -1});
                waited = wait;
                solver->board[cell_at(axis, line, place)] = belt[slot];
                belt[slot] = solver->board[arriving];
                stop[slot] = to[arriving];
            }
        turned = (turned + waited) % axis->length;
    }
    for (int slot = 0; slot < axis->length; slot++)
        solver->board[cell_at(axis, 0, (slot + turned) % axis->length)] = belt[slot];
}

static int random_below(struct solver *solver, int bound)
{
    solver->random = solver->random * 1664525 + 1013904223;
    return (int)((unsigned long long)solver->random * bound >> 32);
}

/* Picks one of the first `left` tiles in each row of `pool`, no two of them going to the same row. */
static void match_rows(struct solver *solver, const int *pool, int left, int *picked)
{
    const int width = solver->rows.length;
    int owner[MOST_SIDE], tried[MOST_SIDE], waiting[MOST_SIDE];
    for (int row = 0; row < solver->rows.lines; row++) {
        owner[row] = -1;
        waiting[row] = row;
    }
    for (int count = solver->rows.lines; count > 0; count--) {
        /* The walks are short only if they start at random. */
        const int chosen = random_below(solver, count), start = waiting[chosen];
        waiting[chosen] = waiting[count - 1];
        for (int row = start; row >= 0; row = owner[solver->goal[pool[tried[row]]] / width])
            tried[row] = row * width + random_below(solver, left);
        for (int row = start, ousted; row >= 0; row = ousted) {
            const int goal_row = solver->goal[pool[tried[row]]] / width;
            ousted = owner[goal_row];
            owner[goal_row] = row;
            picked[row] = tried[row];
        }
    }
}

/* Sends every tile along its row, then its column, then its new row. */
static void three_passes(struct solver *solver)
{
    const int width = solver->rows.length, cells = solver->cells;
    int *pool = allocate(cells, sizeof *pool), *to = allocate(3 * (size_t)cells, sizeof *to), picked[MOST_SIDE];
    choose_goals(solver, 1);
    for (int cell = 0; cell < cells; cell++)
        pool[cell] = cell;
    for (int column = width - 1; column >= 0; column--) {
        match_rows(solver, pool, column + 1, picked);
        for (int row = 0; row < solver->rows.lines; row++) {
            const int cell = pool[picked[row]], goal = solver->goal[cell];
            pool[picked[row]] = pool[row * width + column];
            to[cell] = column;
            to[cells + row * width + column] = goal / width;
            to[2 * cells + goal / width * width + column] = goal % width;
        }
    }
    belt_pass(solver, &solver->rows, to);
    belt_pass(solver, &solver->columns, to + cells);
    belt_pass(solver, &solver->rows, to + 2 * cells);
    free(pool);
    free(to);
}

/* Shifts the line through `cells[which]`, and follows the three cells. */
static struct shift set_up(struct solver *solver, const struct axis *axis, int *cells, int which, int distance)
{
    const struct shift shift = {axis, line_of(axis, cells[which]), distance};
    for (int i = 0; i < 3; i++)
        if (line_of(axis, cells[i]) == shift.line)
            cells[i] = cell_at(axis, shift.line, (place_of(axis, cells[i]) + distance + axis->length) % axis->length);
    write_shift(solver, shift);
    return (struct shift){axis, shift.line, -distance};
}

/* Moves the tile in a to b, that in b to c and that in c to a, and no other. */
static void cycle(struct solver *solver, int a, int b, int c)
{
    const struct axis *rows = &solver->rows, *columns = &solver->columns;
    const int row = line_of(rows, a), column = line_of(columns, a);
    int cells[] = {a, b, c};
    struct shift undo[4];
    undo[3] = set_up(solver, rows, cells, 1, line_of(columns, b) == column);
    undo[2] = set_up(solver, columns, cells, 1, row - line_of(rows, cells[1]));
    undo[1] = set_up(solver, columns, cells, 2, line_of(rows, cells[2]) == row);
    undo[0] = set_up(solver, rows, cells, 2, column - line_of(columns, cells[2]));

    const int across = column - line_of(columns, cells[1]), down = row - line_of(rows, cells[2]);
    for (int sign = 1; sign >= -1; sign -= 2) {
        write_shift(solver, (struct shift){columns, column, sign * down});
        write_shift(solver, (struct shift){rows, row, sign * across});
    }
    for (int i = 0; i < 4; i++)
        write_shift(solver, undo[i]);

    const int last = solver->goal[c];
    solver->goal[c] = solver->goal[b];
    solver->goal[b] = solver->goal[a];
    solver->goal[a] = last;
}

static int goals_are_odd(const struct solver *solver)
{
    unsigned char *seen = allocate(solver->cells, 1);
    int odd = 0;
    for (int start = 0; start < solver->cells; start++)
        for (int cell = start; !seen[cell]; cell = solver->goal[cell]) {
            seen[cell] = 1;
            odd ^= cell != start;
        }
    free(seen);
    return odd;
}

/* Two tiles of one colour trade goals. Failing that, a line of even length makes a move. */
static void change_parity(struct solver *solver)
{
    int seen[MOST_COLOURS + 1];
    memset(seen, -1, sizeof seen);
    for (int cell = 0; cell < solver->cells; cell++) {
        const int twin = seen[solver->board[cell]], goal = solver->goal[cell];
        if (twin >= 0) {
            solver->goal[cell] = solver->goal[twin];
            solver->goal[twin] = goal;
            return;
        }
        seen[solver->board[cell]] = cell;
    }
    const struct shift shift = {solver->rows.length % 2 ? &solver->columns : &solver->rows, 0, 1};
    write_shift(solver, shift);
    step_board(solver, shift);
    choose_goals(solver, 1);
}

static void solve_by_cycles(struct solver *solver)
{
    const int *goal = solver->goal;
    choose_goals(solver, PAIRING_CHOICES);
    if (goals_are_odd(solver))
        change_parity(solver);
    for (int a = 0; a < solver->cells; a++)
        while (goal[a] != a) {
            const int b = goal[a];
            int c = goal[b];
            while (c < solver->cells && (c == a || c == b || goal[c] == c))
                c++;
            if (c == solver->cells)
                return;
            cycle(solver, a, b, c);
        }
}

static int read_number(FILE *input)
{
    int c, number = 0;
    do
        c = getc(input);
    while (c != EOF && c < '0');
    for (; c >= '0'; c = getc(input))
        number = 10 * number + c - '0';
    return number;
}

static void read_puzzle(struct solver *solver, FILE *input)
{
    const int width = read_number(input), height = read_number(input);
    if (width < 2 || height < 2 || read_number(input) > MOST_COLOURS)
        exit(1);
    solver->rows = (struct axis){height, width, width, 1, 'R', 'L'};
    solver->columns = (struct axis){width, height, 1, width, 'D', 'U'};
    solver->cells = width * height;
    solver->goal = allocate(solver->cells, sizeof *solver->goal);
    solver->board = allocate(solver->cells, 2);
    solver->target = solver->board + solver->cells;
    for (int i = 0; i < 2 * solver->cells; i++)
        solver->board[i] = (unsigned char)read_number(input);
}

int main(void)
{
    FILE *input = fopen("SHIFTING.INP", "rb");
    struct solver solver = {.output = fopen("SHIFTING.OUT", "wb")};
    if (!input || !solver.output)
        return 1;
    read_puzzle(&solver, input);
    if (!solve_by_search(&solver)) {
        const long long width = solver.rows.length, height = solver.rows.lines;
        if ((count_wrong(&solver) - 2 * width - height) * (width + height) > 12 * width * height)
            three_passes(&solver);
        solve_by_cycles(&solver);
    }
    fwrite(solver.buffer, 1, solver.used - (solver.used > 0), solver.output);
    fputc('\n', solver.output);
    return fclose(solver.output) != 0;
}
