// A receipt means that the file is on disk, whatever happens to the server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomNumbers } from '../support/contest.mjs';
import { changeSettings, childrenOf, liveContest, serve, SOLVER, until } from '../support/server.mjs';

const sha256 = body => createHash('sha256').update(body).digest('hex');
const head = (token, size) => `POST /api/entries?name=a.txt HTTP/1.1\r\nHost: x\r\nConnection: close\r\nExpect: 100-continue\r\nAuthorization: Bearer ${token}\r\nContent-Length: ${size}\r\n\r\n`;
const entriesOf = (server, token) => server.ask('/api/entries', { token }).then(answer => answer.json.entries);

async function begun(server, token, size) {
    const socket = await server.connect(head(token, size));
    await until(() => socket.received.includes('100 Continue'));
    return socket;
}

test('kill -9 of the server or its judge at 100 random moments loses and doubles no entry', async t => {
    const contest = liveContest(), random = randomNumbers(16), receipts = [];
    let server = await serve(t, contest), sent = 0;
    const token = await server.signUp('Sample');
    for (let round = 0; round < 100; round++) {
        const [judge] = await until(() => childrenOf(server.pid).length && childrenOf(server.pid));
        // Most are no program, and are soon rejected. The sources keep the judge at work.
        const uploads = Promise.all([0, 1].map(async place => {
            const isSource = round % 50 === 0 && !place, body = `${isSource ? SOLVER : 'x'.repeat(random(200000))}// ${sent++}\n`;
            const answer = await server.ask(`/api/entries?name=${isSource ? 'a.c' : 'a.txt'}`, { token, body }).catch(() => null);
            if (answer) assert.equal(answer.status, 202, answer.text);
            if (answer) receipts.push([answer.json.number, sha256(body)]);
        }));
        await sleep(random(60));
        if (round % 2) await server.stop('SIGKILL');
        else process.kill(judge, 'SIGKILL');
        await uploads;
        if (round % 2) server = await serve(t, contest);
        else await until(() => !childrenOf(server.pid).includes(judge));
    }
    const entries = await until(() => entriesOf(server, token).then(list => list.every(entry => entry.done) && list));
    const stored = new Map(entries.map(entry => [entry.number, entry.sha256]));
    assert.ok(receipts.length >= 100);
    assert.deepEqual(receipts.map(([number]) => [number, stored.get(number)]), receipts);
    assert.equal(new Set(stored.values()).size, entries.length);
    assert.equal(entries.filter(entry => entry.status === 'judged').length, 1);
    contest.command('fsck');
});

test('an upload that is cut off or ends late leaves nothing', async t => {
    const contest = liveContest(), server = await serve(t, contest), token = await server.signUp('Sample');
    const files = () => fs.readdirSync(path.join(contest.folder, 'served'))
        .concat(fs.readdirSync(`/proc/${server.pid}/fd`).filter(fd => fs.statSync(`/proc/${server.pid}/fd/${fd}`, { throwIfNoEntry: false })?.nlink === 0));
    const cut = await begun(server, token, 1000);
    assert.equal(files().length, 1);
    cut.end('half');
    await until(() => files().length === 0);
    const unfinished = '--part\r\nContent-Disposition: form-data; name="file"; filename="a.c"\r\n\r\nint main() { return 0; }\n';
    assert.equal((await server.ask('/entries', { token, body: unfinished, headers: { 'content-type': 'multipart/form-data; boundary=part' } })).status, 400);
    const late = await begun(server, token, 4);
    changeSettings(contest, { deadline: '2021-01-01 00:00:00 +0000' });
    late.write('late');
    assert.match(await late.ended, /HTTP\/1.1 403.*"ended"/s);
    assert.deepEqual(await entriesOf(server, token), []);
});

