/* Shift a row, then a column, then both back: only three tiles change places, the one where the lines cross and one
 * from each line. Any three tiles can be brought into that shape by a few shifts, which are undone afterwards. */
#include "methods.h"

#include <limits.h>
#include <stdlib.h>

enum {
    NO_CELL = -1,
    MOST_COMPARISONS = 40 << 20, /* in the search for partners */
};

struct shift {
    enum axis axis;
    int line, steps;
};

/* The tile of the first cell is to go to the second, that one's to the third and that one's to the first. */
struct cycle {
    int places[3][2]; /* each cell's place along its row and along its column */
    struct shift shifts[5];
    int shift_count;
    int cost;
};

/* Every shift is later undone, so it costs twice its length. */
static void add_shift(const struct grid *grid, struct cycle *cycle, struct shift shift)
{
    cycle->shifts[cycle->shift_count++] = shift;
    cycle->cost += 2 * ring_distance(shift.steps, line_length(grid, shift.axis));
}

/* Shifts a line through one of the three cells, and follows where that takes them. */
static void prepare(const struct grid *grid, struct cycle *cycle, enum axis axis, int through, int steps)
{
    const int line = cycle->places[through][!axis];
    for (int i = 0; i < 3; i++)
        if (cycle->places[i][!axis] == line)
            cycle->places[i][axis] = ring_wrap(cycle->places[i][axis] + steps, line_length(grid, axis));
    add_shift(grid, cycle, (struct shift){axis, line, steps});
}

/* Moves the cell before `corner` onto the corner's line along `axis`, and the one after it onto the crossing line.
 * Keeps the result in `best` if it has that shape and is cheaper. */
static void try_corner(const struct grid *grid, struct cycle cycle, int corner, enum axis axis, bool after_first,
                       struct cycle *best)
{
    const enum axis cross = !axis;
    const int after = (corner + 1) % 3, before = (corner + 2) % 3;
    const int *at = cycle.places[corner];
    for (int i = 0; i < 2; i++) {
        const int cell = i == after_first ? before : after;
        const enum axis along = cell == before ? cross : axis;
        prepare(grid, &cycle, along, cell, at[along] - cycle.places[cell][along]);
    }
    if (cycle.places[before][cross] != at[cross] || cycle.places[after][axis] != at[axis])
        return;
    add_shift(grid, &cycle, (struct shift){axis, at[cross], at[axis] - cycle.places[before][axis]});
    add_shift(grid, &cycle, (struct shift){cross, at[axis], at[cross] - cycle.places[after][cross]});
    if (cycle.cost < best->cost)
        *best = cycle;
}

static void try_corners(const struct grid *grid, const struct cycle *cycle, struct cycle *best)
{
    for (int choice = 0; choice < 12; choice++)
        try_corner(grid, *cycle, choice % 3, choice / 3 % 2, choice / 6, best);
}

/* Three cells of one line, and some other shapes, need a nudge first. */
static struct cycle plan_cycle(const struct grid *grid, const int *cells)
{
    struct cycle start = {0}, best = {.cost = INT_MAX};
    for (int i = 0; i < 3; i++) {
        start.places[i][AXIS_ROW] = cells[i] % grid->columns;
        start.places[i][AXIS_COLUMN] = cells[i] / grid->columns;
    }
    try_corners(grid, &start, &best);
    const bool needs_nudge = best.cost == INT_MAX;
    for (int choice = 0; needs_nudge && choice < 12; choice++) {
        struct cycle nudged = start;
        prepare(grid, &nudged, choice / 3 % 2, choice % 3, choice / 6 ? 1 : -1);
        try_corners(grid, &nudged, &best);
    }
    return best;
}

static void record(struct grid *grid, struct shift shift, int sign)
{
    grid_record(grid, shift.axis, shift.line, sign * shift.steps);
}

static void carry_out(struct grid *grid, const int *cells)
{
    const struct cycle cycle = plan_cycle(grid, cells);
    const int preparations = cycle.shift_count - 2;
    for (int i = 0; i < cycle.shift_count; i++)
        record(grid, cycle.shifts[i], 1);
    record(grid, cycle.shifts[preparations], -1);
    record(grid, cycle.shifts[preparations + 1], -1);
    for (int i = preparations - 1; i >= 0; i--)
        record(grid, cycle.shifts[i], -1);

    const uint8_t last = grid->tiles[cells[2]];
    grid->tiles[cells[2]] = grid->tiles[cells[1]];
    grid->tiles[cells[1]] = grid->tiles[cells[0]];
    grid->tiles[cells[0]] = last;
}

/* The wrong cells, sorted by the colour they want. Those put right since are skipped. */
struct wrong_cells {
    int *cells;
    int first[COLOUR_SLOTS + 1];
};

static bool is_wrong(const struct grid *grid, int cell)
{
    return grid->tiles[cell] != grid->goal[cell];
}

