// Reads SHIFTING.INP. It follows validator/puzzle_reader.c and puzzle.c, and a test compares them.
import { CTRL_Z, END_OF_TEXT, isDigit, Source } from './source.js';

/** @import { Puzzle } from './moves.js' */

/** The message names a text in words.json, less "board_", and the values fill it in. */
export class PuzzleError extends Error {
    /** @param {string} code @param {Record<string, string | number>} values */
    constructor(code, values = {}) {
        super(code);
        this.values = values;
    }
}

/** The numbers of the next line that is not blank, and where it begins. None at the end. @param {Source} source */
function readLine(source) {
    while (source.skipSpace() === CTRL_Z) source.at++;
    const begin = source.at, numbers = [];
    for (let byte; (byte = source.peek()) !== 10 && byte !== 13 && byte !== CTRL_Z && byte !== END_OF_TEXT;) {
        if (isDigit(byte)) numbers.push(source.takeNumber());
        else if (source.spaceLength()) source.at += source.spaceLength();
        else throw new PuzzleError('not_a_number', source.describe(source.at));
    }
    return { begin, numbers };
}

/** @param {Source} source @param {number} columns @param {number} rows @param {number} colours */
function readBoard(source, columns, rows, colours) {
    const board = new Uint8Array(columns * rows);
    for (let row = 0; row < rows; row++) {
        const { begin, numbers } = readLine(source);
        if (!numbers.length) throw new PuzzleError('cut_short', { rows });
        if (numbers.length !== columns) throw new PuzzleError('row_length', { ...source.describe(begin), count: numbers.length, columns });
        if (numbers.some(colour => colour < 1 || colour > colours)) throw new PuzzleError('colour_range', { ...source.describe(begin), colours });
        board.set(numbers, row * columns);
    }
    return board;
}

/** Throws a PuzzleError unless the file is well-formed. @param {Uint8Array} bytes @returns {Puzzle} */
export function readPuzzle(bytes) {
    const source = new Source(bytes), { numbers } = readLine(source), [columns, rows, colours] = numbers;
    if (numbers.length !== 3 || Math.min(...numbers) < 2 || Math.max(columns, rows) > 999 || colours > 99) throw new PuzzleError('heading');
    const start = readBoard(source, columns, rows, colours), target = readBoard(source, columns, rows, colours);
    const rest = readLine(source);
    if (rest.numbers.length) throw new PuzzleError('too_long', source.describe(rest.begin));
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