test('an upload is read while a command has the contest to itself, and is timed by its last byte', async t => {
    const contest = liveContest(), server = await serve(t, contest), token = await server.signUp('Sample');
    const command = spawn('flock', [contest.folder, 'sh', '-c', 'echo held && cat']), now = () => Math.floor(Date.now() / 1000);
    t.after(() => command.stdin.end());
    await once(command.stdout, 'data');
    const upload = await begun(server, token, 4);
    await sleep(1000);
    const before = now();
    upload.write('last');
    await sleep(1000);
    command.stdin.end();
    assert.match(await upload.ended, /HTTP\/1.1 202/);
    const [{ received_at: at }] = JSON.parse(contest.sql('SELECT received_at FROM entries'));
    assert.ok(before <= at && at <= now(), `${at} is not from ${before} to ${now()}`);
});

test('parallel uploads that are refused leave nothing in the store', async t => {
    const contest = liveContest({ interval: '1000s' }), server = await serve(t, contest), token = await server.signUp('Sample');
    const bodies = [...'abcdef'].map(letter => letter.repeat(1 << 20)), uploads = [];
    for (const body of bodies) uploads.push(await begun(server, token, body.length + 1));
    await Promise.all(uploads.map((upload, i) => new Promise(sent => upload.write(bodies[i], sent))));
    for (const upload of uploads) upload.write('.');
    const statuses = (await Promise.all(uploads.map(upload => upload.ended))).map(text => text.match(/HTTP\/1.1 ([245]\d\d)/)[1]);
    const stored = fs.readdirSync(path.join(contest.folder, 'store'), { recursive: true }).join();
    assert.deepEqual([...statuses].sort(), ['202', '429', '429', '429', '429', '429']);
    assert.deepEqual(bodies.map(body => stored.includes(sha256(`${body}.`))), statuses.map(status => status === '202'));
});

test('SIGTERM lets an upload end, and takes the judge along', async t => {
    const contest = liveContest(), server = await serve(t, contest), token = await server.signUp('Sample');
    const [judge] = await until(() => childrenOf(server.pid).length && childrenOf(server.pid));
    await assert.rejects(serve(t, contest), /another 'serve' is running/);
    const upload = await begun(server, token, 4), stopped = server.stop();
    await until(() => !fs.existsSync(`/proc/${judge}`));
    upload.write('last');
    assert.match(await upload.ended, /HTTP\/1.1 202/);
    assert.deepEqual(await stopped, [0, null]);
    assert.ok(!fs.existsSync(path.join(contest.folder, 'served')));
});

test('a full disk gives a clear refusal and no receipt, until there is room again', async t => {
    const contest = liveContest(), small = `${contest.folder}-small`;
    fs.mkdirSync(small);
    const wrapper = ['bwrap', '--dev-bind', '/', '/', '--die-with-parent', '--size', String(16 << 20), '--tmpfs', small,
        'sh', '-c', 'cp -a "$0/." "$3" && exec "$@"', contest.folder];
    const server = await serve(t, { folder: small }, { wrapper }), token = await server.signUp('Sample');
    const filler = `/proc/${childrenOf(server.pid)[0]}/root${small}/filler`, underWay = await begun(server, token, 500000);
    assert.throws(() => fs.writeFileSync(filler, Buffer.alloc(17 << 20)), /ENOSPC/);
    underWay.write(Buffer.alloc(500000));
    assert.match(await underWay.ended, /HTTP\/1.1 507.*"disk-full"/s);
    assert.equal((await server.ask('/api/entries?name=a.c', { token, body: SOLVER })).status, 507);
    assert.deepEqual(await entriesOf(server, token), []);
    fs.rmSync(filler);
    assert.equal((await server.upload(token, SOLVER)).number, 1);
});

test('a half-saved contest.ini reaches neither the pages nor the kit, and the jury is told', async t => {
    const contest = liveContest(), server = await serve(t, contest);
    await until(() => fs.existsSync(path.join(contest.folder, 'watch.lock')));
    await server.judged(...await server.signUp('Sample').then(async token => [token, (await server.upload(token, 'x', 'a.txt')).number]));
    fs.writeFileSync(path.join(contest.folder, 'contest.ini'), '[contest]\ntitle = Hal');
    await until(() => server.ask('/jury', { token: server.jury }).then(answer => answer.text.includes('half saved')));
    assert.match((await server.ready('/kit/contest.ini')).text, /title = Sample contest/);
    assert.match((await server.ask('/')).text, /2099-01-01/);
});
