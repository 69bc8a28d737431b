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

const spareLine = new Uint8Array(1000);

/** Makes `times` moves in a row. @param {Uint8Array} board @param {Puzzle} puzzle @param {number} move */
export function applyMove(board, { columns, rows }, move, times = 1) {
    const line = moveLine(move), length = shiftsColumn(move) ? rows : columns, sense = moveSense(move);
    const stride = shiftsColumn(move) ? columns : 1, first = shiftsColumn(move) ? line : line * columns;
    const last = first + (length - 1) * stride;
    if (times > 1) {
        for (let i = 0; i < length; i++) spareLine[i] = board[first + i * stride];
        let from = (length - sense * (times % length)) % length;
        for (let at = first; at <= last; at += stride, from = from + 1 === length ? 0 : from + 1) board[at] = spareLine[from];
    } else if (sense < 0) {
        const fallen = board[first];
        if (stride === 1) board.copyWithin(first, first + 1, last + 1);
        else for (let at = first; at < last; at += stride) board[at] = board[at + stride];
        board[last] = fallen;
    } else {
        const fallen = board[last];
        if (stride === 1) board.copyWithin(first + 1, first, last);
        else for (let at = last; at > first; at -= stride) board[at] = board[at - stride];
        board[first] = fallen;
    }
}

/** @param {Uint8Array} board @param {Puzzle} puzzle */
export function countInPlace(board, { target }) {
    let count = 0;
    for (let i = 0; i < board.length; i++) count += Number(board[i] === target[i]);
    return count;
}
