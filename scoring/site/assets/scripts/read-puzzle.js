// Reads SHIFTING.INP. It follows validator/puzzle_reader.c and puzzle.c, and a test compares them.
import { CTRL_Z, isDigit, Source } from './source.js';

/** @import { Puzzle } from './moves.js' */

const TOO_LARGE = 1000;

/** The message names a text in words.json, less "board_", and the values fill it in. */
export class PuzzleError extends Error {
    /** @param {string} code @param {Record<string, string | number>} values */
    constructor(code, values = {}) {
        super(code);
        this.values = values;
    }
}

/** Puts the numbers of the next line that is not blank into `row`, as far as it has room. Gives where the line begins,
 * how many numbers it has (none at the end), and the least and the greatest. A large board has two million, so the loop
 * keeps to local variables. @param {Source} source @param {Uint8Array | Uint16Array} row */
function readLine(source, row) {
    while (source.skipSpace() === CTRL_Z) source.at++;
    const { bytes, at: begin } = source;
    let at = begin, count = 0, least = TOO_LARGE, greatest = 0;
    while (at < bytes.length) {
        const byte = bytes[at];
        if (byte === 32) {
            at++;
        } else if (isDigit(byte)) {
            let value = 0;
            for (; at < bytes.length && isDigit(bytes[at]); at++) value = Math.min(value * 10 + bytes[at] - 48, TOO_LARGE);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
            row[count++] = value;
        } else {
            if (byte === 10 || byte === 13 || byte === CTRL_Z) break;
            source.at = at;
            if (!source.spaceLength()) throw new PuzzleError('not_a_number', source.describe(at));
            at += source.spaceLength();
        }
    }
    source.at = at;
    return { begin, count, least, greatest };
}

/** @param {Source} source @param {number} columns @param {number} rows @param {number} colours */
function readBoard(source, columns, rows, colours) {
    const board = new Uint8Array(columns * rows);
    for (let row = 0; row < rows; row++) {
        const { begin, count, least, greatest } = readLine(source, board.subarray(row * columns, (row + 1) * columns));
        if (!count) throw new PuzzleError('cut_short', { rows });
        if (count !== columns) throw new PuzzleError('row_length', { ...source.describe(begin), count, columns });
        if (least < 1 || greatest > colours) throw new PuzzleError('colour_range', { ...source.describe(begin), colours });
    }
    return board;
}

/** Throws a PuzzleError unless the file is well-formed. @param {Uint8Array} bytes @returns {Puzzle} */
export function readPuzzle(bytes) {
    const source = new Source(bytes), sizes = new Uint16Array(3), heading = readLine(source, sizes), [columns, rows, colours] = sizes;
    if (heading.count !== 3 || heading.least < 2 || heading.greatest > 999 || colours > 99) throw new PuzzleError('heading');
    const start = readBoard(source, columns, rows, colours), target = readBoard(source, columns, rows, colours);
    const rest = readLine(source, sizes);
    if (rest.count) throw new PuzzleError('too_long', source.describe(rest.begin));
    return { columns, rows, colours, start, target };
}

/** Throws a PuzzleError when no moves turn the start into the target. @param {Puzzle} puzzle */
export function checkReachable({ start, target }) {
    const wanted = target.slice().sort();
    if (start.slice().sort().some((colour, i) => colour !== wanted[i])) throw new PuzzleError('colour_counts');
    if (start.length % 2 === 0 || new Set(start).size < start.length) return;
    const swaps = (/** @type {Uint8Array} */ board) =>
        board.reduce((sum, colour, i) => sum + board.subarray(0, i).filter(earlier => earlier > colour).length, 0);
    if ((swaps(start) + swaps(target)) % 2) throw new PuzzleError('parity');
}
