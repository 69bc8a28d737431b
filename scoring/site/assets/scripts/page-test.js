// The list of tests, and one test with its boards and its results.
import { puzzlePictures } from './board-view.js';
import { loadFile, loadTestRuns, store } from './data.js';
import { address, dataTable, downloadButton, entryLink, figures, heading, make, testLink, whenLoaded } from './dom.js';
import { gameSection } from './game.js';
import { plotSection } from './plot.js';
import { readPuzzle } from './read-puzzle.js';
import { pictureFigure } from './picture.js';
import { runColumns } from './runs.js';
import { formatBest, formatCount, formatObjective, say, sayBounds, saySize } from './words.js';

/** @import { Standings, Test } from './data.js' */
/** @import { RunRow } from './runs.js' */

/** @param {Standings} standings */
const countRanked = standings => standings.entries.filter(entry => entry.rank).length;

/** @param {Standings} standings @param {Test} test @returns {?string} */
const sayFamily = ({ contest }, { family }) => (contest.task.built_in && store.words[`family_${family}`]) || family;

/** @param {Standings} standings */
export async function testsPage(standings) {
    const all = countRanked(standings), { tests } = standings, scored = !standings.contest.task.right_or_wrong;
    const solvedCell = (/** @type {Test} */ test) => [say('of', { count: test.solved, all }),
        make('span', { class: 'gauge' }, make('i', { style: `width: ${100 * test.solved / (all || 1)}%` }))];
    return [
        heading(standings.contest.title, say('tests'), say('tests_lead')),
        dataTable([
            { title: say('test'), cell: testLink },
            tests.some(saySize) && { title: say('board'), class: 'wide', cell: saySize },
            tests.some(test => test.family) && { title: say('family'), cell: test => sayFamily(standings, test) },
            { title: say('weight'), class: 'number', cell: test => String(test.weight) },
            scored && { title: say('bounds'), class: 'number', cell: sayBounds },
            scored && { title: say('best'), class: 'number', cell: test => make('strong', {}, formatBest(test)) },
            { title: say('solved_by'), class: 'number', cell: solvedCell },
        ], tests),
        scored && make('p', { class: 'note' }, say('bounds_note')),
    ];
}

/** @param {Test[]} tests @param {number} index */
function testNeighbours(tests, index) {
    const link = (/** @type {Test | undefined} */ test, /** @type {string} */ key) =>
        test && make('a', { href: address('test', { test: test.name }) }, say(key, { name: test.name }));
    return make('p', { class: 'neighbours screen-only' }, link(tests[index - 1], 'previous_test'), link(tests[index + 1], 'next_test'));
}

/** @param {Standings} standings @param {Test} test */
async function boardSections({ contest }, test) {
    if (!test.board) return [make('p', { class: 'notice' }, say('board_secret'))];
    const tools = make('p', { class: 'tools screen-only' }, downloadButton(`${test.name}.inp`, test.board));
    if (!contest.task.built_in) return [tools];
    if (test.solution) tools.append(make('a', { class: 'watch', href: address('replay', { test: test.name }) }, say('watch_reference')));
    const puzzle = readPuzzle(await loadFile(test.board));
    return [puzzlePictures(puzzle), tools, gameSection(puzzle, test.best)];
}

/** Best first: by points, then by the result itself. @param {Standings} standings @param {number} index */
async function testRows({ contest, tests, entries }, index) {
    const runs = await loadTestRuns(index), sign = contest.task.more_is_better ? -1 : 1;
    const solved = (/** @type {RunRow} */ row) => Number(row.run.verdict === 'solved');
    return entries.map((entry, i) => ({ entry, test: tests[index], run: runs[i] })).sort((a, b) =>
        solved(b) - solved(a) || b.run.points - a.run.points || sign * (Number(a.run.objective) - Number(b.run.objective)));
}

/** @param {Standings} standings @param {RunRow[]} rows */
function resultsSections({ contest }, rows) {
    const columns = runColumns(contest, rows.map(row => row.run));
    const author = (/** @type {RunRow} */ { entry }) => [entryLink(entry), !entry.rank && make('span', { class: 'tag' }, say('exhibition'))];
    const dots = rows.flatMap(({ entry, test, run }) => run.objective === null ? [] : {
        ms: run.cpu_ms, value: run.objective, name: entry.name, note: formatObjective(run),
        href: address('entry', { entry: entry.number, test: test.name }), leading: run.objective === test.best,
    });
    return [
        make('section', {}, make('h2', {}, say('who_did_best')),
            dataTable([{ title: say('author'), cell: author }, ...Object.values(columns)], rows)),
        !contest.task.right_or_wrong && plotSection(dots, { title: say('plot_title'), caption: say('plot_runs'), unit: '' }),
    ];
}

/** @param {Standings} standings @param {URLSearchParams} query */
export async function testPage(standings, query) {
    const index = standings.tests.findIndex(test => test.name === query.get('test')), test = standings.tests[index];
    if (!test) return null;
    const rows = await testRows(standings, index), scored = !standings.contest.task.right_or_wrong;
    const described = standings.contest.task.built_in && store.words[`about_${test.family}`];
    const proven = test.lower_bound !== null && [test.best, test.reference].includes(test.lower_bound);
    return [
        testNeighbours(standings.tests, index),
        heading([saySize(test), sayFamily(standings, test)].filter(Boolean).join(' · '), say('test_named', { name: test.name }),
            [described, proven && say('optimum_known', { count: Number(test.lower_bound) })].filter(Boolean).join(' ')),
        figures([
            scored && [say('best'), formatBest(test)],
            test.lower_bound !== null && [say('lower_bound'), formatCount(test.lower_bound)],
            scored && test.reference !== null && [say('reference'), test.reference_text ?? formatCount(test.reference)],
            [say('solved_by'), say('of', { count: test.solved, all: countRanked(standings) })],
            [say('weight'), String(test.weight)],
        ]),
        whenLoaded(boardSections(standings, test)),
        ...rows.filter(row => row.run.picture).slice(0, 1).map(pictureFigure),
        ...resultsSections(standings, rows),
    ];
}
