// Reads SHIFTING.OUT. It follows validator/move_reader.c, and a test compares the two.
import { MOVE_LETTERS } from './moves.js';
import { CTRL_Z, END_OF_TEXT, isDigit, Source } from './source.js';

/** @import { Puzzle } from './moves.js' */

/** A byte's place in MOVE_LETTERS, in either case, or -1. */
const DIRECTIONS = Int8Array.from({ length: 256 }, (_, byte) => MOVE_LETTERS.indexOf(String.fromCharCode(byte & ~32)));

/** Takes the one space after a move, or what may close the line.
 * @param {Source} source @param {boolean} afterMove @returns {'end' | 'strict' | null} */
function skipStrictSpace(source, afterMove) {
    if (!source.plain) return 'strict';
    const spaced = afterMove && source.peek() === 32;
    source.at += Number(spaced);
    const left = source.bytes.length - source.at;
    if (left <= 2 && '\r\n'.endsWith(String.fromCharCode(...source.bytes.subarray(source.at)))) return 'end';
    const byte = source.peek();
    return source.spaceLength() || byte === CTRL_Z || (afterMove && !spaced && DIRECTIONS[byte] >= 0) ? 'strict' : null;
}

/** Gives a move, or 'end', or the code of a fault. @param {Source} source @param {Puzzle} puzzle @param {boolean} strict */
function readMove(source, { columns, rows }, strict) {
    const letter = source.peek(), begin = source.at;
    if (letter === END_OF_TEXT || letter === CTRL_Z) {
        while (source.skipSpace() === CTRL_Z) source.at++;
        return source.peek() === END_OF_TEXT ? 'end' : 'after_end';
    }
    const direction = DIRECTIONS[letter];
    if (direction < 0) return isDigit(letter) ? 'stray_number' : 'not_a_move';
    source.at++;
    const digit = source.skipSpace();
    if (!isDigit(digit)) return 'no_number';
    const plain = letter < 97 && digit !== 48 && source.at === begin + 1;
    const line = source.takeNumber();
    if (line === 0) return 'zero';
    if (line > (direction < 2 ? rows : columns)) return direction < 2 ? 'row_range' : 'column_range';
    return strict && !plain ? 'strict' : direction << 10 | (line - 1);
}

/** The moves up to the first fault. @param {Uint8Array} bytes @param {Puzzle} puzzle @param {boolean} strict */
export function readMoves(bytes, puzzle, strict) {
    const source = new Source(bytes), moves = new Uint16Array(source.bytes.length >> 1);
    for (let count = 0; ; count++) {
        const stop = strict ? skipStrictSpace(source, count > 0) : null;
        if (!stop) source.skipSpace();
        const begin = source.at, move = stop ?? readMove(source, puzzle, strict);
        if (typeof move === 'string') return { moves: moves.slice(0, count), fault: move === 'end' ? null : { code: move, ...source.describe(begin) } };
        moves[count] = move;
    }
}
