import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Brings a small board near its target, keeping the most promising boards at each depth. */
final class Beam {
    static final int MOST_CELLS = 400;
    private static final int WORK = 30000, PATIENCE = 25;

    private record Move(Puzzle.Axis axis, int line, int distance) {}

    private record Node(Node parent, Move move, byte[] tiles, int cost) {}

    private final Puzzle puzzle;
    private final List<Move> moves = new ArrayList<>();
    private final Set<ByteBuffer> seen = new HashSet<>();
    /** By cell and colour: it grows with the way to the nearest cell that wants the colour. */
    private final int[][] cost;

    Beam(Puzzle puzzle) {
        this.puzzle = puzzle;
        for (Puzzle.Axis axis : List.of(puzzle.rows, puzzle.columns))
            for (int line = 0; line < axis.lines(); line++) {
                moves.add(new Move(axis, line, 1));
                moves.add(new Move(axis, line, -1));
            }
        cost = new int[puzzle.cells][100];
        for (int cell = 0; cell < puzzle.cells; cell++) {
            Arrays.fill(cost[cell], Integer.MAX_VALUE);
            for (int goal = 0; goal < puzzle.cells; goal++) {
                int way = apart(puzzle.rows, cell, goal) + apart(puzzle.columns, cell, goal);
                cost[cell][puzzle.target[goal]] = Math.min(cost[cell][puzzle.target[goal]], way * (way + 2));
            }
        }
    }

    private static int apart(Puzzle.Axis axis, int a, int b) {
        int way = Math.abs(axis.placeOf(a) - axis.placeOf(b));
        return Math.min(way, axis.length() - way);
    }

    private int costAfter(Node node, Move move) {
        int total = node.cost;
        for (int place = 0; place < move.axis.length(); place++) {
            int cell = move.axis.cellAt(move.line, place), colour = node.tiles[cell];
            total += cost[move.axis.cellAt(move.line, place + move.distance)][colour] - cost[cell][colour];
        }
        return total;
    }

    /** The best new boards that are one move from these. */
    private List<Node> deepen(List<Node> level) {
        int count = moves.size(), width = WORK / puzzle.cells / Math.max(puzzle.width, puzzle.height) + 8;
        long[] ranked = new long[level.size() * count];
        for (int i = 0; i < ranked.length; i++)
            ranked[i] = (long) costAfter(level.get(i / count), moves.get(i % count)) << 32 | i;
        Arrays.sort(ranked);
        List<Node> next = new ArrayList<>();
        for (int i = 0; i < ranked.length && next.size() < width; i++) {
            Node parent = level.get((int) ranked[i] / count);
            Move move = moves.get((int) ranked[i] % count);
            byte[] tiles = move.axis.shifted(parent.tiles, move.line, move.distance);
            if (seen.add(ByteBuffer.wrap(tiles)))
                next.add(new Node(parent, move, tiles, (int) (ranked[i] >> 32)));
        }
        return next;
    }

    /** About how many moves cycles would need. */
    private int remaining(Node node) {
        return puzzle.countWrong(node.tiles) * (puzzle.width + puzzle.height) / 2;
    }

    private void play(Node node) throws IOException {
        if (node.parent != null) {
            play(node.parent);
            puzzle.shift(node.move.axis, node.move.line, node.move.distance);
        }
    }

    /** Plays the way to the board from which the whole solution promises to be shortest. */
    void advance() throws IOException {
        int total = 0;
        for (int cell = 0; cell < puzzle.cells; cell++)
            total += cost[cell][puzzle.board[cell]];
        Node best = new Node(null, null, puzzle.board, total);
        int bestLength = remaining(best), bestDepth = 0;
        List<Node> level = List.of(best);
        for (int depth = 1; depth < bestLength && depth < bestDepth + PATIENCE; depth++) {
            level = deepen(level);
            for (Node node : level)
                if (depth + remaining(node) < bestLength) {
                    best = node;
                    bestLength = depth + remaining(node);
                    bestDepth = depth;
                }
        }
        play(best);
    }
}
