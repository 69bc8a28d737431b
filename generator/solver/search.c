/* Breadth-first search from the start and from the goal at once. While the two sides have not met, a solution needs
 * more moves than their depths together; where they first meet lies a shortest one. */
#include "methods.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 256 << 20,
    START_SIDE = 0,
    GOAL_SIDE = 1
};

struct node {
    uint32_t parent;
    uint8_t side, step;
    uint8_t tiles[];
};

/* Nodes are numbered from 1, and the two roots have no parent. */
struct search {
    struct grid *grid;
    const struct effort *effort;
    size_t node_size, budget;
    struct step steps[MOST_SEARCHED_STEPS];
    int step_count;
    char *nodes;
    uint32_t node_count, node_room;
    uint32_t *table, table_mask;
    bool full; /* some board could not be stored, so no further level can be searched */
    struct {
        uint32_t first, end;
    } frontier[2];
};

static struct node *node_at(const struct search *search, uint32_t number)
{
    return (struct node *)(search->nodes + number * search->node_size);
}

/* The slot that holds the board, or the empty one where it belongs. */
static uint32_t *find_slot(const struct search *search, const uint8_t *tiles)
{
    const int cells = grid_cells(search->grid);
    for (uint64_t place = board_hash(tiles, cells);; place++) {
        uint32_t *slot = &search->table[place & search->table_mask];
        if (!*slot || !memcmp(node_at(search, *slot)->tiles, tiles, cells))
            return slot;
    }
}

static void store(struct search *search, uint32_t *slot, const uint8_t *tiles, uint32_t parent, int side, int step)
{
    if (search->node_count == search->node_room) {
        search->full = true;
        return;
    }
    *slot = ++search->node_count;
    struct node *node = node_at(search, *slot);
    node->parent = parent;
    node->side = side;
    node->step = step;
    memcpy(node->tiles, tiles, grid_cells(search->grid));
}

static void take_step(const struct search *search, int number, int sign)
{
    const struct step step = search->steps[number];
    grid_shift(search->grid, step.axis, step.line, sign * step.direction);
}

static void walk_from_start(const struct search *search, uint32_t number)
{
    const struct node *node = node_at(search, number);
    if (node->parent) {
        walk_from_start(search, node->parent);
        take_step(search, node->step, 1);
    }
}

/* Makes the moves of the path on which `step` leads from one side's node to the other's. */
static void walk_through(const struct search *search, uint32_t from, int step, uint32_t to)
{
    const bool forward = node_at(search, from)->side == START_SIDE;
    walk_from_start(search, forward ? from : to);
    take_step(search, step, forward ? 1 : -1);
    for (const struct node *node = node_at(search, forward ? to : from); node->parent;
         node = node_at(search, node->parent))
        take_step(search, node->step, -1);
}

enum level_result {
    LEVEL_APART,
    LEVEL_MET,
    LEVEL_UNFINISHED
};

static enum level_result deepen(struct search *search, int side)
{
    const struct step *steps = search->steps;
    const int step_count = search->step_count;
    const uint32_t first = search->frontier[side].first, end = search->frontier[side].end;
    if (search->full || first == end || effort_expired(search->effort) ||
        (size_t)(end - first) * step_count > search->budget)
        return LEVEL_UNFINISHED;
    search->budget -= (size_t)(end - first) * step_count;
    search->frontier[side].first = search->node_count + 1;
    for (uint32_t number = first; number < end; number++) {
        if (number % 4096 == 0 && effort_expired(search->effort))
            return LEVEL_UNFINISHED;
        for (int i = 0; i < step_count; i++) {
            uint8_t tiles[MOST_SEARCHED_CELLS];
            memcpy(tiles, node_at(search, number)->tiles, grid_cells(search->grid));
            grid_rotate(search->grid, tiles, steps[i].axis, steps[i].line, steps[i].direction);
            uint32_t *slot = find_slot(search, tiles);
            if (!*slot) {
                store(search, slot, tiles, number, side, i);
            } else if (node_at(search, *slot)->side != side) {
                walk_through(search, number, i, *slot);
                return LEVEL_MET;
            }
        }
    }
    search->frontier[side].end = search->node_count + 1;
    return LEVEL_APART;
}

static void begin(struct search *search)
{
    search->step_count = grid_list_steps(search->grid, search->steps);
    search->node_size = (sizeof(struct node) + grid_cells(search->grid) + 3) / 4 * 4;
    const size_t fitting = MOST_BYTES / (search->node_size + 4 * sizeof *search->table);
    search->node_room = search->budget < fitting ? search->budget + 2 : fitting;
    search->nodes = allocate_zeroed(search->node_room + 1, search->node_size);
    for (search->table_mask = 3; search->table_mask < search->node_room * 3 / 2;)
        search->table_mask = 2 * search->table_mask + 1;
    search->table = allocate_zeroed(search->table_mask + 1, sizeof *search->table);
    for (int side = START_SIDE; side <= GOAL_SIDE; side++) {
        const uint8_t *root = side == START_SIDE ? search->grid->tiles : search->grid->goal;
        store(search, find_slot(search, root), root, 0, side, 0);
        search->frontier[side].first = search->node_count;
        search->frontier[side].end = search->node_count + 1;
    }
}

static int smaller_side(const struct search *search)
{
    return search->frontier[GOAL_SIDE].end - search->frontier[GOAL_SIDE].first <
           search->frontier[START_SIDE].end - search->frontier[START_SIDE].first;
}

size_t search_shortest(struct grid *grid, size_t known, size_t budget, const struct effort *effort)
{
    if (!grid_wrong_tiles(grid))
        return 0;
    struct search search = {.grid = grid, .effort = effort, .budget = budget};
    begin(&search);
    size_t needed = 1;
    while (needed < known && deepen(&search, smaller_side(&search)) == LEVEL_APART)
        needed++;
    free(search.nodes);
    free(search.table);
    return needed;
}
