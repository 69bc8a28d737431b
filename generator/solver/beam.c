/* Beam search: of all the boards one move further on, keep the few whose tiles lie nearest to cells that want them.
 * It often stops short of the goal, so the best board of each depth is also finished by cycles. */
#include "methods.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 1000,
    PATIENCE = 16, /* depths without a new lowest score */
};

struct link {
    int32_t parent;
    uint8_t step;
};

struct beam {
    const struct grid *grid;
    int width, cells;
    struct step steps[MOST_SEARCHED_STEPS];
    int step_count;
    uint8_t cost[MOST_SEARCHED_CELLS][COLOUR_SLOTS]; /* of a colour lying in a cell */
    uint8_t *boards, *next_boards;
    int board_count;
    int *scores;    /* by board and step */
    int *order;     /* of the scores, lowest first */
    uint64_t *seen; /* hashes; a newer one may push an older one out */
    size_t seen_mask;
    struct link *links[MOST_DEPTH]; /* by depth and board */
};

static void weigh_cells(struct beam *beam)
{
    const struct grid *grid = beam->grid;
    memset(beam->cost, UINT8_MAX, sizeof beam->cost);
    for (int cell = 0; cell < beam->cells; cell++) {
        for (int home = 0; home < beam->cells; home++) {
            const int distance = grid_distance(grid, cell, home), cost = distance * (distance + 3) / 2;
            if (cost < beam->cost[cell][grid->goal[home]])
                beam->cost[cell][grid->goal[home]] = cost;
        }
    }
}

static int score_board(const struct beam *beam, const uint8_t *tiles)
{
    int score = 0;
    for (int cell = 0; cell < beam->cells; cell++)
        score += beam->cost[cell][tiles[cell]];
    return score;
}

static int score_change(const struct beam *beam, const uint8_t *tiles, struct step step)
{
    const int length = line_length(beam->grid, step.axis);
    int change = 0;
    for (int i = 0; i < length; i++) {
        const int from = line_cell(beam->grid, step.axis, step.line, i);
        const int to = line_cell(beam->grid, step.axis, step.line, ring_wrap(i + step.direction, length));
        change += beam->cost[to][tiles[from]] - beam->cost[from][tiles[from]];
    }
    return change;
}

/* Scores every move from every board, and sorts them by counting. */
static int rank_candidates(struct beam *beam)
{
    const int count = beam->board_count * beam->step_count;
    int highest = 0;
    for (int board = 0; board < beam->board_count; board++) {
        const uint8_t *tiles = beam->boards + board * beam->cells;
        const int score = score_board(beam, tiles);
        for (int i = 0; i < beam->step_count; i++) {
            const int after = score + score_change(beam, tiles, beam->steps[i]);
            beam->scores[board * beam->step_count + i] = after;
            highest = after > highest ? after : highest;
        }
    }
    int *starts = allocate_zeroed(highest + 2, sizeof *starts);
    for (int i = 0; i < count; i++)
        starts[beam->scores[i] + 1]++;
    for (int score = 0; score < highest; score++)
        starts[score + 1] += starts[score];
    for (int i = 0; i < count; i++)
        beam->order[starts[beam->scores[i]]++] = i;
    free(starts);
    return count;
}

static bool is_new(struct beam *beam, const uint8_t *tiles)
{
    const uint64_t hash = board_hash(tiles, beam->cells), old = beam->seen[hash & beam->seen_mask];
    beam->seen[hash & beam->seen_mask] = hash;
    return old != hash;
}

static void deepen(struct beam *beam, int depth)
{
    const int count = rank_candidates(beam);
    struct link *links = beam->links[depth] = allocate_zeroed(beam->width, sizeof *links);
    int kept = 0;
    for (int i = 0; i < count && kept < beam->width; i++) {
        const struct link link = {beam->order[i] / beam->step_count, beam->order[i] % beam->step_count};
        const struct step step = beam->steps[link.step];
        uint8_t *tiles = beam->next_boards + kept * beam->cells;
        memcpy(tiles, beam->boards + link.parent * beam->cells, beam->cells);
        grid_rotate(beam->grid, tiles, step.axis, step.line, step.direction);
        if (is_new(beam, tiles))
            links[kept++] = link;
    }
    uint8_t *boards = beam->next_boards;
    beam->next_boards = beam->boards;
    beam->boards = boards;
    beam->board_count = kept;
}

static void walk_to(const struct beam *beam, int depth, int board, struct grid *grid)
{
    if (depth < 0)
        return;
    const struct link link = beam->links[depth][board];
    walk_to(beam, depth - 1, link.parent, grid);
    grid_shift(grid, beam->steps[link.step].axis, beam->steps[link.step].line, beam->steps[link.step].direction);
}

static struct beam *beam_new(const struct grid *grid, int width)
{
    struct beam *beam = allocate_zeroed(1, sizeof *beam);
    beam->grid = grid;
    beam->width = width;
    beam->cells = grid_cells(grid);
    beam->step_count = grid_list_steps(grid, beam->steps);
    weigh_cells(beam);
    beam->boards = allocate_zeroed(width, beam->cells);
    beam->next_boards = allocate_zeroed(width, beam->cells);
    beam->scores = allocate_zeroed((size_t)width * beam->step_count, sizeof *beam->scores);
    beam->order = allocate_zeroed((size_t)width * beam->step_count, sizeof *beam->order);
    for (beam->seen_mask = 1023; beam->seen_mask < (size_t)width * 32;)
        beam->seen_mask = 2 * beam->seen_mask + 1;
    beam->seen = allocate_zeroed(beam->seen_mask + 1, sizeof *beam->seen);
    memcpy(beam->boards, grid->tiles, beam->cells);
    beam->board_count = 1;
    return beam;
}

static void beam_free(struct beam *beam)
{
    for (int depth = 0; depth < MOST_DEPTH; depth++)
        free(beam->links[depth]);
    free(beam->boards);
    free(beam->next_boards);
    free(beam->scores);
    free(beam->order);
    free(beam->seen);
    free(beam);
}

void beam_search(const struct grid *start, int width, const struct effort *effort, struct solution *best)
{
    struct beam *beam = beam_new(start, width);
    int lowest_score = INT_MAX, lowest_depth = 0;
    for (int depth = 0; depth < MOST_DEPTH && (size_t)depth + 1 < best->length && depth - lowest_depth < PATIENCE &&
                        !effort_expired(effort);
         depth++) {
        deepen(beam, depth);
        if (!beam->board_count)
            break;
        const int score = score_board(beam, beam->boards);
        if (score < lowest_score) {
            lowest_score = score;
            lowest_depth = depth;
        }
        struct grid grid = grid_copy(start);
        walk_to(beam, depth, 0, &grid);
        solution_offer(best, &grid, cycles_finish(&grid, best->length));
    }
    beam_free(beam);
}
