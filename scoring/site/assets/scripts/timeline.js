// A solution that can be wound to any move. The board is kept at intervals, so a seek replays one interval at most.
import { applyMove, countInPlace, inverseMove } from './moves.js';
import { sweep } from './sweep.js';

/** @import { Puzzle } from './moves.js' */

const MOST_INTERVALS = 200;
const MOST_KEPT_TILES = 24e6;
const MOST_STEPS_BACK = 1000;

export class Timeline {
    /** @param {Puzzle} puzzle @param {Uint16Array} moves */
    constructor(puzzle, moves) {
        this.puzzle = puzzle;
        this.moves = moves;
        this.board = puzzle.start.slice();
        this.position = 0;
        this.interval = Math.max(1, Math.ceil(moves.length / Math.min(MOST_INTERVALS, MOST_KEPT_TILES / this.board.length)));
        /** @type {{position: number, board: Uint8Array, inPlace: number}[]} */
        this.marks = [];
    }

    /** Plays the whole solution once, pausing after each interval. Call it before any seek.
     * @param {(share: number) => Promise<void> | void} pause */
    async survey(pause) {
        for (;;) {
            const { position, board, moves } = this;
            this.marks.push({ position, board: board.slice(), inPlace: countInPlace(board, this.puzzle) });
            if (position === moves.length) return;
            await pause(position / moves.length);
            this.#advance(Math.min(position + this.interval, moves.length));
        }
    }

    /** The board after the last move. */
    get end() {
        return this.marks[this.marks.length - 1];
    }

    /** @param {number} wanted */
    seek(wanted) {
        const position = Math.max(0, Math.min(wanted, this.moves.length));
        const mark = position === this.moves.length ? this.end : this.marks[Math.floor(position / this.interval)];
        if (this.position < mark.position || this.position > position + MOST_STEPS_BACK) {
            this.board.set(mark.board);
            this.position = mark.position;
        }
        while (this.position > position) applyMove(this.board, this.puzzle, inverseMove(this.moves[--this.position]));
        this.#advance(position);
    }

    /** @param {number} position */
    #advance(position) {
        const { board, puzzle } = this, moves = this.moves.subarray(this.position, position);
        if (moves.length > puzzle.columns + puzzle.rows) sweep(board, puzzle, moves);
        else moves.forEach(move => applyMove(board, puzzle, move));
        this.position = position;
    }
}
