using System;

// Sends every tile along its row, then its column, then its new row.
static class Belt
{
    // Moves the tile in each cell along its line to places[cell]. The first line is the belt, and ends in disorder.
    static void Pass(Puzzle puzzle, Axis axis, int[] places)
    {
        byte[] board = puzzle.Board, belt = puzzle.Line(board, axis, 0);
        int[] stop = new int[axis.Length], first = new int[axis.Length], next = new int[axis.Length];
        int turned = 0;
        for (int slot = 0; slot < axis.Length; slot++)
            stop[slot] = places[axis.CellAt(0, slot)];
        for (int line = 0; line < axis.Lines; line++) {
            for (int wait = 0; wait < axis.Length; wait++)
                first[wait] = -1;
            for (int slot = 0; slot < axis.Length; slot++) {
                int wait = axis.Wrap(stop[slot] - axis.Wrap(slot + turned));
                next[slot] = first[wait];
                first[wait] = slot;
            }
            int waited = 0;
            for (int wait = 0; wait < axis.Length; wait++)
                for (int slot = first[wait]; slot >= 0; slot = next[slot]) {
                    int place = stop[slot], arriving = axis.CellAt(axis.Across.Wrap(line + 1), place);
                    puzzle.Write(axis, 0, wait - waited);
                    puzzle.Write(axis.Across, place, -1);
                    waited = wait;
                    board[axis.CellAt(line, place)] = belt[slot];
                    belt[slot] = board[arriving];
                    stop[slot] = places[arriving];
                }
            turned = axis.Wrap(turned + waited);
        }
        for (int slot = 0; slot < axis.Length; slot++)
            board[axis.CellAt(0, axis.Wrap(slot + turned))] = belt[slot];
    }

    // Picks one of the first `left` tiles in each row of the pool, no two of them going to the same row.
    static int[] MatchRows(Puzzle puzzle, int[] goals, int[] pool, int left, Random random)
    {
        int height = puzzle.Height, width = puzzle.Width;
        int[] owner = new int[height], tried = new int[height], picked = new int[height], waiting = new int[height];
        for (int row = 0; row < height; row++) {
            owner[row] = -1;
            waiting[row] = row;
        }
        for (int count = height; count > 0; count--) {
            int chosen = random.Next(count), start = waiting[chosen]; // the walks are short only if they start at random
            waiting[chosen] = waiting[count - 1];
            for (int row = start; row >= 0; row = owner[goals[pool[tried[row]]] / width])
                tried[row] = row * width + random.Next(left);
            for (int row = start, ousted; row >= 0; row = ousted) {
                int goalRow = goals[pool[tried[row]]] / width;
                ousted = owner[goalRow];
                owner[goalRow] = row;
                picked[row] = tried[row];
            }
        }
        return picked;
    }

    public static bool Pays(Puzzle puzzle)
    {
        long wrong = 0;
        for (int cell = 0; cell < puzzle.Cells; cell++)
            wrong += puzzle.Board[cell] == puzzle.Target[cell] ? 0 : 1;
        return (wrong - 2 * puzzle.Width - puzzle.Height) * (puzzle.Width + puzzle.Height) > 12 * puzzle.Cells;
    }

    public static void ThreePasses(Puzzle puzzle)
    {
        int width = puzzle.Width, cells = puzzle.Cells;
        int[] goals = puzzle.ChooseGoals(), pool = new int[cells];
        int[] firstColumn = new int[cells], goalRow = new int[cells], goalColumn = new int[cells];
        var random = new Random(1);
        for (int cell = 0; cell < cells; cell++)
            pool[cell] = cell;
        for (int column = width - 1; column >= 0; column--) {
            int[] picked = MatchRows(puzzle, goals, pool, column + 1, random);
            for (int row = 0; row < puzzle.Height; row++) {
                int cell = pool[picked[row]], goal = goals[cell];
                pool[picked[row]] = pool[row * width + column];
                firstColumn[cell] = column;
                goalRow[row * width + column] = goal / width;
                goalColumn[goal / width * width + column] = goal % width;
            }
        }
        Pass(puzzle, puzzle.Rows, firstColumn);
        Pass(puzzle, puzzle.Columns, goalRow);
        Pass(puzzle, puzzle.Rows, goalColumn);
    }
}
