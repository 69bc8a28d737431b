// Draws a board: as numbered tiles that slide when it is small, and as one pixel a tile when it is large.
import { make, onWidth } from './dom.js';
import { moveLine, moveSense, shiftsColumn } from './moves.js';
import { makePalette } from './palette.js';
import { say } from './words.js';

/** @import { Puzzle } from './moves.js' */
/**
 * @typedef {object} Look
 * @property {boolean} [ticks] tick the tiles that are in place
 * @property {boolean} [crosses] cross those that are not
 * @property {boolean} [fade] fade those that are not
 * @property {{move: number, part: number}} [slide] a move that is partly made
 */

const MOST_TILED_SIDE = 32;
const LARGEST_TILE_PX = 88;
const LEAST_NUMBERED_PX = 15;

export class BoardView {
    /** @param {Puzzle} puzzle @param {Uint8Array} board @param {string} title @param {number} side the most tiles to show each way */
    constructor(puzzle, board, title, side = Infinity) {
        this.puzzle = puzzle;
        this.board = board;
        this.title = title;
        this.columns = Math.min(puzzle.columns, side);
        this.rows = Math.min(puzzle.rows, side);
        this.corner = { column: 0, row: 0 }; // the first tile shown
        this.tiled = Math.max(this.columns, this.rows) <= MOST_TILED_SIDE;
        this.palette = makePalette(puzzle.colours);
        /** @type {Look} */
        this.look = {};
        /** @type {ImageData | undefined} */
        this.image = undefined;
        // A very thin board is stretched, or there would be nothing to see.
        const shape = this.tiled ? this.columns / this.rows : Math.max(1 / 4, Math.min(this.columns / this.rows, 6));
        const widest = this.tiled ? `${this.columns * LARGEST_TILE_PX}px` : '100%';
        this.shape = `--shape: ${shape}; --widest: ${widest}`;
        this.canvas = make('canvas', { class: 'board', role: 'img', 'aria-label': title, style: this.shape });
        this.context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));
        onWidth(this.canvas, () => this.draw());
    }

    figure() {
        return make('figure', { style: this.shape }, make('figcaption', {}, this.title), this.canvas);
    }

    /** @param {Look} look */
    draw(look = this.look) {
        this.look = look;
        if (this.tiled) this.#drawTiles();
        else this.#drawPixels();
    }

    #drawPixels() {
        const { board, canvas, columns, rows, puzzle: { target } } = this;
        if (!this.image) {
            Object.assign(canvas, { width: columns, height: rows });
            this.image = new ImageData(columns, rows);
        }
        canvas.style.imageRendering = canvas.clientWidth >= columns || canvas.clientHeight >= rows ? 'pixelated' : 'auto';
        const pixels = new Uint32Array(this.image.data.buffer);
        const right = Uint32Array.from(this.palette, colour => colour.pixel);
        const wrong = this.look.fade ? Uint32Array.from(this.palette, colour => colour.faded) : right;
        for (let i = 0; i < board.length; i++) pixels[i] = board[i] === target[i] ? right[board[i]] : wrong[board[i]];
        this.context.putImageData(this.image, 0, 0);
    }

    #drawTiles() {
        const { canvas, columns, rows, corner, look: { slide } } = this;
        const size = Math.ceil(canvas.clientWidth * devicePixelRatio / columns);
        Object.assign(canvas, { width: size * columns, height: size * rows });
        Object.assign(this.context, { textAlign: 'center', textBaseline: 'middle', lineCap: 'round', lineJoin: 'round' });
        this.context.font = `600 ${Math.max(size * 0.38, 9 * devicePixelRatio)}px system-ui, sans-serif`;
        for (let row = 0; row < rows; row++) {
            for (let column = 0; column < columns; column++) {
                const cell = (corner.row + row) * this.puzzle.columns + corner.column + column;
                if (!slide || moveLine(slide.move) !== (shiftsColumn(slide.move) ? column : row)) {
                    this.#drawTile(cell, column * size, row * size, size, true);
                    continue;
                }
                // The second copy is the tile that comes back at the other end.
                for (const lap of [0, shiftsColumn(slide.move) ? rows : columns]) {
                    const shift = moveSense(slide.move) * (slide.part - lap);
                    const [x, y] = shiftsColumn(slide.move) ? [column, row + shift] : [column + shift, row];
                    this.#drawTile(cell, x * size, y * size, size, false);
                }
            }
        }
    }

    /** @param {number} cell @param {number} x @param {number} y @param {number} size @param {boolean} resting */
    #drawTile(cell, x, y, size, resting) {
        const { context, look } = this, colour = this.board[cell], { fill, ink } = this.palette[colour];
        const inPlace = colour === this.puzzle.target[cell], gap = size * 0.04;
        const faded = resting && look.fade && !inPlace;
        context.globalAlpha = faded ? 0.25 : 1;
        context.fillStyle = fill;
        context.beginPath();
        context.roundRect(x + gap, y + gap, size - 2 * gap, size - 2 * gap, size * 0.13);
        context.fill();
        if (size < LEAST_NUMBERED_PX * devicePixelRatio) return;
        context.globalAlpha = 1;
        context.fillStyle = context.strokeStyle = faded ? '#7d828c' : ink;
        context.fillText(String(colour), x + size / 2, y + size * 0.54);
        if (!resting || !(inPlace ? look.ticks : look.crosses)) return;
        context.setTransform(size / 100, 0, 0, size / 100, x, y);
        context.lineWidth = 4.5;
        context.stroke(new Path2D(inPlace ? 'M69 21l6 6l11-13' : 'M72 14l13 13m0-13l-13 13'));
        context.resetTransform();
    }
}

/** The start beside the target, or above it when they are wide. @param {Puzzle} puzzle */
export function puzzlePictures(puzzle) {
    return make('div', { class: puzzle.columns > 2 * puzzle.rows ? 'boards flat' : 'boards' },
        new BoardView(puzzle, puzzle.start, say('start')).figure(), new BoardView(puzzle, puzzle.target, say('target')).figure());
}
