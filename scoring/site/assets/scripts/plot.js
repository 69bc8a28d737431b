// A scatter plot of results against time.
import { make, makeSvg, onWidth } from './dom.js';
import { formatCount, formatTime } from './words.js';

/** @typedef {{ms: number, value: number, name: string, note: string, href: string, leading: boolean, hollow?: boolean}} Dot */

const PLOT_MARGIN = { top: 16, right: 24, bottom: 28 };
const MOST_LABELS = 12;
const FEWEST_IN_CROWD = 60;

/** Round ticks for the values, and each value's place among them from 0 to 1. A wide range gets a logarithmic scale.
 * @param {number[]} values @param {boolean} whole whether the ticks must be whole numbers */
function makeAxis(values, whole) {
    const least = Math.min(...values), most = Math.max(...values);
    if (least >= 0 && most > 20 * Math.max(least, 1)) {
        const power = (/** @type {number} */ value) => Math.log10(Math.max(value, 1));
        const low = Math.floor(power(least)), high = Math.ceil(power(most));
        const ticks = Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i));
        return { ticks, place: (/** @type {number} */ value) => (power(value) - low) / (high - low) };
    }
    const rough = Math.max((most - least || 1) / 5, whole ? 1 : 0.001);
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = unit * ([1, 2, 5].find(factor => factor * unit >= rough) ?? 10);
    const low = Math.max(least - step / 4, Math.min(least, 0)), high = Math.max(most + step / 4, low + step);
    const first = Math.ceil(low / step);
    const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(12)));
    return { ticks, place: (/** @type {number} */ value) => (value - low) / (high - low) };
}

/** Names the first dots, each on a side where the name covers nothing. In a crowd only the first three are named.
 * @param {{x: number, y: number, dot: Dot}[]} placed @param {number} left @param {number} right */
function plotLabels(placed, left, right) {
    const named = placed.slice(0, placed.length < FEWEST_IN_CROWD ? Math.min(MOST_LABELS, right / 60) : 3);
    const taken = (placed.length < FEWEST_IN_CROWD ? placed : named).map(({ x, y }) => ({ x: x - 6, y, width: 12 }));
    return named.map(({ x, y, dot }) => {
        const letters = [...dot.name], most = Math.floor(right / 16);
        const name = letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : dot.name, width = name.length * 6.6;
        const centred = Math.max(left, Math.min(x - width / 2, right - width));
        const free = [{ x: x + 10, y, width }, { x: x - 10 - width, y, width }, { x: centred, y: y - 15, width }, { x: centred, y: y + 15, width }]
            .find(box => box.x >= left && box.x + width <= right &&
                !taken.some(other => other.x < box.x + width && box.x < other.x + other.width && Math.abs(other.y - box.y) < 13));
        if (!free) return null;
        taken.push(free);
        const anchor = free.y !== y ? 0.5 : Number(free.x < x);
        return makeSvg('text', { class: 'name', x: free.x + anchor * width, y: free.y + 4, 'text-anchor': ['start', 'middle', 'end'][2 * anchor] }, name);
    });
}

/** @param {Dot[]} dots @param {string} unit @param {number} width */
function drawPlot(dots, unit, width) {
    const height = Math.min(380, Math.max(260, width * 0.5));
    const across = makeAxis(dots.map(dot => dot.ms), true), up = makeAxis(dots.map(dot => dot.value), !unit);
    const left = 18 + 7 * Math.max(...up.ticks.map(tick => (formatCount(tick) + unit).length));
    const right = width - PLOT_MARGIN.right, bottom = height - PLOT_MARGIN.bottom;
    const xOf = (/** @type {number} */ ms) => left + 8 + across.place(ms) * (right - left - 8);
    const yOf = (/** @type {number} */ value) => bottom - 10 - up.place(value) * (bottom - 10 - PLOT_MARGIN.top);
    const placed = dots.map(dot => ({ x: xOf(dot.ms), y: yOf(dot.value), dot }));
    return makeSvg('svg', { viewBox: `0 0 ${width} ${height}`, 'aria-hidden': 'true' },
        ...up.ticks.flatMap(tick => [
            makeSvg('line', { x1: left, x2: right, y1: yOf(tick), y2: yOf(tick) }),
            makeSvg('text', { x: left - 8, y: yOf(tick) + 4, 'text-anchor': 'end' }, formatCount(tick) + unit)]),
        ...across.ticks.flatMap(tick => [
            makeSvg('line', { x1: xOf(tick), x2: xOf(tick), y1: PLOT_MARGIN.top, y2: bottom - 4 }),
            makeSvg('text', { x: xOf(tick), y: height - 12, 'text-anchor': 'middle' }, formatTime(tick))]),
        ...[...placed].reverse().map(({ x, y, dot }) => makeSvg('a', { href: dot.href, tabindex: -1 },
            makeSvg('circle', { cx: x, cy: y, r: dot.leading || dots.length < FEWEST_IN_CROWD ? 6 : 3.5, class: `${dot.leading ? 'leading' : ''} ${dot.hollow ? 'hollow' : ''}` },
                makeSvg('title', {}, `${dot.name}: ${dot.note}, ${formatTime(dot.ms)}`)))),
        ...plotLabels(placed, left, width));
}

/** The table beside a plot gives the same facts to the keyboard and to screen readers.
 * @param {Dot[]} dots best first @param {{title: string, caption: string, unit: string}} labels */
export function plotSection(dots, { title, caption, unit }) {
    if (!dots.length) return null;
    const plot = make('div', { class: 'plot' });
    onWidth(plot, () => plot.replaceChildren(drawPlot(dots, unit, plot.clientWidth)));
    return make('section', { class: 'whole' }, make('h2', {}, title), make('p', { class: 'muted prose' }, caption),
        make('div', { class: 'card' }, plot));
}
