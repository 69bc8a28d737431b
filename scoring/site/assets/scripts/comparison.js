// Two entries side by side: who is ahead, by how much, and where the difference comes from.
import { entryLink, longBody, make, testLink } from './dom.js';
import { verdictLabel } from './runs.js';
import { decimalsToTell, formatObjective, formatPoints, formatTieTime, formatTime, say, sayNumber } from './words.js';

/** @import { Contest, Entry, Run, Standings } from './data.js' */
/** @import { Child } from './dom.js' */

/** One line of the table. `share` is the part of its lead that reaches the total.
 * @typedef {{title: Child[], points: number[], notes?: Child[], share: number}} Contrast */

/** @param {Contest} contest @param {Entry[]} pair @param {number} decimals */
function sayWhoLeads(contest, pair, decimals) {
    const [ahead, behind] = [...pair].sort((a, b) => b.points - a.points || a.time_ms - b.time_ms), number = sayNumber(ahead);
    if (ahead.points !== behind.points) return say('leads_on_points', { number, lead: formatPoints(ahead.points - behind.points, decimals) });
    return contest.time_breaks_ties && ahead.time_ms !== behind.time_ms
        ? say('leads_on_time', { number, less: formatTieTime(ahead), more: formatTieTime(behind) }) : say('nobody_leads');
}

/** @param {Standings} standings @param {Run[][]} runs @returns {Contrast[]} */
function testContrasts({ contest, tests }, runs) {
    const weights = contest.points_add_up ? 1 : tests.reduce((sum, test) => sum + test.weight, 0);
    const weighted = tests.some(test => test.weight !== tests[0].weight);
    const note = (/** @type {Run} */ run) => run.verdict !== 'solved' ? verdictLabel(run.verdict)
        : `${contest.task.right_or_wrong ? '' : `${formatObjective(run)} · `}${formatTime(run.cpu_ms)}`;
    return tests.map((test, i) => ({
        title: [testLink(test), weighted && make('small', {}, say('weight_of', { weight: test.weight }))],
        points: runs.map(its => its[i].points), notes: runs.map(its => note(its[i])), share: test.weight / weights,
    }));
}

/** The lines under the tests. @param {Entry[]} pair @returns {Contrast[]} */
function totalContrasts(pair) {
    const jury = (/** @type {Entry} */ entry) => Number((entry.points - entry.test_points).toFixed(6));
    const total = { title: [say('total')], points: pair.map(entry => entry.points), share: 1 };
    return pair.every(entry => !entry.adjustments.length && !entry.marks.length) ? [total] : [
        { title: [say('tests')], points: pair.map(entry => entry.test_points), share: 1 },
        { title: [say('adjustment')], points: pair.map(jury), share: 1 },
        total];
}

/** @param {Contrast} contrast */
const leadOf = ({ points, share }) => (points[0] - points[1]) * share;

/** @param {Contrast} contrast @param {number} widest the largest lead @param {number} decimals */
function contrastRow(contrast, widest, decimals) {
    const lead = leadOf(contrast), { title, points, notes } = contrast;
    const side = (/** @type {number} */ i) => make('td', {},
        make(points[i] > points[1 - i] ? 'strong' : 'span', {}, formatPoints(points[i], decimals)), notes && make('small', {}, notes[i]));
    const size = formatPoints(Math.abs(lead), Math.max(decimals, decimalsToTell([[lead, 0]])));
    return make('tr', {}, make('th', { scope: 'row' }, ...title), side(0),
        make('td', { class: 'balance' }, make('i', { class: lead > 0 ? 'first' : 'second', style: `width: ${50 * Math.abs(lead) / widest}%` }),
            make('small', {}, lead > 0 ? `←\u00a0${size}` : lead < 0 ? `${size}\u00a0→` : '=')),
        side(1));
}

/** @param {Standings} standings @param {Entry[]} pair @param {Run[][]} runs */
export function comparisonSection(standings, pair, runs) {
    const { contest } = standings, tests = testContrasts(standings, runs), totals = totalContrasts(pair), all = [...tests, ...totals];
    const decimals = decimalsToTell(all.map(contrast => contrast.points)), widest = Math.max(...all.map(leadOf).map(Math.abs)) || 1;
    const row = (/** @type {Contrast} */ contrast) => contrastRow(contrast, widest, decimals);
    const { body, menu } = longBody(tests, row);
    const tally = (/** @type {number} */ sign) => tests.filter(test => Math.sign(leadOf(test)) === sign).length;
    const [first, second] = pair.map(entry => make('th', { scope: 'col' }, sayNumber(entry)));
    const [firstTime, secondTime] = pair.map(entry => make('td', {}, formatTieTime(entry)));
    return make('section', { id: 'comparison' }, make('h2', {}, say('comparison')),
        make('ul', { class: 'rivals' }, ...pair.map(entry => make('li', {}, entryLink(entry)))),
        make('p', { id: 'who-leads' }, make('strong', {}, sayWhoLeads(contest, pair, decimals))),
        make('p', { class: 'muted prose' }, say('comparison_tally', { first: tally(1), second: tally(-1), level: tally(0) }), ' ', say('comparison_note')),
        make('div', { class: 'scroll' }, menu, make('table', { class: 'versus' },
            make('thead', {}, make('tr', {}, make('th', { scope: 'col' }, say('test')), first, make('th', { scope: 'col', class: 'balance' }, say('lead')), second)),
            body,
            make('tfoot', {}, ...totals.map(row),
                contest.time_breaks_ties && make('tr', {}, make('th', { scope: 'row' }, say('tie_time')), firstTime, make('td'), secondTime)))));
}
