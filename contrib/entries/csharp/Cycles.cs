using System;

// Finishes any board, three tiles at a time.
static class Cycles
{
    // Shifts the line through cells[which], follows the three cells, and returns what undoes it.
    static Action SetUp(Puzzle puzzle, Axis axis, int[] cells, int which, int distance)
    {
        int line = axis.LineOf(cells[which]);
        for (int i = 0; i < 3; i++)
            if (axis.LineOf(cells[i]) == line)
                cells[i] = axis.CellAt(line, axis.Wrap(axis.Across.LineOf(cells[i]) + distance));
        puzzle.Write(axis, line, distance);
        return () => puzzle.Write(axis, line, -distance);
    }

    // Moves the tile in each of the three cells to the next, and no other.
    static void Cycle(Puzzle puzzle, params int[] cells)
    {
        int width = puzzle.Width, row = cells[0] / width, column = cells[0] % width;
        Action undo = SetUp(puzzle, puzzle.Rows, cells, 1, cells[1] % width == column ? 1 : 0);
        undo = SetUp(puzzle, puzzle.Columns, cells, 1, row - cells[1] / width) + undo;
        undo = SetUp(puzzle, puzzle.Columns, cells, 2, cells[2] / width == row ? 1 : 0) + undo;
        undo = SetUp(puzzle, puzzle.Rows, cells, 2, column - cells[2] % width) + undo;
        for (int sign = 1; sign >= -1; sign -= 2) {
            puzzle.Write(puzzle.Columns, column, sign * (row - cells[2] / width));
            puzzle.Write(puzzle.Rows, row, sign * (column - cells[1] % width));
        }
        undo();
    }

    static void Exchange(int[] numbers, int a, int b)
    {
        int kept = numbers[a];
        numbers[a] = numbers[b];
        numbers[b] = kept;
    }

    // If the goals are odd, two tiles of one colour trade theirs. Failing that, a line of even length makes a move.
    static int[] EvenGoals(Puzzle puzzle)
    {
        int[] goals = puzzle.ChooseGoals(), order = (int[])goals.Clone();
        bool odd = false;
        for (int cell = 0; cell < puzzle.Cells; cell++)
            for (; order[cell] != cell; odd = !odd)
                Exchange(order, cell, order[cell]);
        if (!odd)
            return goals;
        for (int cell = 0; cell < puzzle.Cells; cell++) {
            int twin = Array.IndexOf(puzzle.Board, puzzle.Board[cell]);
            if (twin < cell) {
                Exchange(goals, twin, cell);
                return goals;
            }
        }
        puzzle.Shift(puzzle.Width % 2 == 0 ? puzzle.Rows : puzzle.Columns, 0, 1);
        return puzzle.ChooseGoals();
    }

    public static void Solve(Puzzle puzzle)
    {
        int[] goals = EvenGoals(puzzle);
        for (int a = 0; a < puzzle.Cells; a++)
            while (goals[a] != a) {
                int b = goals[a], c = goals[b];
                while (c == a || c == b || goals[c] == c)
                    c++;
                Cycle(puzzle, a, b, c);
                Exchange(goals, a, b);
                Exchange(goals, a, c);
            }
    }
}
