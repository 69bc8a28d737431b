// Reads a solution and plays it through once, in a worker, so that the page can be used meanwhile.
import { unpack } from './data.js';
import { countInPlace } from './moves.js';
import { readMoves } from './read-moves.js';
import { advance } from './timeline.js';

/** @import { Puzzle } from './moves.js' */
/** @import { Mark } from './timeline.js' */
/** @typedef {ReturnType<typeof readMoves> & {isRead: boolean}} Reading */
/** A file, or its packed form on a site. @typedef {Blob | string} Solution */
/** @typedef {Reading | Mark} Finding */

const OPENING_BYTES = 1 << 18;
const MOST_INTERVALS = 200;
const MOST_KEPT_TILES = 24e6;

const ownAddress = /** @type {HTMLScriptElement | undefined} */ (globalThis.document?.currentScript)?.src ?? '';

/** First the moves, and then the board at intervals up to the last move.
 * @param {Puzzle} puzzle @param {Uint8Array} bytes @param {boolean} strict @returns {Generator<Finding>} */
export function* survey(puzzle, bytes, strict) {
    const { moves, fault } = readMoves(bytes, puzzle, strict), board = puzzle.start.slice();
    yield { moves, fault, isRead: true };
    const interval = Math.ceil(moves.length / Math.min(MOST_INTERVALS, MOST_KEPT_TILES / board.length));
    for (let position = 0; position < moves.length;) {
        advance(board, puzzle, moves.subarray(position, position + interval));
        position = Math.min(position + interval, moves.length);
        yield { position, board: board.slice(), inPlace: countInPlace(board, puzzle) };
    }
}

/** The moves at the start of a longer file, to play while the rest is read. The last may be cut short, and is left out.
 * @param {Puzzle} puzzle @param {Uint8Array} bytes @param {boolean} strict @returns {Reading} */
export const openingMoves = (puzzle, bytes, strict) => ({ moves: readMoves(bytes, puzzle, strict).moves.slice(0, -1), fault: null, isRead: false });

/** @param {Uint8Array[]} pieces */
function joinPieces(pieces) {
    const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
    let at = 0;
    for (const piece of pieces) {
        whole.set(piece, at);
        at += piece.length;
    }
    return whole;
}

/** @param {Puzzle} puzzle @param {Solution} solution @param {boolean} strict */
async function postFindings(puzzle, solution, strict) {
    const reader = (typeof solution === 'string' ? unpack(solution) : solution.stream()).getReader();
    /** @type {Uint8Array[]} */
    const pieces = [];
    for (let size = 0, piece; (piece = (await reader.read()).value); size += piece.length) {
        pieces.push(piece);
        if (size < OPENING_BYTES && size + piece.length >= OPENING_BYTES)
            postMessage(openingMoves(puzzle, joinPieces(pieces).subarray(0, OPENING_BYTES), strict));
    }
    for (const finding of survey(puzzle, joinPieces(pieces.splice(0)), strict)) postMessage(finding);
}

/** The worker's side. */
export function serveSurvey() {
    onmessage = ({ data: [puzzle, solution, strict] }) => postFindings(puzzle, solution, strict).catch(error => reportError(error));
}

/** A host's security policy need allow only its own scripts. On file://, and in the kit's page, a worker can have no
 * address, and is made from the script's text. */
function newWorker() {
    if (ownAddress.startsWith('http')) return new Worker(ownAddress);
    const address = URL.createObjectURL(new Blob([`(${/** @type {any} */ (globalThis).shiftjudgeScript})();`], { type: 'text/javascript' }));
    const worker = new Worker(address);
    URL.revokeObjectURL(address);
    return worker;
}

/** Surveys in a worker, until `take` says that it wants no more. It fails if either file does, or the worker.
 * @param {Promise<Puzzle>} puzzle @param {Promise<Solution>} solution @param {boolean} strict
 * @param {(finding: Finding) => boolean} take @returns {Promise<void>} */
export function surveyInWorker(puzzle, solution, strict, take) {
    const worker = newWorker();
    return /** @type {Promise<void>} */ (new Promise((resolve, reject) => {
        worker.onmessage = event => take(event.data) || resolve();
        worker.onerror = event => {
            event.preventDefault();
            reject(new Error(event.message));
        };
        Promise.all([puzzle, solution]).then(files => worker.postMessage([...files, strict]), reject);
    })).finally(() => worker.terminate());
}
