#include "grid.h"

#include <stdlib.h>
#include <string.h>

void *allocate_zeroed(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        abort();
    return memory;
}

static void *duplicate(const void *data, size_t size)
{
    void *copy = allocate_zeroed(size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

struct grid grid_make(int columns, int rows, const uint8_t *tiles, const uint8_t *goal)
{
    return (struct grid){.columns = columns,
                         .rows = rows,
                         .tiles = duplicate(tiles, columns * rows),
                         .goal = duplicate(goal, columns * rows)};
}

struct grid grid_copy(const struct grid *grid)
{
    struct grid copy = grid_make(grid->columns, grid->rows, grid->tiles, grid->goal);
    copy.transposed = grid->transposed;
    copy.moves = duplicate(grid->moves, grid->move_count * sizeof *grid->moves);
    copy.move_count = copy.move_room = grid->move_count;
    return copy;
}

void grid_clear(struct grid *grid)
{
    free(grid->tiles);
    free(grid->goal);
    free(grid->moves);
    *grid = (struct grid){0};
}

static void board_transpose(uint8_t *board, int columns, int rows)
{
    uint8_t *old = duplicate(board, columns * rows);
    for (int x = 0; x < columns; x++)
        for (int y = 0; y < rows; y++)
            board[x * rows + y] = old[y * columns + x];
    free(old);
}

void grid_transpose(struct grid *grid)
{
    const int columns = grid->columns;
    board_transpose(grid->tiles, columns, grid->rows);
    board_transpose(grid->goal, columns, grid->rows);
    grid->columns = grid->rows;
    grid->rows = columns;
    grid->transposed = !grid->transposed;
}

static void append_move(struct grid *grid, uint16_t move)
{
    if (grid->move_count == grid->move_room) {
        grid->move_room = 2 * grid->move_room + 64;
        uint16_t *larger = realloc(grid->moves, grid->move_room * sizeof *grid->moves);
        if (!larger)
            abort();
        grid->moves = larger;
    }
    grid->moves[grid->move_count++] = move;
}

void grid_record(struct grid *grid, enum axis axis, int line, int steps)
{
    const int length = line_length(grid, axis);
    const bool is_column = (axis == AXIS_COLUMN) != grid->transposed;
    const bool forward = 2 * ring_wrap(steps, length) <= length;
    const uint16_t move = (2 * is_column + forward) << GRID_LINE_BITS | line;
    const uint16_t inverse = length == 2 ? move : move ^ 1 << GRID_LINE_BITS;
    for (int left = ring_distance(steps, length); left > 0; left--) {
        if (grid->move_count && grid->moves[grid->move_count - 1] == inverse)
            grid->move_count--;
        else
            append_move(grid, move);
    }
}

void grid_rotate(const struct grid *grid, uint8_t *board, enum axis axis, int line, int steps)
{
    const int length = line_length(grid, axis), stride = axis == AXIS_ROW ? 1 : grid->columns;
    uint8_t *first = board + line_cell(grid, axis, line, 0), old[LONGEST_LINE];
    for (int i = 0; i < length; i++)
        old[i] = first[i * stride];
    for (int i = 0; i < length; i++)
        first[ring_wrap(i + steps, length) * stride] = old[i];
}

void grid_shift(struct grid *grid, enum axis axis, int line, int steps)
{
    grid_rotate(grid, grid->tiles, axis, line, steps);
    grid_record(grid, axis, line, steps);
}

int grid_nearest(const struct grid *grid, const uint8_t *board, int centre, int colour, int radius)
{
    const int x = centre % grid->columns, y = centre / grid->columns;
    const int most_across = grid->columns / 2, most_down = grid->rows / 2;
    for (int distance = 1; distance <= radius && distance <= most_across + most_down; distance++) {
        for (int down = distance > most_across ? distance - most_across : 0; down <= distance && down <= most_down;
             down++) {
            const int across = distance - down;
            for (int corner = 0; corner < 4; corner++) {
                const int cell = ring_wrap(corner & 1 ? y - down : y + down, grid->rows) * grid->columns +
                                 ring_wrap(corner & 2 ? x - across : x + across, grid->columns);
                if (board[cell] == colour)
                    return cell;
            }
        }
    }
    return -1;
}

size_t grid_wrong_tiles(const struct grid *grid)
{
    size_t wrong = 0;
    for (int cell = 0; cell < grid_cells(grid); cell++)
        wrong += grid->tiles[cell] != grid->goal[cell];
    return wrong;
}

uint64_t board_hash(const uint8_t *board, int cells)
{
    uint64_t hash = 0;
    for (int cell = 0; cell < cells; cell++)
        hash = hash * 131 + board[cell];
    hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

int grid_list_steps(const struct grid *grid, struct step *steps)
{
    int count = 0;
    for (enum axis axis = AXIS_ROW; axis <= AXIS_COLUMN; axis++) {
        for (int line = 0; line < line_count(grid, axis); line++) {
            steps[count++] = (struct step){axis, line, 1};
            if (line_length(grid, axis) > 2)
                steps[count++] = (struct step){axis, line, -1};
        }
    }
    return count;
}
