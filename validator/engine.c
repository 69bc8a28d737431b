#include "validator/engine.h"

#include "validator/direct.h"
#include "validator/rings.h"

#include <string.h>

/* The lazy engine works on credit, counted in copies of a tile. Each run earns what it would have cost otherwise. When
 * the credit is spent another engine takes over, for long enough that the failed try was a small part of the cost; then
 * the lazy one may try again. So no order of moves costs much more than the other engine alone. */
enum {
    DIRECT_MOST_ROWS = 100,
    CREDIT_LINES = 8,        /* the lazy engine may copy this many whole lines before it has earned anything */
    SHORTEST_WAIT = 1 << 16, /* in runs; it doubles with each try that fails at once */
    LONGEST_WAIT = 1 << 20,
};

struct engine {
    enum engine_kind kind; /* as asked for */
    enum engine_kind current;
    int64_t credit;
    int64_t wait, waited; /* before the lazy engine's next try */
    uint8_t *board;       /* what engine_board returns */
    struct rings rings;
    struct direct direct;
};

/* Whether moving the columns tile by tile is quicker than the dense engine's book-keeping. */
static bool has_few_rows(const struct rings *rings)
{
    return rings->rows <= DIRECT_MOST_ROWS;
}

static int64_t full_credit(const struct rings *rings)
{
    return MIN(CREDIT_LINES * MAX(rings->columns, rings->rows), rings->columns * rings->rows);
}

static int64_t income(const struct rings *rings)
{
    return has_few_rows(rings) ? MAX(rings->rows / 8 - 2, 0) : 12 + rings->columns / 40;
}

/* The offsets must all be 0. */
static void load_tiles(struct rings *rings, const uint8_t *board)
{
    for (int row = 0; row < rings->rows; row++)
        memcpy(rings->tiles + row * rings->stride, board + row * rings->columns, rings->columns);
}

static void rings_init(struct rings *rings, int columns, int rows, const struct kernels *kernels)
{
    rings->columns = columns;
    rings->rows = rows;
    rings->kernels = kernels;
    /* An odd number of cache lines, so that a column's tiles spread over all the sets of the cache. */
    rings->stride = ((columns + WIDEST_VECTOR - 1) / WIDEST_VECTOR | 1) * WIDEST_VECTOR;
    rings->tiles = g_aligned_alloc0(rows, rings->stride, WIDEST_VECTOR);
    rings->held = g_malloc(rows * rings->stride);
    rings->lean = g_aligned_alloc(MOST_LINES, 1, WIDEST_VECTOR);
    lazy_prepare(rings);
    dense_prepare(rings);
}

struct engine *engine_new(const uint8_t *board, int columns, int rows, enum engine_kind kind,
                          const struct kernels *kernels)
{
    struct engine *engine = g_new0(struct engine, 1);
    rings_init(&engine->rings, columns, rows, kernels);
    load_tiles(&engine->rings, board);
    engine->kind = kind;
    engine->current = kind == ENGINE_AUTOMATIC ? ENGINE_LAZY : kind;
    engine->credit = full_credit(&engine->rings);
    engine->board = g_malloc((size_t)columns * rows);
    if (kind == ENGINE_DIRECT)
        direct_load(&engine->direct, board, columns, rows);
    return engine;
}

void engine_free(struct engine *engine)
{
    g_aligned_free(engine->rings.tiles);
    g_aligned_free(engine->rings.lean);
    g_free(engine->rings.held);
    g_free(engine->direct.room);
    g_free(engine->board);
    g_free(engine);
}

static void leave_lazy(struct engine *engine)
{
    struct rings *rings = &engine->rings;
    lazy_release(rings);
    dense_prepare(rings);
    if (has_few_rows(rings))
        direct_load(&engine->direct, engine_board(engine), rings->columns, rings->rows);
    engine->current = has_few_rows(rings) ? ENGINE_DIRECT : ENGINE_DENSE;
    engine->wait = CLAMP(2 * engine->wait, SHORTEST_WAIT, LONGEST_WAIT);
    engine->waited = 0;
}

/* Returns how many of the moves it carried out before it gave up. */
static size_t apply_lazily(struct engine *engine, const packed_move *moves, size_t count, struct move_run *runs)
{
    struct rings *rings = &engine->rings;
    const int64_t earned = engine->kind == ENGINE_LAZY ? MOST_LINES : income(rings);
    const size_t done = lazy_run(rings, runs, rings->kernels->find_runs(moves, count, runs), earned, &engine->credit);
    if (engine->credit >= 0) {
        engine->credit = MIN(engine->credit, full_credit(rings));
        engine->wait /= 2;
        return count;
    }
    leave_lazy(engine);
    size_t applied = 0;
    for (size_t i = 0; i < done; i++)
        applied += runs[i].length;
    return applied;
}

static void return_to_lazy(struct engine *engine)
{
    if (engine->current == ENGINE_DIRECT)
        load_tiles(&engine->rings, engine_board(engine));
    engine->current = ENGINE_LAZY;
    engine->credit = full_credit(&engine->rings);
}

void engine_apply(struct engine *engine, const packed_move *moves, size_t count)
{
    g_assert(count <= ENGINE_MOST_MOVES);
    struct rings *rings = &engine->rings;
    struct move_run runs[ENGINE_MOST_MOVES];
    if (engine->kind == ENGINE_AUTOMATIC && engine->current != ENGINE_LAZY && engine->waited >= engine->wait)
        return_to_lazy(engine);
    const size_t done = engine->current == ENGINE_LAZY ? apply_lazily(engine, moves, count, runs) : 0;
    if (engine->current == ENGINE_DIRECT) {
        direct_run(&engine->direct, moves + done, count - done);
        engine->waited += count - done;
    } else if (engine->current == ENGINE_DENSE) {
        const size_t run_count = rings->kernels->find_runs(moves + done, count - done, runs);
        dense_run(rings, runs, run_count);
        engine->waited += run_count;
    }
}

enum engine_kind engine_current(const struct engine *engine)
{
    return engine->current;
}

uint8_t engine_tile(const struct engine *engine, int row, int column)
{
    if (engine->current == ENGINE_DIRECT)
        return engine->direct.row[row][column];
    return lazy_tile(&engine->rings, row, column);
}

const uint8_t *engine_board(struct engine *engine)
{
    struct rings *rings = &engine->rings;
    const bool direct = engine->current == ENGINE_DIRECT;
    if (!direct) {
        lazy_release(rings);
        dense_straighten(rings);
    }
    for (int row = 0; row < rings->rows; row++)
        memcpy(engine->board + row * rings->columns,
               direct ? engine->direct.row[row] : rings->tiles + row * rings->stride, rings->columns);
    return engine->board;
}