static bool list_wrong_cells(const struct grid *grid, struct wrong_cells *wrong)
{
    int counts[COLOUR_SLOTS] = {0};
    for (int cell = 0; cell < grid_cells(grid); cell++)
        if (is_wrong(grid, cell))
            counts[grid->goal[cell]]++;
    int64_t comparisons = 0;
    for (int colour = 0; colour < COLOUR_SLOTS; colour++) {
        wrong->first[colour + 1] = wrong->first[colour] + counts[colour];
        comparisons += (int64_t)counts[colour] * counts[colour];
    }
    if (comparisons > MOST_COMPARISONS)
        return false;
    wrong->cells = allocate_zeroed(wrong->first[COLOUR_SLOTS], sizeof *wrong->cells);
    for (int cell = 0; cell < grid_cells(grid); cell++)
        if (is_wrong(grid, cell))
            wrong->cells[wrong->first[grid->goal[cell] + 1] - counts[grid->goal[cell]]--] = cell;
    return true;
}

/* The nearest to `centre` of the listed cells from `first` up to `end` that is still wrong and not in `taken`. */
static int nearest_wrong(const struct grid *grid, const int *first, const int *end, const int *taken)
{
    int best = NO_CELL, best_distance = INT_MAX;
    for (const int *cell = first; cell < end; cell++) {
        if (!is_wrong(grid, *cell) || *cell == taken[0] || *cell == taken[1])
            continue;
        const int distance = grid_distance(grid, *cell, taken[0]) + grid_distance(grid, *cell, taken[1]);
        if (distance < best_distance) {
            best = *cell;
            best_distance = distance;
        }
    }
    return best;
}

static int nearest_wanting(const struct grid *grid, const struct wrong_cells *wrong, int colour, const int *taken)
{
    return nearest_wrong(grid, wrong->cells + wrong->first[colour], wrong->cells + wrong->first[colour + 1], taken);
}

static int cell_with_a_twin(const struct grid *grid)
{
    bool seen[COLOUR_SLOTS] = {0};
    for (int cell = 0; cell < grid_cells(grid); cell++) {
        if (seen[grid->tiles[cell]])
            return cell;
        seen[grid->tiles[cell]] = true;
    }
    return NO_CELL;
}

/* Chooses a cycle that puts the tile of `cell` in a place that wants it, and as much else right as it can. */
static bool choose_cycle(const struct grid *grid, const struct wrong_cells *wrong, int cell, int *cells)
{
    cells[0] = cells[1] = cell;
    cells[1] = nearest_wanting(grid, wrong, grid->tiles[cell], cells);
    if (cells[1] == NO_CELL)
        return false;
    const int displaced = grid->tiles[cells[1]];
    if (displaced != grid->goal[cell]) {
        cells[2] = nearest_wanting(grid, wrong, displaced, cells);
        return cells[2] != NO_CELL;
    }
    /* The two tiles must swap. A twin of either makes a cycle that looks like a swap. */
    for (int i = 0; i < 2; i++) {
        const int twin = grid_nearest(grid, grid->tiles, cells[1], grid->tiles[cells[1]], INT_MAX);
        if (twin != NO_CELL) {
            cells[2] = twin;
            return true;
        }
        cells[0] = cells[1];
        cells[1] = cell;
        cell = cells[0];
    }
    cells[2] = nearest_wrong(grid, wrong->cells, wrong->cells + wrong->first[COLOUR_SLOTS], cells);
    if (cells[2] == NO_CELL)
        cells[2] = cell_with_a_twin(grid);
    return cells[2] != NO_CELL;
}

enum sweep_result {
    SWEEP_NOTHING_WRONG,
    SWEEP_DONE,
    SWEEP_STUCK, /* a lone swap remains, among tiles that all differ */
    SWEEP_GAVE_UP,
};

static enum sweep_result sweep(struct grid *grid, size_t most_moves)
{
    struct wrong_cells wrong = {0};
    if (!list_wrong_cells(grid, &wrong))
        return SWEEP_GAVE_UP;
    const size_t count = wrong.first[COLOUR_SLOTS];
    enum sweep_result result = count ? SWEEP_DONE : SWEEP_NOTHING_WRONG;
    for (size_t i = 0; i < count && result == SWEEP_DONE; i++) {
        int cells[3];
        if (grid->move_count + (i ? 0 : count) > most_moves)
            result = SWEEP_GAVE_UP;
        else if (!is_wrong(grid, wrong.cells[i]))
            continue;
        else if (choose_cycle(grid, &wrong, wrong.cells[i], cells))
            carry_out(grid, cells);
        else
            result = i ? SWEEP_DONE : SWEEP_STUCK;
    }
    free(wrong.cells);
    return result;
}

bool cycles_finish(struct grid *grid, size_t most_moves)
{
    /* Shifting a line of even length is the only way to change the parity. */
    bool can_change_parity = grid_cells(grid) % 2 == 0;
    for (;;) {
        const enum sweep_result result = sweep(grid, most_moves);
        if (result == SWEEP_STUCK && can_change_parity) {
            const bool row = grid->columns % 2 == 0 && (grid->rows % 2 || grid->columns <= grid->rows);
            grid_shift(grid, row ? AXIS_ROW : AXIS_COLUMN, 0, 1);
            can_change_parity = false;
        } else if (result != SWEEP_DONE) {
            return result == SWEEP_NOTHING_WRONG;
        }
    }
}
