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
