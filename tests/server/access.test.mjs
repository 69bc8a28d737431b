// Every route, by every role, in every phase: who gets in, and that no secret gets out.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { changeSettings, FUTURE, liveContest, PAST, serve, SOLVER, until } from '../support/server.mjs';

const ROLES = ['stranger', 'entrant', 'another', 'jury'], PHASES = ['before', 'running', 'ended', 'final'];
const all = status => Array(4).fill(status);
const OWN = [401, 200, 404, 401], JURY = status => [401, 401, 401, status], ENTRANTS = status => [401, status, status, 401];
const STARTED = { before: [403, 403, 403, 200], otherwise: all(200) }, MISSING = { before: [403, 403, 403, 404], otherwise: all(404) };
const FINAL = { final: all(200), otherwise: all(404) };

// For each route, requests with their statuses in the order of ROLES. A POST is one that is refused last of all, so
// that none changes the contest. Entry 1 is the entrant's. SAMPLE and SECRET stand for tests' names.
const TABLE = {
    'GET /': [['/', all(200)]],
    'GET /static/*': [['/static/site.js', all(200)], ['/static/../contest.db', all(404)]],
    'GET /kit.zip': [['/kit.zip', STARTED]],
    'GET /kit/*': [['/kit/', STARTED], ['/kit/contest.ini', STARTED], ['/kit/samples/SAMPLE.inp', STARTED],
        ['/kit/samples/SECRET.inp', MISSING], ['/kit/samples/live-01.inp', MISSING],
        ['/kit/../../contest.db', all(404)], ['/kit/%2e%2e/%2e%2e/contest.ini', all(404)]],
    'GET /standings/*': ['', 'results.json', 'method.html', 'data/standings.js', 'data/entry-1.js', 'data/test-1.js'].map(name => [`/standings/${name}`, STARTED]),
    'GET /link/*': [['/link/00000000000000000000000000000000', all(404)], ['/link/', all(404)]],
    'POST /link/*': [['/link/0', all(404), { form: {} }]],
    'POST /sign-up': [['/sign-up', { before: [400, 303, 303, 400], running: [400, 303, 303, 400], otherwise: [403, 303, 303, 403] }, { form: { name: '' } }]],
    'POST /sign-out': [['/sign-out', all(303), { form: {} }]],
    'GET /entries': [['/entries', all(200)]],
    'POST /entries': [['/entries', { running: ENTRANTS(400), otherwise: ENTRANTS(403) }, { form: { name: 'main.c' } }]],
    'GET /entries/#': [['/entries/1', OWN]],
    'GET /entries/#/samples/*': [['/entries/1/samples/SAMPLE', OWN], ['/entries/1/samples/live-01', ENTRANTS(404)], ['/entries/1/samples/SECRET', ENTRANTS(404)]],
    'GET /entries/#/outputs/*': [['/entries/1/outputs/SAMPLE', OWN], ['/entries/1/outputs/live-01', ENTRANTS(404)], ['/entries/1/outputs/SECRET', ENTRANTS(404)]],
    'POST /choice': [['/choice', { running: [401, 303, 404, 401], otherwise: [401, 403, 404, 401] }, { form: { entry: 1 } }]],
    'GET /jury': [['/jury', JURY(200)]],
    'GET /jury/report/*': ['', 'entries/1.html', 'files/1.zip'].map(name => [`/jury/report/${name}`, JURY(200)]),
    'POST /jury/*': [['/jury/disqualify', JURY(409), { form: { entry: '' } }], ['/jury/nothing', JURY(404), { form: {} }]],
    'POST /api/authors': [['/api/authors', { before: all(400), running: all(400), otherwise: all(403) }, { json: {} }]],
    'POST /api/entries': [['/api/entries?name=a.c', { running: ENTRANTS(400), otherwise: ENTRANTS(403) }, { body: '' }]],
    'GET /api/entries': [['/api/entries', ENTRANTS(200)]],
    'GET /api/entries/#': [['/api/entries/1', [404, 200, 404, 404]]],
    'GET /api/standings': [['/api/standings', all(200)]],
    'GET /*': [['/results.json', FINAL], ['/index.html', FINAL], ['/contest.db', all(404)], ['/../../contest.db', all(404)]],
};

