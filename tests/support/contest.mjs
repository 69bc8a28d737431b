// Makes contests for the pages' tests and benchmarks. The tests are generated, but the runs are written straight into
// the database, so that every verdict and any number of entries can be had in a moment.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const SHIFTJUDGE = process.env.SHIFTJUDGE ?? fileURLToPath(new URL('../../build/shiftjudge', import.meta.url));

// No run is disturbed, and so repeated, however busy the machine.
process.env.SHIFTJUDGE_IGNORE_LOAD = '1';

/** A folder that is removed when the process ends. */
export function scratchFolder() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'shiftjudge-site-'));
    process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
    return folder;
}

/** Seeded whole numbers from 0 up to, but not including, the argument. */
export function randomNumbers(seed) {
    return limit => Math.floor((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 * limit);
}

const quote = value => typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value ?? 'NULL');
const insert = (table, row) => `INSERT INTO ${table} (${Object.keys(row)}) VALUES (${Object.values(row).map(quote)});`;

export class Contest {
    /** `settings` is the text of contest.ini, and `task` names a task pack. */
    constructor(settings, { task, folder = path.join(scratchFolder(), 'contest') } = {}) {
        this.folder = folder;
        this.site = path.join(folder, 'site');
        this.command('init', folder, ...task ? ['--task', task] : []);
        fs.writeFileSync(path.join(folder, 'contest.ini'), settings);
        this.command('generate', '--seed', 'pages');
        this.tests = JSON.parse(this.sql("SELECT * FROM tests WHERE role = 'secret' ORDER BY name"));
    }

    command(...words) {
        return execFileSync(SHIFTJUDGE, ['-C', this.folder, ...words], { stdio: 'pipe', encoding: 'utf8', maxBuffer: 2 ** 28 });
    }

    sql(input) {
        return execFileSync('sqlite3', ['-bail', '-json', path.join(this.folder, 'contest.db')], { input: `.timeout 20000\n${input}`, encoding: 'utf8' });
    }

    /** The moves of a test's own solution. */
    solution(test) {
        const exported = path.join(this.folder, 'exported');
        if (!fs.existsSync(exported)) this.command('tests', '--export', exported);
        return fs.readFileSync(path.join(exported, `${test.name}.out`), 'utf8').trim();
    }

    store(text) {
        const hash = createHash('sha256').update(text).digest('hex'), folder = path.join(this.folder, 'store', hash.slice(0, 2));
        fs.mkdirSync(folder, { recursive: true });
        fs.writeFileSync(path.join(folder, hash), text);
        return hash;
    }

    /** Entries are numbered from 1. `runOf(entry, test)` takes their places in the lists, and gives null for a pending
     * run or else {verdict, objective, cpu_ms, message, output}, of which only the first is needed. */
    addEntries(names, runOf) {
        const limits = JSON.parse(this.sql('SELECT limits FROM contest'))[0].limits, statements = [];
        names.forEach((name, place) => {
            const entry = place + 1;
            statements.push(insert('entries', { number: entry, id: `id-${entry}`, name, fingerprint: `${entry}`, received_at: 0, dated: 0 }));
            this.tests.forEach(({ id: test }, index) => {
                const given = runOf(place, index), id = place * this.tests.length + index + 1;
                if (!given) return;
                const { verdict, objective, cpu_ms = 10, message = '', output } = given;
                const shared = { limits, test, entry, objective, cpu_ms };
                statements.push(
                    insert('runs', { id, ...shared, purpose: 'first', verdict, wall_ms: cpu_ms + 2, memory_kib: 1500 + 20 * cpu_ms,
                        message, output_hash: output === undefined ? null : this.store(output) }),
                    insert('counted_runs', { ...shared, run: id }));
            });
        });
        this.sql(`BEGIN; ${statements.join('\n')} COMMIT;`);
    }

    /** A solved run: the test's own solution, with `detours` pairs of needless moves before it. */
    solvedRun(index, detours, cpu_ms) {
        const test = this.tests[index];
        return { verdict: 'solved', objective: test.reference + 2 * detours, cpu_ms, output: `${'L1 R1 '.repeat(detours)}${this.solution(test)}\n` };
    }

    publishFinal(...options) {
        this.command('finalize', '--force');
        this.command('publish', this.site, ...options);
    }
}
