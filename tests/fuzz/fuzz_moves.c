/* The input is a solution. With or without the vector scanners, it must give the same outcome and the same board. */
#include "tests/support/all_kernels.h"
#include "validator/replay.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    COLUMNS = 120,
    ROWS = 101
};

static size_t scan_nothing(const uint8_t *text G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
                           const struct move_rules *rules G_GNUC_UNUSED, packed_move *moves G_GNUC_UNUSED,
                           size_t *count)
{
    return *count = 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    scoped(puzzle) struct puzzle *puzzle = puzzle_new(COLUMNS, ROWS, PUZZLE_MOST_COLOURS);
    for (int i = 0; i < COLUMNS * ROWS; i++)
        puzzle->start[i] = puzzle->target[i] = i % PUZZLE_MOST_COLOURS + 1;
    struct kernels by_hand = *kernels_best();
    by_hand.scan_moves = scan_nothing;
    const bool strict = size % 2;
    uint8_t expected_board[COLUMNS * ROWS], board[COLUMNS * ROWS];
    struct outcome expected, outcome;
    replay_bytes(puzzle, data, size, &(struct replay_options){strict, expected_board, &by_hand}, &expected);
    for (const char *c = expected.message; *c; c++)
        assert(g_ascii_isprint(*c));
    for (const struct kernels *kernels = NULL; (kernels = next_kernels(kernels));) {
        replay_bytes(puzzle, data, size, &(struct replay_options){strict, board, kernels}, &outcome);
        assert(outcome.verdict == expected.verdict && outcome.moves == expected.moves);
        assert(strcmp(outcome.message, expected.message) == 0 && memcmp(board, expected_board, sizeof board) == 0);
    }
    return 0;
}
