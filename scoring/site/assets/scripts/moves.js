// Moves, and what they do to a board.

/** A board is one byte a tile, row after row.
 * @typedef {{columns: number, rows: number, colours: number, start: Uint8Array, target: Uint8Array}} Puzzle */

/** A move is a number: its letter's place here, above 10 bits of line. Lines count from 0. */
export const MOVE_LETTERS = 'LRUD';

/** @param {string} letter @param {number} line */
export const makeMove = (letter, line) => MOVE_LETTERS.indexOf(letter) << 10 | line;

/** @param {number} move */
export const moveLine = move => move & 1023;

/** @param {number} move */
export const shiftsColumn = move => move >= 2048;

/** 1 for right and down, -1 for left and up. @param {number} move */
export const moveSense = move => move & 1024 ? 1 : -1;

/** @param {number} move */
export const inverseMove = move => move ^ 1024;

/** @param {number} move */
export const moveName = move => MOVE_LETTERS[move >> 10] + (moveLine(move) + 1);

/** Makes a move tile by tile. For many, sweep.js is quicker. @param {Uint8Array} board @param {Puzzle} puzzle @param {number} move */
export function applyMove(board, { columns, rows }, move) {
    const [first, stride, length] = shiftsColumn(move) ? [moveLine(move), columns, rows] : [moveLine(move) * columns, 1, columns];
    const last = first + (length - 1) * stride, step = moveSense(move) * stride;
    const [entrance, exit] = step > 0 ? [first, last] : [last, first];
    const fallen = board[exit];
    for (let at = exit; at !== entrance; at -= step) board[at] = board[at - step];
    board[entrance] = fallen;
}

/** @param {Uint8Array} board @param {Puzzle} puzzle */
export function countInPlace(board, { target }) {
    let count = 0;
    for (let i = 0; i < board.length; i++) if (board[i] === target[i]) count++;
    return count;
}
