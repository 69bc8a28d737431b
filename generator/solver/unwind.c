/* A large board that few moves have stirred shows which lines moved: shifting one puts much of it right. Where two
 * such lines cross, the tile at the crossing shows which of them must go first. */
#include "methods.h"

#include <stdlib.h>
#include <string.h>

enum {
    REACH = 3, /* the longest shift that is watched for */
    SHIFTS = 2 * REACH + 1,
    MOST_SUSPECTS = 300, /* on one axis; with more, the board is past unwinding */
};

/* For each axis, line and shift: how many of the line's tiles would be right. */
typedef int16_t match_counts[2][LONGEST_LINE][SHIFTS];

static void read_line(const struct grid *grid, const uint8_t *board, enum axis axis, int line, uint8_t *tiles)
{
    for (int i = 0; i < line_length(grid, axis); i++)
        tiles[i] = board[line_cell(grid, axis, line, i)];
}

/* A line that is its goal turned round is put right, however far that is. */
static void turn_whole_lines(struct grid *grid, enum axis axis)
{
    const int length = line_length(grid, axis);
    for (int line = 0; line < line_count(grid, axis); line++) {
        uint8_t tiles[LONGEST_LINE], goal[2 * LONGEST_LINE];
        read_line(grid, grid->tiles, axis, line, tiles);
        read_line(grid, grid->goal, axis, line, goal);
        memcpy(goal + length, goal, length);
        for (int i = 0; i < length; i++) {
            const int steps = i % 2 ? (i + 1) / 2 : -i / 2;
            const uint8_t *turned = goal + ring_wrap(steps, length);
            if (turned[0] == tiles[0] && !memcmp(turned, tiles, length)) {
                grid_shift(grid, axis, line, steps);
                break;
            }
        }
    }
}

static int reach_along(const struct grid *grid, enum axis axis)
{
    return line_length(grid, axis) / 2 < REACH ? line_length(grid, axis) / 2 : REACH;
}

static void count_line(const struct grid *grid, enum axis axis, int line, int16_t *matches)
{
    const int length = line_length(grid, axis), reach = reach_along(grid, axis);
    uint8_t tiles[LONGEST_LINE], goal[3 * LONGEST_LINE];
    read_line(grid, grid->tiles, axis, line, tiles);
    read_line(grid, grid->goal, axis, line, goal);
    memcpy(goal + length, goal, length);
    memcpy(goal + 2 * length, goal, length);
    for (int steps = -reach; steps <= reach; steps++) {
        int count = 0;
        for (int i = 0; i < length; i++)
            count += tiles[i] == goal[length + i + steps];
        matches[REACH + steps] = count;
    }
}

/* Adds or takes away what the tiles of one line contribute to the lines that cross it. */
static void count_crossings(const struct grid *grid, match_counts matches, enum axis axis, int line, int sign)
{
    const enum axis cross = !axis;
    const int reach = reach_along(grid, cross);
    for (int steps = -reach; steps <= reach; steps++) {
        const int beside = ring_wrap(line + steps, line_count(grid, axis));
        for (int i = 0; i < line_length(grid, axis); i++)
            if (grid->tiles[line_cell(grid, axis, line, i)] == grid->goal[line_cell(grid, axis, beside, i)])
                matches[cross][i][REACH + steps] += sign;
    }
}

/* The lines of one axis that would gain more from a shift than chance could explain. */
struct suspects {
    int count;
    struct suspect {
        int line, steps, gain;
    } items[LONGEST_LINE];
};

static void find_suspects(const struct grid *grid, match_counts matches, enum axis axis, struct suspects *suspects)
{
    suspects->count = 0;
    for (int line = 0; line < line_count(grid, axis); line++) {
        struct suspect best = {.gain = line_length(grid, axis) / 8};
        for (int steps = -reach_along(grid, axis); steps <= reach_along(grid, axis); steps++) {
            const int gain = matches[axis][line][REACH + steps] - matches[axis][line][REACH] - abs(steps);
            if (gain > best.gain)
                best = (struct suspect){line, steps, gain};
        }
        if (best.steps)
            suspects->items[suspects->count++] = best;
    }
}

/* How many crossing suspects should go first: the tile at the crossing is the one that their shift needs. */
static int count_waits(const struct grid *grid, enum axis axis, struct suspect suspect, const struct suspects *crossing)
{
    int waits = 0;
    for (const struct suspect *other = crossing->items; other < crossing->items + crossing->count; other++) {
        const int arrival = ring_wrap(suspect.line + other->steps, line_count(grid, axis));
        const int origin = ring_wrap(other->line - suspect.steps, line_length(grid, axis));
        const uint8_t needed = grid->goal[line_cell(grid, axis, arrival, other->line)];
        waits += grid->tiles[line_cell(grid, axis, suspect.line, other->line)] == needed &&
                 grid->tiles[line_cell(grid, axis, suspect.line, origin)] != needed;
    }
    return waits;
}

static bool shift_best_line(struct grid *grid, match_counts matches)
{
    struct suspects suspects[2];
    find_suspects(grid, matches, AXIS_ROW, &suspects[AXIS_ROW]);
    find_suspects(grid, matches, AXIS_COLUMN, &suspects[AXIS_COLUMN]);
    if (suspects[AXIS_ROW].count > MOST_SUSPECTS && suspects[AXIS_COLUMN].count > MOST_SUSPECTS)
        return false;
    struct suspect best = {0};
    enum axis best_axis = AXIS_ROW;
    int fewest_waits = LONGEST_LINE + 1;
    for (enum axis axis = AXIS_ROW; axis <= AXIS_COLUMN; axis++) {
        for (int i = 0; i < suspects[axis].count; i++) {
            const struct suspect suspect = suspects[axis].items[i];
            const int waits = count_waits(grid, axis, suspect, &suspects[!axis]);
            if (waits < fewest_waits || (waits == fewest_waits && suspect.gain > best.gain)) {
                best = suspect;
                best_axis = axis;
                fewest_waits = waits;
            }
        }
    }
    if (!best.steps)
        return false;
    count_crossings(grid, matches, best_axis, best.line, -1);
    grid_shift(grid, best_axis, best.line, best.steps);
    count_crossings(grid, matches, best_axis, best.line, 1);
    count_line(grid, best_axis, best.line, matches[best_axis][best.line]);
    return true;
}

void unwind_lines(struct grid *grid)
{
    turn_whole_lines(grid, AXIS_ROW);
    turn_whole_lines(grid, AXIS_COLUMN);
    match_counts matches = {0};
    for (enum axis axis = AXIS_ROW; axis <= AXIS_COLUMN; axis++)
        for (int line = 0; line < line_count(grid, axis); line++)
            count_line(grid, axis, line, matches[axis][line]);
    while (shift_best_line(grid, matches))
        continue;
}
