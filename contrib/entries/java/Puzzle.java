import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** The board, its target and the moves made so far. */
final class Puzzle {
    /** The rows, or the columns. The steps are between cells. */
    record Axis(int lines, int length, int lineStep, int placeStep, char forward, char back) {
        int lineOf(int cell) {
            return cell / lineStep % lines;
        }

        int placeOf(int cell) {
            return cell / placeStep % length;
        }

        int cellAt(int line, int place) {
            return line * lineStep + wrap(place) * placeStep;
        }

        int wrap(int place) {
            return place < 0 ? place + length : place >= length ? place - length : place;
        }

        byte[] shifted(byte[] tiles, int line, int distance) {
            byte[] after = tiles.clone();
            for (int place = 0; place < length; place++)
                after[cellAt(line, place + distance)] = tiles[cellAt(line, place)];
            return after;
        }
    }

    final int width, height, cells;
    final Axis rows, columns;
    final byte[] target;
    byte[] board;
    private final byte[] input = Files.readAllBytes(Paths.get("SHIFTING.INP")), buffer = new byte[1 << 16];
    private final FileOutputStream output = new FileOutputStream("SHIFTING.OUT");
    private int read, used;

    Puzzle() throws IOException {
        width = readNumber();
        height = readNumber();
        readNumber();
        cells = width * height;
        rows = new Axis(height, width, width, 1, 'R', 'L');
        columns = new Axis(width, height, 1, width, 'D', 'U');
        board = readBoard();
        target = readBoard();
    }

    private int readNumber() {
        int number = 0;
        while (input[read] < '0')
            read++;
        while (read < input.length && input[read] >= '0')
            number = 10 * number + input[read++] - '0';
        return number;
    }

    private byte[] readBoard() {
        byte[] tiles = new byte[cells];
        for (int cell = 0; cell < cells; cell++)
            tiles[cell] = (byte) readNumber();
        return tiles;
    }

    /** Writes the moves of a shift, the short way round. The caller keeps the board up to date. */
    void write(Axis axis, int line, int distance) throws IOException {
        int forward = axis.wrap(distance), back = axis.length - forward, number = line + 1;
        for (int i = Math.min(forward, back); i > 0; i--) {
            if (used + 5 > buffer.length) {
                output.write(buffer, 0, used);
                used = 0;
            }
            buffer[used++] = (byte) (forward <= back ? axis.forward : axis.back);
            if (number > 99)
                buffer[used++] = (byte) ('0' + number / 100);
            if (number > 9)
                buffer[used++] = (byte) ('0' + number / 10 % 10);
            buffer[used++] = (byte) ('0' + number % 10);
            buffer[used++] = ' ';
        }
    }

    void shift(Axis axis, int line, int distance) throws IOException {
        board = axis.shifted(board, line, distance);
        write(axis, line, distance);
    }

    int countWrong(byte[] tiles) {
        int wrong = 0;
        for (int cell = 0; cell < cells; cell++)
            wrong += tiles[cell] == target[cell] ? 0 : 1;
        return wrong;
    }

    /** Gives every wrong tile the first free cell that wants its colour. */
    int[] chooseGoals() {
        int[] first = new int[100], next = new int[cells], goals = new int[cells];
        for (int cell = cells - 1; cell >= 0; cell--)
            if (board[cell] != target[cell]) {
                next[cell] = first[target[cell]];
                first[target[cell]] = cell;
            }
        for (int cell = 0; cell < cells; cell++) {
            goals[cell] = board[cell] == target[cell] ? cell : first[board[cell]];
            if (goals[cell] != cell)
                first[board[cell]] = next[goals[cell]];
        }
        return goals;
    }

    void close() throws IOException {
        output.write(buffer, 0, Math.max(used - 1, 0));
        output.write('\n');
        output.close();
    }
}
