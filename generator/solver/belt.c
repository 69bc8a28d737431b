/* Row 0 is a conveyor belt, and each column a queue. Shifting a column up takes the belt's tile into the column's
 * finished part and lifts its next unsorted tile onto the belt. So a tile costs one move, and each step of the belt
 * serves all the columns at once.
 *
 * A column that has taken k tiles is at level k, and needs the tile of its goal in row k + 1. If the quick columns
 * took what they liked, the slow ones would starve. So each tile that reaches the belt is promised to the lowest
 * level that still lacks its colour. */
#include "methods.h"

#include <stdlib.h>
#include <string.h>

typedef uint8_t lanes __attribute__((vector_size(16)));

enum {
    PADDED_LINE = 1024,
    NEEDS_NOTHING = 0xff,
    LENDING_PATIENCE = 8, /* idle steps of the belt before a column may take a tile promised to another level */
};

/* What one level is owed of one colour. */
struct account {
    int16_t lacking;
    int16_t promised;      /* negative after lending */
    int16_t first_sleeper; /* one more than a column that waits for a promise, or 0 */
};

struct belt {
    struct grid *grid;
    uint8_t tiles[PADDED_LINE];
    uint8_t needs[PADDED_LINE];
    uint8_t awake_needs[PADDED_LINE]; /* the same, but sleepers need nothing, which keeps the search quick */
    int16_t next_sleeper[LONGEST_LINE];
    int levels[LONGEST_LINE];
    int unrecorded_steps; /* an idle turn of the belt is no move at all */
    int takes_left;
    struct account (*accounts)[COLOUR_SLOTS]; /* by level */
    int lowest_lacking[COLOUR_SLOTS];
};

static void wake_sleepers(struct belt *belt, struct account *account)
{
    for (int x = account->first_sleeper - 1; x >= 0; x = belt->next_sleeper[x] - 1)
        belt->awake_needs[x] = belt->needs[x];
    account->first_sleeper = 0;
}

static void promise(struct belt *belt, int colour)
{
    int level = belt->lowest_lacking[colour];
    while (!belt->accounts[level][colour].lacking)
        level++;
    belt->lowest_lacking[colour] = level;
    struct account *account = &belt->accounts[level][colour];
    account->lacking--;
    account->promised++;
    wake_sleepers(belt, account);
}

static struct account *account_of(const struct belt *belt, int x)
{
    return &belt->accounts[belt->levels[x]][belt->needs[x]];
}

static void load(struct belt *belt, struct grid *grid)
{
    belt->grid = grid;
    belt->takes_left = grid_cells(grid) - grid->columns;
    belt->accounts = allocate_zeroed(grid->rows, sizeof *belt->accounts);
    for (int level = 0; level < grid->rows; level++) {
        const uint8_t *row = grid->goal + ring_wrap(level + 1, grid->rows) * grid->columns;
        for (int x = 0; x < grid->columns; x++)
            belt->accounts[level][row[x]].lacking++;
    }
    memset(belt->needs, NEEDS_NOTHING, sizeof belt->needs);
    memcpy(belt->needs, grid->goal + grid->columns, grid->columns);
    memcpy(belt->awake_needs, belt->needs, sizeof belt->needs);
    memcpy(belt->tiles, grid->tiles, grid->columns);
    for (int x = 0; x < grid->columns; x++)
        promise(belt, belt->tiles[x]);
}

/* The tile taken is stored where it will lie once the column has gone all the way round. */
static void take(struct belt *belt, int x)
{
    struct grid *grid = belt->grid;
    if (belt->unrecorded_steps)
        grid_record(grid, AXIS_ROW, 0, belt->unrecorded_steps);
    belt->unrecorded_steps = 0;
    grid_record(grid, AXIS_COLUMN, x, -1);

    if (belt->awake_needs[x] == NEEDS_NOTHING)
        wake_sleepers(belt, account_of(belt, x));
    account_of(belt, x)->promised--;
    const int level = ++belt->levels[x], cell = level * grid->columns + x;
    const uint8_t lifted = grid->tiles[cell];
    grid->tiles[cell] = belt->tiles[x];
    belt->tiles[x] = lifted;
    promise(belt, lifted);
    belt->needs[x] = level + 1 < grid->rows ? grid->goal[cell + grid->columns] : NEEDS_NOTHING;
    belt->awake_needs[x] = belt->needs[x];
    belt->takes_left--;
}

static void serve_column(struct belt *belt, int x, bool lend)
{
    while (belt->tiles[x] == belt->needs[x]) {
        struct account *account = account_of(belt, x);
        if (!lend && account->promised <= 0) {
            belt->awake_needs[x] = NEEDS_NOTHING;
            belt->next_sleeper[x] = account->first_sleeper;
            account->first_sleeper = x + 1;
            return;
        }
        take(belt, x);
    }
}

/* Compares sixteen columns at a time, since few of them face the colour they need. */
static void serve_columns(struct belt *belt, bool lend)
{
    const int columns = belt->grid->columns;
    for (int first = 0; first < columns; first += sizeof(lanes)) {
        lanes tiles, needs;
        uint64_t halves[2];
        memcpy(&tiles, belt->tiles + first, sizeof tiles);
        memcpy(&needs, (lend ? belt->needs : belt->awake_needs) + first, sizeof needs);
        const lanes matches = (lanes)(tiles == needs) & 1;
        memcpy(halves, &matches, sizeof halves);
        if (!(halves[0] | halves[1]))
            continue;
        for (int half = 0; half < 2; half++)
            for (uint64_t bits = halves[half]; bits; bits &= bits - 1)
                serve_column(belt, first + 8 * half + __builtin_ctzll(bits) / 8, lend);
    }
}

static void advance(struct belt *belt)
{
    const int columns = belt->grid->columns;
    const uint8_t fallen = belt->tiles[columns - 1];
    memmove(belt->tiles + 1, belt->tiles, columns - 1);
    belt->tiles[0] = fallen;
    belt->unrecorded_steps = ring_wrap(belt->unrecorded_steps + 1, columns);
}

static int slowest_column(const struct belt *belt)
{
    int slowest = 0;
    for (int x = 1; x < belt->grid->columns; x++)
        if (belt->levels[x] < belt->levels[slowest])
            slowest = x;
    return slowest;
}

bool belt_pass(struct grid *grid, bool lend, const struct effort *effort)
{
    struct belt belt = {0};
    load(&belt, grid);
    const int patience = lend ? LENDING_PATIENCE : grid->columns;
    /* Without lending, a turn a level is enough. Each wrong take costs an idle turn, and later a cycle. */
    int wrong_takes_left = 64 + grid->columns;
    int steps_left = (2 * grid->rows + wrong_takes_left) * grid->columns;
    for (int idle = 0; belt.takes_left && wrong_takes_left && steps_left--; advance(&belt)) {
        if (steps_left % 4096 == 0 && effort_expired(effort))
            break;
        const int before = belt.takes_left;
        serve_columns(&belt, idle >= patience);
        if (belt.takes_left == before && idle >= patience + grid->columns) {
            take(&belt, slowest_column(&belt));
            wrong_takes_left--;
        }
        idle = belt.takes_left == before ? idle + 1 : 0;
    }
    const bool finished = !belt.takes_left;
    memcpy(grid->tiles, belt.tiles, grid->columns);
    /* The belt has advanced since the last move that was written down. */
    grid_rotate(grid, grid->tiles, AXIS_ROW, 0, -belt.unrecorded_steps);
    free(belt.accounts);
    return finished;
}
