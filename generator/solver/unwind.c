/* A large board that few moves have stirred shows which lines moved: shifting one back puts much of it right. The
 * line that gains most is usually one that moved last. */
#include "methods.h"

#include <stdlib.h>
#include <string.h>

enum {
    REACH = 3, /* the longest shift that is watched for */
    SHIFTS = 2 * REACH + 1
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

/* Gains that chance could explain are left alone. */
static bool shift_best_line(struct grid *grid, match_counts matches)
{
    enum axis best_axis = AXIS_ROW;
    int best_line = 0, best_steps = 0, best_gain = 0;
    for (enum axis axis = AXIS_ROW; axis <= AXIS_COLUMN; axis++) {
        for (int line = 0; line < line_count(grid, axis); line++) {
            for (int steps = -reach_along(grid, axis); steps <= reach_along(grid, axis); steps++) {
                const int gain = matches[axis][line][REACH + steps] - matches[axis][line][REACH] - abs(steps);
                if (gain > best_gain && gain > line_length(grid, axis) / 8) {
                    best_axis = axis;
                    best_line = line;
                    best_steps = steps;
                    best_gain = gain;
                }
            }
        }
    }
    if (!best_gain)
        return false;
    count_crossings(grid, matches, best_axis, best_line, -1);
    grid_shift(grid, best_axis, best_line, best_steps);
    count_crossings(grid, matches, best_axis, best_line, 1);
    count_line(grid, best_axis, best_line, matches[best_axis][best_line]);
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
