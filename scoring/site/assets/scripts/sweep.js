// Makes many moves quickly. The lines of one kind, whichever moves more often, are packed four tiles to a word, so that
// moving one takes a quarter of the steps. The words of neighbouring lines lie side by side, which suits a move across.
import { moveLine, moveSense, shiftsColumn } from './moves.js';

/** @import { Puzzle } from './moves.js' */

// These are constants, since browsers then compile the loops below to run nearly twice as fast.
const PITCH = 1008; // words from one group of four places to the next
const packedWords = new Int32Array(250 * PITCH);
const packedTiles = new Uint8Array(packedWords.buffer);
const spareTiles = new Uint8Array(1000);

const LONGEST_STEPPED_RUN = 3;

/** Where packedTiles has a line's tile at a place. @param {number} line @param {number} place */
const tileIndex = (line, place) => ((place >> 2) * PITCH + line) << 2 | place & 3;

/** @param {number} line @param {number} length @param {number} sense */
function stepAlong(line, length, sense) {
    const last = line + ((length - 1) >> 2) * PITCH, lastTile = tileIndex(line, length - 1);
    if (sense > 0) {
        for (let at = line, carried = packedTiles[lastTile]; at <= last; at += PITCH) {
            const word = packedWords[at];
            packedWords[at] = word << 8 | carried;
            carried = word >>> 24;
        }
        return;
    }
    const fallen = packedTiles[tileIndex(line, 0)];
    for (let at = last, carried = 0; at >= 0; at -= PITCH) {
        const word = packedWords[at];
        packedWords[at] = word >>> 8 | carried;
        carried = word << 24;
    }
    packedTiles[lastTile] = fallen;
}

/** @param {number} place @param {number} lines @param {number} sense */
function stepAcross(place, lines, sense) {
    const step = 4 * sense, entrance = tileIndex(sense > 0 ? 0 : lines - 1, place), beyond = entrance + lines * step;
    for (let at = entrance, carried = packedTiles[beyond - step]; at !== beyond; at += step) {
        const tile = packedTiles[at];
        packedTiles[at] = carried;
        carried = tile;
    }
}

/** Any number of steps at once. @param {boolean} along @param {number} index @param {number} length @param {number} steps */
function leap(along, index, length, steps) {
    for (let i = 0, to = (steps % length + length) % length; i < length; i++, to = to + 1 < length ? to + 1 : 0)
        spareTiles[to] = packedTiles[along ? tileIndex(index, i) : tileIndex(i, index)];
    for (let i = 0; i < length; i++) packedTiles[along ? tileIndex(index, i) : tileIndex(i, index)] = spareTiles[i];
}

/** @param {Puzzle} puzzle @param {Uint16Array} moves */
function columnsCostMore({ columns, rows }, moves) {
    let balance = 0;
    for (let at = 0; at < moves.length; at++) balance += shiftsColumn(moves[at]) ? rows : -columns;
    return balance >= 0;
}

/** @param {Uint8Array} board @param {Puzzle} puzzle @param {Uint16Array} moves */
export function sweep(board, puzzle, moves) {
    const { columns, rows } = puzzle, packsColumns = columnsCostMore(puzzle, moves);
    const [lines, length, lineStride, placeStride] = packsColumns ? [columns, rows, 1, columns] : [rows, columns, columns, 1];
    for (let place = 0; place < length; place++)
        for (let at = tileIndex(0, place), end = at + 4 * lines, cell = place * placeStride; at < end; at += 4, cell += lineStride)
            packedTiles[at] = board[cell];

    for (let at = 0, next; at < moves.length; at = next) {
        const move = moves[at], along = shiftsColumn(move) === packsColumns, size = along ? length : lines;
        for (next = at + 1; next < moves.length && moves[next] === move;) next++;
        if (next - at > LONGEST_STEPPED_RUN) leap(along, moveLine(move), size, moveSense(move) * (next - at));
        else if (along) for (let i = at; i < next; i++) stepAlong(moveLine(move), size, moveSense(move));
        else for (let i = at; i < next; i++) stepAcross(moveLine(move), size, moveSense(move));
    }

    for (let place = 0; place < length; place++)
        for (let at = tileIndex(0, place), end = at + 4 * lines, cell = place * placeStride; at < end; at += 4, cell += lineStride)
            board[cell] = packedTiles[at];
}
