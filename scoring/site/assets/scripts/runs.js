// How a run is shown in a table, on an entry's page and on a test's.
import { address, downloadButton, make } from './dom.js';
import { pictureButton } from './picture.js';
import { formatMemory, formatObjective, formatPoints, formatTime, say, sayVerdict } from './words.js';

/** @import { Entry, Run, Test } from './data.js' */
/** @import { Column } from './dom.js' */
/** @typedef {{entry: Entry, test: Test, run: Run}} RunRow */

/** @param {?string} verdict */
export function verdictLabel(verdict) {
    const tone = verdict === 'solved' ? 'good' : verdict ? 'bad' : 'muted';
    return make('span', { class: `verdict ${tone}` }, sayVerdict(verdict));
}

/** The judge writes its messages in English. @param {Run} run */
export const runMessage = run => run.message && make('small', { lang: 'en' }, run.message);

/** @param {RunRow} row */
function objectiveCell({ test, run }) {
    const isBest = run.objective !== null && run.objective === test.best;
    return make(isBest ? 'strong' : 'span', { class: isBest && 'best', title: isBest && say('best') }, formatObjective(run));
}

/** @param {RunRow} row */
function replayLink({ entry, test, run }) {
    return run.output_published && make('a', { class: 'watch', href: address('replay', { test: test.name, entry: entry.number }) }, say('watch'));
}

/** @param {RunRow} row */
function outputButton({ entry, test, run }) {
    return run.output_published && downloadButton(`${test.name}-${entry.number}.out`, String(run.output), say('save'));
}

/** @param {import('./data.js').Contest} contest @param {Run[]} runs @returns {Record<string, Column<RunRow> | false>} */
export function runColumns({ task }, runs) {
    const output = task.built_in ? { title: say('replay'), cell: replayLink } : { title: say('answer'), cell: outputButton };
    /** @param {RunRow} row */
    const outputCell = row => row.run.left_out ? make('small', {}, say('left_out')) : [pictureButton(row), output.cell(row)];
    return {
        verdict: { title: say('verdict'), class: 'wide', cell: ({ run }) => [verdictLabel(run.verdict), runMessage(run)] },
        objective: !task.right_or_wrong && { title: say('Objective'), class: 'number', cell: objectiveCell },
        time: { title: say('time'), class: 'number', cell: ({ run }) => run.verdict ? formatTime(run.cpu_ms) : '–' },
        memory: { title: say('memory'), class: 'number', cell: ({ run }) => run.verdict ? formatMemory(run.memory_kib) : '–' },
        points: { title: say('points'), class: 'number', cell: ({ run }) => make('strong', {}, run.verdict ? formatPoints(run.points) : '–') },
        output: runs.some(run => run.output_published || run.left_out) && { ...output, cell: outputCell, class: 'action screen-only' },
    };
}
