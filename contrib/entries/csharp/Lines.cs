using System;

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
