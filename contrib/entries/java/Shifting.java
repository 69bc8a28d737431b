import java.io.IOException;

/** A sample entry in Java. doc.html explains the method. */
public final class Shifting {
    public static void main(String[] arguments) throws IOException {
        Puzzle puzzle = new Puzzle();
        if (puzzle.cells <= Beam.MOST_CELLS)
            new Beam(puzzle).advance();
        if (Belt.pays(puzzle))
            Belt.threePasses(puzzle);
        Cycles.solve(puzzle);
        puzzle.close();
    }
}
