// A sample entry in C#. doc.html explains the method.
using System;
using System.IO;

// The rows, or the columns. The steps are between cells.
sealed class Axis
{
    public int Lines, Length, LineStep, PlaceStep;
    public char Forward, Back;
    public Axis Across;

    public int LineOf(int cell) => cell / LineStep % Lines;
    public int CellAt(int line, int place) => line * LineStep + place * PlaceStep;
    public int Wrap(int place) => place < 0 ? place + Length : place >= Length ? place - Length : place;
}

// The board, its target and the moves made so far.
sealed class Puzzle
{
    public readonly int Width, Height, Cells;
    public readonly Axis Rows, Columns;
    public readonly byte[] Board, Target;
    readonly Stream output = File.Create("SHIFTING.OUT");
    readonly byte[] input = File.ReadAllBytes("SHIFTING.INP"), buffer = new byte[1 << 16];
    int read, used;

    public Puzzle()
    {
        Width = ReadNumber();
        Height = ReadNumber();
        ReadNumber();
        Cells = Width * Height;
        Rows = new Axis { Lines = Height, Length = Width, LineStep = Width, PlaceStep = 1, Forward = 'R', Back = 'L' };
        Columns = new Axis { Lines = Width, Length = Height, LineStep = 1, PlaceStep = Width, Forward = 'D', Back = 'U' };
        Rows.Across = Columns;
        Columns.Across = Rows;
        Board = ReadBoard();
        Target = ReadBoard();
    }

    int ReadNumber()
    {
        int number = 0;
        while (input[read] < '0')
            read++;
        while (read < input.Length && input[read] >= '0')
            number = 10 * number + input[read++] - '0';
        return number;
    }

    byte[] ReadBoard()
    {
        var tiles = new byte[Cells];
        for (int cell = 0; cell < Cells; cell++)
            tiles[cell] = (byte)ReadNumber();
        return tiles;
    }

    // Writes the moves of a shift, the short way round. The caller keeps the board up to date.
    public void Write(Axis axis, int line, int distance)
    {
        int forward = axis.Wrap(distance), back = axis.Length - forward, number = line + 1;
        for (int i = Math.Min(forward, back); i > 0; i--) {
            if (used + 5 > buffer.Length) {
                output.Write(buffer, 0, used);
                used = 0;
            }
            buffer[used++] = (byte)(forward <= back ? axis.Forward : axis.Back);
            if (number > 99)
                buffer[used++] = (byte)('0' + number / 100);
            if (number > 9)
                buffer[used++] = (byte)('0' + number / 10 % 10);
            buffer[used++] = (byte)('0' + number % 10);
            buffer[used++] = (byte)' ';
        }
    }

    public byte[] Line(byte[] tiles, Axis axis, int line)
    {
        var copy = new byte[axis.Length];
        for (int place = 0; place < copy.Length; place++)
            copy[place] = tiles[axis.CellAt(line, place)];
        return copy;
    }

    public void Shift(Axis axis, int line, int distance)
    {
        byte[] before = Line(Board, axis, line);
        for (int place = 0; place < before.Length; place++)
            Board[axis.CellAt(line, axis.Wrap(place + distance))] = before[place];
        Write(axis, line, distance);
    }

    // Gives every wrong tile the first free cell that wants its colour.
    public int[] ChooseGoals()
    {
        int[] first = new int[100], next = new int[Cells], goals = new int[Cells];
        for (int cell = Cells - 1; cell >= 0; cell--)
            if (Board[cell] != Target[cell]) {
                next[cell] = first[Target[cell]];
                first[Target[cell]] = cell;
            }
        for (int cell = 0; cell < Cells; cell++) {
            goals[cell] = Board[cell] == Target[cell] ? cell : first[Board[cell]];
            if (goals[cell] != cell)
                first[Board[cell]] = next[goals[cell]];
        }
        return goals;
    }

    public void Close()
    {
        output.Write(buffer, 0, Math.Max(used - 1, 0));
        output.WriteByte((byte)'\n');
        output.Close();
    }
}

// Shifts whole lines to where they fit the target better.
static class Lines
{
    const int Reach = 18;
    const long MostComparisons = 60000000;

    static bool Improve(Puzzle puzzle, Axis axis, int line, int leastGain)
    {
        byte[] tiles = puzzle.Line(puzzle.Board, axis, line), wanted = puzzle.Line(puzzle.Target, axis, line);
        int present = Fit(tiles, wanted, 0), best = 0, bestWorth = 0;
        for (int distance = -Math.Min(Reach, axis.Length / 2); distance <= Math.Min(Reach, axis.Length / 2); distance++) {
            int gain = Fit(tiles, wanted, axis.Wrap(distance)) - present, worth = 4 * gain - Math.Abs(distance);
            if (gain >= leastGain && worth > bestWorth) {
                best = distance;
                bestWorth = worth;
            }
        }
        if (best != 0)
            puzzle.Shift(axis, line, best);
        return best != 0;
    }

    // How many tiles would be right after a shift forward.
    static int Fit(byte[] tiles, byte[] wanted, int distance)
    {
        int right = 0;
        for (int place = 0, arrival = distance; place < tiles.Length; place++, arrival++) {
            if (arrival == tiles.Length)
                arrival = 0;
            right += (tiles[place] ^ wanted[arrival]) - 1 >> 8 & 1;
        }
        return right;
    }

    // Large gains come first: a scramble's last move is the one that shows most clearly.
    public static void Straighten(Puzzle puzzle)
    {
        long sweeps = Math.Max(1, MostComparisons / (4L * Reach * puzzle.Cells));
        for (int tenths = sweeps > 20 ? 9 : 3; tenths > 0 && sweeps > 0; sweeps--) {
            bool improved = false;
            foreach (Axis axis in new[] { puzzle.Rows, puzzle.Columns })
                for (int line = 0; line < axis.Lines; line++)
                    improved |= Improve(puzzle, axis, line, axis.Length * tenths / 10);
            if (!improved)
                tenths--;
        }
    }
}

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

static class Shifting
{
    static void Main()
    {
        var puzzle = new Puzzle();
        Lines.Straighten(puzzle);
        if (Belt.Pays(puzzle))
            Belt.ThreePasses(puzzle);
        Cycles.Solve(puzzle);
        puzzle.Close();
    }
}
