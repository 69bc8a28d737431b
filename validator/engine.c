#include "validator/engine.h"

#include "validator/rings.h"

#include <string.h>

/* The lazy engine works on credit, counted in copies of a tile. Each run earns what it would have cost the dense
 * engine. When the credit is spent the dense engine takes over, for long enough that the failed try was a small part
 * of the cost; then the lazy one may try again. So no order of moves costs much more than the dense engine alone. */
enum {
    DIRECT_MOST_SIDE = 24,
    CREDIT_ROWS = 32, /* the lazy engine may begin by taking up this many whole rows */
    LEAST_INCOME = 12,
    COLUMNS_PER_INCOME = 40,
    DENSE_RUNS_PER_CREDIT = 1,
};

struct engine {
    enum engine_kind kind; /* as asked for */
    enum engine_kind current;
    int64_t credit;    /* left to the lazy engine */
    int64_t dense_due; /* runs left to the dense one */
    uint8_t *board;    /* the direct engine's; for the others, only what engine_board returns */
    struct rings rings;
};

static int64_t full_credit(const struct rings *rings)
{
    return CREDIT_ROWS * MAX(rings->columns, rings->rows);
}

static void rings_init(struct rings *rings, const uint8_t *board)
{
    /* An odd number of cache lines, so that a column's tiles spread over all the sets of the cache. */
    rings->stride = ((rings->columns + WIDEST_VECTOR - 1) / WIDEST_VECTOR | 1) * WIDEST_VECTOR;
    rings->tiles = g_aligned_alloc0(rings->rows, rings->stride, WIDEST_VECTOR);
    rings->held = g_malloc(rings->rows * rings->stride);
    rings->lean = g_aligned_alloc0(MOST_LINES, 1, WIDEST_VECTOR);
    for (int row = 0; row < rings->rows; row++)
        memcpy(rings->tiles + row * rings->stride, board + row * rings->columns, rings->columns);
    lazy_prepare(rings);
}

struct engine *engine_new(const uint8_t *board, int columns, int rows, enum engine_kind kind,
                          const struct kernels *kernels)
{
    struct engine *engine = g_new0(struct engine, 1);
    engine->kind = engine->current = kind;
    if (kind == ENGINE_AUTOMATIC)
        engine->current = MAX(columns, rows) <= DIRECT_MOST_SIDE ? ENGINE_DIRECT : ENGINE_LAZY;
    engine->rings.columns = columns;
    engine->rings.rows = rows;
    engine->rings.kernels = kernels;
    engine->credit = full_credit(&engine->rings);
    engine->board = g_malloc((size_t)columns * rows);
    if (engine->current == ENGINE_DIRECT)
        memcpy(engine->board, board, (size_t)columns * rows);
    else
        rings_init(&engine->rings, board);
    return engine;
}

void engine_free(struct engine *engine)
{
    g_aligned_free(engine->rings.tiles);
    g_aligned_free(engine->rings.lean);
    g_free(engine->rings.held);
    g_free(engine->board);
    g_free(engine);
}

static size_t run_lazily(struct engine *engine, const struct run *runs, size_t count)
{
    struct rings *rings = &engine->rings;
    const int income = engine->kind == ENGINE_LAZY ? MOST_LINES : LEAST_INCOME + rings->columns / COLUMNS_PER_INCOME;
    const size_t done = lazy_run(rings, runs, count, income, &engine->credit);
    engine->credit = MIN(engine->credit, full_credit(rings));
    if (engine->credit < 0) {
        lazy_release(rings);
        dense_prepare(rings);
        engine->current = ENGINE_DENSE;
        engine->dense_due = full_credit(rings) * DENSE_RUNS_PER_CREDIT;
    }
    return done;
}

static void run_densely(struct engine *engine, const struct run *runs, size_t count)
{
    dense_run(&engine->rings, runs, count);
    engine->dense_due -= count;
    if (engine->dense_due <= 0 && engine->kind == ENGINE_AUTOMATIC) {
        engine->current = ENGINE_LAZY;
        engine->credit = full_credit(&engine->rings);
    }
}

void engine_apply(struct engine *engine, const packed_move *moves, size_t count)
{
    g_assert(count <= ENGINE_MOST_MOVES);
    if (engine->current == ENGINE_DIRECT || count == 0) {
        for (size_t i = 0; i < count; i++)
            move_apply(moves[i], engine->board, engine->rings.columns, engine->rings.rows);
        return;
    }
    struct run runs[ENGINE_MOST_MOVES];
    const size_t total = engine->rings.kernels->find_runs(moves, count, runs);
    const size_t done = engine->current == ENGINE_LAZY ? run_lazily(engine, runs, total) : 0;
    if (done < total)
        run_densely(engine, runs + done, total - done);
}

enum engine_kind engine_current(const struct engine *engine)
{
    return engine->current;
}

uint8_t engine_tile(const struct engine *engine, int row, int column)
{
    if (engine->current == ENGINE_DIRECT)
        return engine->board[row * engine->rings.columns + column];
    return lazy_tile(&engine->rings, row, column);
}

const uint8_t *engine_board(struct engine *engine)
{
    struct rings *rings = &engine->rings;
    if (engine->current == ENGINE_DIRECT)
        return engine->board;
    lazy_release(rings);
    dense_straighten(rings);
    for (int row = 0; row < rings->rows; row++)
        memcpy(engine->board + row * rings->columns, rings->tiles + row * rings->stride, rings->columns);
    return engine->board;
}