test('the table has every route of the server, and no other', () => {
    const source = fs.readFileSync(new URL('../../server/routes.c', import.meta.url), 'utf8');
    const rows = source.match(/routes\[\] = \{(.*?)\n\};/s)[1].matchAll(/\{\s*"(\w+)",\s*"([^"]+)"/g);
    assert.deepEqual([...rows].map(([, method, pattern]) => `${method} ${pattern}`), Object.keys(TABLE));
});

test('each role gets what is its own in each phase, and nothing else', async t => {
    const contest = liveContest();
    contest.command('generate', '--seed', 'seed-mark');
    const server = await serve(t, contest);
    const entrant = await server.signUp('Sample Entrant', 'contact-mark@example.org'), another = await server.signUp('Sample Rival');
    const tokens = { entrant, another, jury: server.jury };
    await server.upload(entrant, `// source-mark\n${SOLVER}`);
    const sample = (await server.judged(entrant, 1)).runs[0].test, [secret] = JSON.parse(contest.sql("SELECT * FROM tests WHERE role = 'secret'"));
    const [{ seed, salt }] = JSON.parse(contest.sql('SELECT seed, salt FROM contest'));
    const stored = hash => execFileSync('zstd', ['-dcf', path.join(contest.folder, 'store', hash.slice(0, 2), hash)], { encoding: 'utf8' });
    const traces = ({ input_hash: hash }) => [hash, stored(hash).trim()];
    const secrets = [
        ...[seed, salt, ...traces(secret)].map(text => ({ text, allowed: (role, phase) => phase === 'final' || role === 'jury' })),
        ...JSON.parse(contest.sql("SELECT * FROM tests WHERE role = 'live'")).flatMap(traces).map(text => ({ text, allowed: () => false })),
        { text: 'contact-mark', allowed: role => role === 'jury' },
        { text: 'source-mark', allowed: role => role === 'jury' || role === 'entrant' },
        ...Object.entries(tokens).map(([owner, text]) => ({ text, allowed: role => role === owner })),
    ];
    const faults = [], seen = new Set();
    for (const phase of PHASES) {
        if (phase === 'final') contest.command('finalize', '--force');
        else changeSettings(contest, { start: phase === 'before' ? '2098-01-01 00:00:00 +0000' : PAST,
            deadline: phase === 'ended' ? new Date().toISOString().replace(/\.\d+/, '') : FUTURE });
        if (phase === 'ended') await until(() => contest.sql(`SELECT 1 FROM counted_runs WHERE test = ${secret.id}`));
        for (const [address, statuses, options] of Object.values(TABLE).flat())
            for (const [place, role] of ROLES.entries()) {
                const answer = await server.ready(address.replace('SAMPLE', sample).replace('SECRET', secret.name), { ...options, token: tokens[role] });
                const wanted = (statuses[phase] ?? statuses.otherwise ?? statuses)[place], where = `${phase}, ${role}, ${address}`;
                const text = address.endsWith('.zip') && answer.status === 200
                    ? execFileSync('bsdtar', ['-xO'], { input: answer.bytes, encoding: 'utf8', maxBuffer: 2 ** 28 }) : answer.text;
                if (answer.status !== wanted) faults.push(`${where}: ${answer.status}, not ${wanted}`);
                if (!answer.headers['content-security-policy'] || answer.headers['x-content-type-options'] !== 'nosniff') faults.push(`${where}: no policy`);
                for (const one of secrets.filter(each => text.includes(each.text))) {
                    seen.add(one.text);
                    if (!one.allowed(role, phase)) faults.push(`${where}: shows ${one.text}`);
                }
            }
        if (phase === 'ended') assert.deepEqual((await server.judged(entrant, 1)).runs.filter(run => run.test === secret.name), []);
    }
    assert.deepEqual(faults, []);
    for (const text of [secret.input_hash, 'contact-mark', 'source-mark']) assert.ok(seen.has(text), `nobody saw ${text}, so the search is blind`);
    const kept = server.log() + contest.sql('.dump');
    for (const token of Object.values(tokens)) assert.ok(!kept.includes(token));
    contest.command('audit', path.join(contest.folder, 'served/site'));
    contest.command('reopen', '--reason', 'an appeal');
    assert.equal((await server.ask('/results.json')).status, 404);
});
