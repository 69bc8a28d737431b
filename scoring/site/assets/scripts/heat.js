// The heat map. A row is one element with a striped background, since an element for each run is too slow to lay out.
import { address, make } from './dom.js';
import { formatPoints, say, sayVerdict } from './words.js';

/** @import { Entry, Standings } from './data.js' */

const HEAT_STEPS = [0.1, 0.3, 0.5, 0.7, 0.85, 0.97]; // of the most points that a ranked entry has on the test
const MOST_NAMED_TESTS = 30;
const MOST_PARTED_STRIPES = 60; // thinner gaps than theirs would come and go with the pixels
const MOST_STRIPES = 250; // beyond that a stripe would be thinner than a pixel, so each stands for several tests

/** @param {Entry['heat'][number]} cell @param {number} most */
function heatColour(cell, most) {
    if (typeof cell !== 'number') return cell ? 'var(--failed)' : 'var(--wash)';
    return `var(--heat-${HEAT_STEPS.filter(step => cell >= step * most).length})`;
}

/** The colour of neighbouring tests: of their points together, unless most are not solved. @param {Entry['heat']} cells @param {number[]} most */
function stripeColour(cells, most) {
    const unsolved = cells.filter(cell => typeof cell !== 'number');
    const sum = (/** @type {Entry['heat']} */ values) => values.map(value => Number(value) || 0).reduce((a, b) => a + b);
    return heatColour(2 * unsolved.length > cells.length ? unsolved[0] : sum(cells), sum(most));
}

export function heatLegend() {
    const swatch = (/** @type {string} */ colour) => make('i', { style: `background: var(--${colour})` });
    return make('p', { class: 'legend' },
        make('span', {}, say('fewer_points'), ...[0, 1, 2, 3, 4, 5, 6].map(step => swatch(`heat-${step}`)), say('more_points')),
        make('span', {}, swatch('failed'), say('not_solved')));
}

/** The column's heading, with a link for each test where there is room. @param {Standings} standings */
export function heatHeading({ tests }) {
    const short = tests.every(test => test.name.length <= 2);
    const links = tests.map(test => make('a', { href: address('test', { test: test.name }), title: test.name }, test.name));
    return make('th', { scope: 'col', class: 'heat' }, make('a', { href: 'tests.html' }, say('points_per_test')),
        tests.length <= MOST_NAMED_TESTS && make('div', { class: short && tests.length <= 20 ? 'names' : 'names upright' }, ...links));
}

/** Gives a function that makes an entry's cell. Cells are painted as they come into view. @param {Standings} standings */
export function heatCells({ tests, entries }) {
    const most = tests.map((_, i) => entries.filter(entry => entry.rank).reduce((top, entry) => Math.max(top, Number(entry.heat[i]) || 0), 0));
    /** @type {Map<HTMLElement, Entry>} */
    const unpainted = new Map();
    const width = Math.ceil(tests.length / MOST_STRIPES), starts = [...tests.keys()].filter(i => i % width === 0);
    const filled = starts.length > MOST_PARTED_STRIPES ? 1 : 0.9;
    const edge = (/** @type {number} */ cells) => (100 * cells / tests.length).toFixed(3);
    const paint = (/** @type {HTMLElement} */ strip) => {
        const heat = unpainted.get(strip)?.heat;
        const stops = heat && starts.map(i =>
            `${stripeColour(heat.slice(i, i + width), most.slice(i, i + width))} 0 ${edge(i + filled * width)}%, transparent 0 ${edge(i + width)}%`);
        if (stops) strip.style.background = `linear-gradient(to right, ${stops})`;
        unpainted.delete(strip);
        watcher.unobserve(strip);
    };
    const watcher = new IntersectionObserver(
        seen => seen.filter(one => one.isIntersecting).forEach(one => paint(/** @type {HTMLElement} */ (one.target))), { rootMargin: '600px' });
    addEventListener('beforeprint', () => [...unpainted.keys()].forEach(paint));

    return (/** @type {Entry} */ entry) => {
        const testAt = (/** @type {MouseEvent} */ event) =>
            Math.max(0, Math.min(tests.length - 1, Math.floor(event.offsetX / strip.clientWidth * tests.length)));
        const strip = make('div', {
            class: 'strip',
            onpointermove: event => {
                const i = testAt(event), cell = entry.heat[i];
                strip.title = `${say('test_named', { name: tests[i].name })}: ${typeof cell === 'number' ? formatPoints(cell) : sayVerdict(cell)}`;
            },
            onclick: event => location.assign(address('entry', { entry: entry.number, test: tests[testAt(event)].name })),
        });
        unpainted.set(strip, entry);
        watcher.observe(strip);
        return make('td', { class: 'heat' }, strip);
    };
}
