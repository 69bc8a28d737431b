// One entry's runs, or two entries side by side.
import { comparisonSection } from './comparison.js';
import { loadEntryRuns } from './data.js';
import { address, dataTable, figures, heading, make, MOST_SHOWN_ROWS, testLink } from './dom.js';
import { runColumns, runMessage, verdictLabel } from './runs.js';
import { formatBest, formatPoints, formatTieTime, formatTime, say, sayBounds, sayNumber, saySize } from './words.js';
import { writeUpSection } from './write-up.js';

/** @import { Entry, Run, Standings } from './data.js' */

const SHOWN_TERMS = 10; // of a sum that is too long to read

/** @param {Standings} standings @param {Entry} entry */
function entryLead({ contest }, entry) {
    if (entry.status === 'exhibition') return say('exhibition_note');
    if (!entry.prize) return null;
    const prize = entry.prize > contest.prizes.length ? say('consolation')
        : `${say('prize_numbered', { number: entry.prize })}: ${contest.prizes[entry.prize - 1]}`;
    return entry.prize_tied ? `${prize} (${say('tied')})` : prize;
}

/** @param {Standings} standings @param {Entry} entry @param {Entry} [rival] */
function rivalMenu({ entries }, entry, rival) {
    const onchange = () => location.replace(address('entry', { entry: entry.number, ...menu.value && { versus: menu.value } }));
    const menu = make('select', { id: 'versus', autocomplete: 'off', onchange }, new Option(say('choose_entry'), ''),
        ...entries.filter(other => other !== entry).map(other =>
            make('option', { value: other.number, selected: other === rival }, `${other.rank ?? '–'}. ${other.name} (${sayNumber(other)})`)));
    return entries.length > 1 && make('p', { class: 'tools screen-only' }, make('label', {}, say('compare_with'), menu));
}

/** @param {Standings} standings @param {Entry} entry @param {Run[]} runs @param {?string} chosen a test to point out */
function runsSection({ contest, tests }, entry, runs, chosen) {
    const columns = runColumns(contest, runs), scored = !contest.task.right_or_wrong;
    const table = dataTable([
        { title: say('test'), cell: ({ test }) => [testLink(test), make('small', { class: 'size' }, saySize(test))] },
        { title: say('verdict_and_sum'), class: 'wide', cell: ({ run }) => [verdictLabel(run.verdict), runMessage(run), run.working && make('small', {}, run.working)] },
        columns.objective,
        scored && { title: say('best'), class: 'number', cell: ({ test }) => formatBest(test) },
        scored && { title: say('bounds'), class: 'number muted', cell: ({ test }) => sayBounds(test) },
        columns.time,
        columns.memory,
        columns.points,
        columns.output,
    ], tests.map((test, i) => ({ entry, test, run: runs[i] })), tests.findIndex(test => test.name === chosen));
    return make('section', {}, make('h2', {}, say('runs')), table, make('p', { class: 'note' }, say('runs_note')));
}

/** @param {Standings} standings @param {Entry} entry @param {Run[]} runs */
function totalSection({ contest, tests }, entry, runs) {
    const terms = tests.map((test, i) => `${test.weight === 1 ? '' : `${test.weight}\u00a0×\u00a0`}${runs[i].points}`);
    if (terms.length > MOST_SHOWN_ROWS) terms.splice(SHOWN_TERMS, terms.length - SHOWN_TERMS - 1, '…');
    const weights = Number(tests.reduce((sum, test) => sum + test.weight, 0).toFixed(6));
    const line = (/** @type {string} */ title, /** @type {string} */ text, /** @type {string | number} */ points) =>
        make('tr', {}, make('th', { scope: 'row' }, title, make('small', {}, text)), make('td', { class: 'number' }, String(points)));
    return make('section', { class: 'prose whole' }, make('h2', {}, say('total_title')),
        make('table', { class: 'sum' }, make('tbody', {},
            contest.points_add_up ? line(say('weighted_sum'), terms.join(' + '), entry.test_points)
                : line(say('weighted_mean'), `(${terms.join(' + ')}) ÷ ${weights}`, entry.test_points),
            ...entry.marks.map(({ name, points }) => line(say('mark'), name, `+${points}`)),
            ...entry.adjustments.map(({ points, reason }) => line(say('adjustment'), reason, points > 0 ? `+${points}` : points)),
            line(say('total'), '', entry.points))));
}

/** @param {Standings} standings @param {URLSearchParams} query */
export async function entryPage(standings, query) {
    const [entry, rival] = ['entry', 'versus'].map(key => standings.entries.find(one => String(one.number) === query.get(key)));
    if (!entry) return null;
    const runs = await loadEntryRuns(entry);
    const ranked = standings.entries.filter(one => one.rank).length;
    return [
        heading(say('entry_numbered', { number: String(entry.number) }), entry.name, entryLead(standings, entry)),
        figures([
            [say('rank'), entry.rank ? say('of', { count: entry.rank, all: ranked }) : '–'],
            [say('points'), formatPoints(entry.points)],
            [say('solved'), say('of', { count: entry.solved, all: standings.tests.length })],
            [say('mean_time'), entry.mean_cpu_ms === null ? '–' : formatTime(entry.mean_cpu_ms)],
            standings.contest.time_breaks_ties && [say('tie_time'), formatTieTime(entry)],
        ]),
        ...entry.placings.map(({ title, rank, award }) =>
            make('p', { class: 'placing' }, say('place_in', { title, place: rank }), award && ` · ${award}`)),
        entry.placed_by_time && make('p', { class: 'note' }, say('ties_by_time')),
        rivalMenu(standings, entry, rival),
        rival && comparisonSection(standings, [entry, rival], [runs, await loadEntryRuns(rival)]),
        entry.write_up && !rival && writeUpSection(entry.write_up),
        runsSection(standings, entry, runs, query.get('test')),
        totalSection(standings, entry, runs),
    ];
}
