// Words and numbers in the contest's language.
import { store } from './data.js';

/** The text of a key in words/, with each {{name}} filled in.
 * @param {string} key @param {Record<string, string | number>} values @returns {string} */
export function say(key, values = {}) {
    return store.words[key].replace(/\{\{(\w+)\}\}/g, (/** @type {string} */ _, /** @type {string} */ name) => {
        const value = values[name] ?? store.words[name];
        return typeof value === 'number' ? formatCount(value) : value;
    });
}

const MOST_DECIMALS = 6;
let pointsDecimals = 2;

/** Points get the decimals of the standings. A task pack has its own name for the objective, and some texts of its own.
 * @param {import('./data.js').Contest} contest */
export function useWordsOf({ task: { built_in: builtIn, right_or_wrong: rightOrWrong, objective }, points_decimals: decimals }) {
    pointsDecimals = decimals;
    if (!builtIn) Object.assign(store.words, store.words.for_a_task_pack, { objective, Objective: objective.replace(/^./u, first => first.toUpperCase()) });
    if (rightOrWrong) Object.assign(store.words, store.words.for_right_or_wrong);
}

/** @param {?number} count */
export function formatCount(count) {
    return count === null ? '–' : String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+(\.|$))/g, store.words.thousands);
}

/** @param {import('./data.js').Run} run */
export const formatObjective = run => run.objective_text ?? formatCount(run.objective);

/** @param {import('./data.js').Test} test */
export const formatBest = test => test.best_text ?? formatCount(test.best);

/** Rounds whole millionths, as the judge does. @param {number} points */
export function formatPoints(points, decimals = pointsDecimals) {
    return (Math.sign(points) * Math.round(Math.round(Math.abs(points) * 1e6) / 10 ** (MOST_DECIMALS - decimals)) / 10 ** decimals).toFixed(decimals);
}

/** The decimals of the standings, or as many more as it takes to show the difference in each pair. @param {number[][]} pairs */
export function decimalsToTell(pairs) {
    let decimals = pointsDecimals;
    const hidden = (/** @type {number[]} */ [a, b]) => a !== b && Math.abs(a - b) < 0.999999 / 10 ** decimals;
    while (decimals < MOST_DECIMALS && pairs.some(hidden)) decimals++;
    return decimals;
}

/** The time that breaks ties, written as in the standings. @param {import('./data.js').Entry} entry */
export const formatTieTime = entry => `${formatCount(entry.time_ms)}\u00a0ms`;

/** What tells two people of one name apart. @param {import('./data.js').Entry} entry */
export const sayNumber = entry => say('number_sign') + entry.number;

/** @param {number} ms */
export function formatTime(ms) {
    return ms < 1000 ? `${ms}\u00a0ms` : `${Number((ms / 1000).toFixed(3))}\u00a0s`;
}

/** @param {number} kib */
export function formatMemory(kib) {
    return `${(kib / 1024).toFixed(kib < 102400 ? 1 : 0)}\u00a0MiB`;
}

/** @param {?string} verdict */
export const sayVerdict = verdict => say(`verdict_${verdict ?? 'pending'}`);

/** @param {{columns: ?number, rows: ?number, colours: ?number}} board */
export function saySize({ columns, rows, colours }) {
    return columns && rows && colours ? say('board_size', { columns, rows, colours }) : '';
}

/** @param {import('./data.js').Test} test */
export function sayBounds({ lower_bound: lower, reference, reference_text: text }) {
    if (lower === null || lower === reference) return text ?? formatCount(reference);
    return `${formatCount(lower)}\u00a0– ${reference === null ? '?' : formatCount(reference)}`;
}
