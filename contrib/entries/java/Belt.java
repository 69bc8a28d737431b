import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Sends every tile along its row, then its column, then its new row. */
final class Belt {
    /** Moves the tile in each cell along its line to places[cell]. The first line is the belt, and ends in disorder. */
    private static void pass(Puzzle puzzle, Puzzle.Axis axis, Puzzle.Axis across, int[] places) throws IOException {
        int length = axis.length(), turned = 0;
        byte[] board = puzzle.board, belt = new byte[length];
        int[] stop = new int[length], first = new int[length], next = new int[length];
        for (int slot = 0; slot < length; slot++) {
            belt[slot] = board[axis.cellAt(0, slot)];
            stop[slot] = places[axis.cellAt(0, slot)];
        }
        for (int line = 0; line < axis.lines(); line++) {
            Arrays.fill(first, -1);
            for (int slot = 0; slot < length; slot++) {
                int wait = axis.wrap(stop[slot] - axis.wrap(slot + turned));
                next[slot] = first[wait];
                first[wait] = slot;
            }
            int waited = 0;
            for (int wait = 0; wait < length; wait++)
                for (int slot = first[wait]; slot >= 0; slot = next[slot]) {
                    int place = stop[slot], arriving = across.cellAt(place, line + 1);
                    puzzle.write(axis, 0, wait - waited);
                    puzzle.write(across, place, -1);
                    waited = wait;
                    board[axis.cellAt(line, place)] = belt[slot];
                    belt[slot] = board[arriving];
                    stop[slot] = places[arriving];
                }
            turned = axis.wrap(turned + waited);
        }
        for (int slot = 0; slot < length; slot++)
            board[axis.cellAt(0, slot + turned)] = belt[slot];
    }

    /** Picks one of the first `left` tiles in each row of the pool, no two of them going to the same row. */
    private static int[] matchRows(Puzzle puzzle, int[] goals, int[] pool, int left, SplittableRandom random) {
        int height = puzzle.height, width = puzzle.width;
        int[] owner = new int[height], tried = new int[height], picked = new int[height], waiting = new int[height];
        Arrays.fill(owner, -1);
        Arrays.setAll(waiting, row -> row);
        for (int count = height; count > 0; count--) {
            int chosen = random.nextInt(count), start = waiting[chosen]; // only walks that start at random are short
            waiting[chosen] = waiting[count - 1];
            for (int row = start; row >= 0; row = owner[goals[pool[tried[row]]] / width])
                tried[row] = row * width + random.nextInt(left);
            for (int row = start, ousted; row >= 0; row = ousted) {
                int goalRow = goals[pool[tried[row]]] / width;
                ousted = owner[goalRow];
                owner[goalRow] = row;
                picked[row] = tried[row];
            }
        }
        return picked;
    }

    static boolean pays(Puzzle puzzle) {
        long wrong = puzzle.countWrong(puzzle.board);
        return (wrong - 2 * puzzle.width - puzzle.height) * (puzzle.width + puzzle.height) > 12 * puzzle.cells;
    }

    static void threePasses(Puzzle puzzle) throws IOException {
        int width = puzzle.width, cells = puzzle.cells;
        int[] goals = puzzle.chooseGoals(), pool = new int[cells];
        int[] firstColumn = new int[cells], goalRow = new int[cells], goalColumn = new int[cells];
        SplittableRandom random = new SplittableRandom(1);
        Arrays.setAll(pool, cell -> cell);
        for (int column = width - 1; column >= 0; column--) {
            int[] picked = matchRows(puzzle, goals, pool, column + 1, random);
            for (int row = 0; row < puzzle.height; row++) {
                int cell = pool[picked[row]], goal = goals[cell];
                pool[picked[row]] = pool[row * width + column];
                firstColumn[cell] = column;
                goalRow[row * width + column] = goal / width;
                goalColumn[goal / width * width + column] = goal % width;
            }
        }
        pass(puzzle, puzzle.rows, puzzle.columns, firstColumn);
        pass(puzzle, puzzle.columns, puzzle.rows, goalRow);
        pass(puzzle, puzzle.rows, puzzle.columns, goalColumn);
    }
}
