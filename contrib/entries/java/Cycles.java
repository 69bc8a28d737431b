import java.io.IOException;

/** Finishes any board, three tiles at a time. */
final class Cycles {
    private record Shift(Puzzle.Axis axis, int line, int distance) {}

    /** Shifts the line through cells[which], and follows the three cells. */
    private static Shift setUp(Puzzle puzzle, Puzzle.Axis axis, int[] cells, int which, int distance)
            throws IOException {
        int line = axis.lineOf(cells[which]);
        for (int i = 0; i < 3; i++)
            if (axis.lineOf(cells[i]) == line)
                cells[i] = axis.cellAt(line, axis.placeOf(cells[i]) + distance);
        puzzle.write(axis, line, distance);
        return new Shift(axis, line, distance);
    }

    /** Moves the tile in each of the three cells to the next, and no other. */
    private static void cycle(Puzzle puzzle, int... cells) throws IOException {
        int width = puzzle.width, row = cells[0] / width, column = cells[0] % width;
        Shift[] done = {
            setUp(puzzle, puzzle.rows, cells, 1, cells[1] % width == column ? 1 : 0),
            setUp(puzzle, puzzle.columns, cells, 1, row - cells[1] / width),
            setUp(puzzle, puzzle.columns, cells, 2, cells[2] / width == row ? 1 : 0),
            setUp(puzzle, puzzle.rows, cells, 2, column - cells[2] % width),
        };
        for (int sign = 1; sign >= -1; sign -= 2) {
            puzzle.write(puzzle.columns, column, sign * (row - cells[2] / width));
            puzzle.write(puzzle.rows, row, sign * (column - cells[1] % width));
        }
        for (int i = 3; i >= 0; i--)
            puzzle.write(done[i].axis, done[i].line, -done[i].distance);
    }

    private static void exchange(int[] numbers, int a, int b) {
        int kept = numbers[a];
        numbers[a] = numbers[b];
        numbers[b] = kept;
    }

    /** If the goals are odd, two tiles of one colour trade theirs. Failing that, a line of even length makes a move. */
    private static int[] evenGoals(Puzzle puzzle) throws IOException {
        int[] goals = puzzle.chooseGoals(), order = goals.clone();
        boolean odd = false;
        for (int cell = 0; cell < puzzle.cells; cell++)
            for (; order[cell] != cell; odd = !odd)
                exchange(order, cell, order[cell]);
        if (!odd)
            return goals;
        for (int cell = 1; cell < puzzle.cells; cell++)
            for (int twin = 0; twin < cell; twin++)
                if (puzzle.board[twin] == puzzle.board[cell]) {
                    exchange(goals, twin, cell);
                    return goals;
                }
        puzzle.shift(puzzle.width % 2 == 0 ? puzzle.rows : puzzle.columns, 0, 1);
        return puzzle.chooseGoals();
    }

    static void solve(Puzzle puzzle) throws IOException {
        int[] goals = evenGoals(puzzle);
        for (int a = 0; a < puzzle.cells; a++)
            while (goals[a] != a) {
                int b = goals[a], c = goals[b];
                while (c == a || c == b || goals[c] == c)
                    c++;
                cycle(puzzle, a, b, c);
                exchange(goals, a, b);
                exchange(goals, a, c);
            }
    }
}
