// A few tiles of a large board, with their numbers. It follows the pointer, and a frame on the board shows where it is.
import { BoardView } from './board-view.js';
import { make } from './dom.js';
import { say } from './words.js';

const CLOSE_UP_SIDE = 8;

/** @param {number} value @param {number} most */
const clampIndex = (value, most) => Math.max(0, Math.min(Math.floor(value), most));

export class CloseUp {
    /** @param {BoardView} whole */
    constructor(whole) {
        const { canvas, puzzle, board } = whole;
        this.view = new BoardView(puzzle, board, say('close_up'), CLOSE_UP_SIDE);
        this.note = make('small');
        this.frame = make('i', { class: 'finder' });
        this.element = this.view.figure();
        this.element.append(this.note);
        canvas.onpointermove = canvas.onpointerdown = event =>
            this.lookAt(event.offsetX / canvas.clientWidth * puzzle.columns, event.offsetY / canvas.clientHeight * puzzle.rows);
        this.lookAt(0, 0);
    }

    /** Centres it on a tile, as far as the edges allow. @param {number} x @param {number} y */
    lookAt(x, y) {
        const { view } = this, { columns, rows } = view.puzzle;
        const column = clampIndex(x - view.columns / 2, columns - view.columns), row = clampIndex(y - view.rows / 2, rows - view.rows);
        this.note.textContent = say('close_up_corner', { row: row + 1, column: column + 1 });
        Object.assign(this.frame.style, {
            left: `${100 * (column + view.columns / 2) / columns}%`, width: `${100 * view.columns / columns}%`,
            top: `${100 * (row + view.rows / 2) / rows}%`, height: `${100 * view.rows / rows}%`,
        });
        view.corner = { column, row };
        view.draw();
    }
}
