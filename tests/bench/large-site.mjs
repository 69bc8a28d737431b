// The runs are made up and written straight into the database. No two on a test have the same output, and the audit
// replays them all.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Contest, randomNumbers, SHIFTJUDGE } from '../support/contest.mjs';

const TARGET_MIB = 200;
const random = randomNumbers(1);

function measure(contest, command) {
    const used = path.join(contest.folder, 'used');
    execFileSync('time', ['-f', '%e %M', '-o', used, SHIFTJUDGE, '-C', contest.folder, command, contest.site], { stdio: 'pipe' });
    const [seconds, kib] = fs.readFileSync(used, 'utf8').split(' ').map(Number), mib = kib / 1024;
    console.log(`${command.padEnd(8)} ${seconds.toFixed(1).padStart(6)} s ${mib.toFixed(0).padStart(5)} MiB   ${(mib / TARGET_MIB).toFixed(2)} × the target`);
}

const contest = new Contest('[tests]\ntest = scramble 6x6 colours=9 moves=2 count=1000\n');
contest.addEntries(Array.from({ length: 300 }, (_, i) => `Примерен Автор ${i + 1}`), (entry, test) => {
    const run = contest.solvedRun(test, entry % 20, random(9973));
    return { ...run, output: run.output + ' '.repeat(entry / 20) };
});
contest.command('finalize', '--force');

console.log(`a site of 300 entries × 1,000 tests (targets: under ${TARGET_MIB} MiB of memory, no file past 100 MB)`);
measure(contest, 'publish');
measure(contest, 'audit');
const sizes = fs.readdirSync(contest.site, { recursive: true }).map(name => [fs.statSync(path.join(contest.site, name)).size, name]);
const [bytes, name] = sizes.reduce((largest, next) => next[0] > largest[0] ? next : largest);
console.log(`the largest of ${sizes.length} files, ${name}: ${(bytes / 1e6).toFixed(1)} MB   ${(bytes / 1e8).toFixed(2)} × the limit`);
