// The published pages and the kit's replay page, in Chromium.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import test from 'node:test';
import { folderUrl, launchBrowser, openPage } from '../../support/browser.mjs';
import { Contest } from '../../support/contest.mjs';

const HOSTILE = '</script><img src=x onerror=alert(1)>{{title}} "&amp;\u2028\u202e';
const NAMES = ['Sample Zeta', 'Примерен Автор Първи', HOSTILE, 'Sample Álpha', 'Sample wrong', `Sample${'long'.repeat(25)}`];
const PLAN = '[tests]\ntest = scramble 4x3 colours=4\ntest = shuffle 40x6 colours=12 weight=2\n';
const PAGES = ['index.html', 'entry.html#entry=5', 'entry.html#entry=3&versus=6', 'tests.html', 'test.html#test=01', 'test.html#test=02',
    'replay.html#test=01&entry=5', 'replay.html#test=02', 'method.html'];
const POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:";
const PHONE = { viewport: { width: 340, height: 700 }, colorScheme: 'dark' };

/** Entry N wastes N - 1 pairs of moves, and the earlier ones are slower. The fifth fails, and the sixth is an exhibition. */
function makeContest(language) {
    const made = new Contest(`[contest]\ntitle = Sample <b>contest</b>\nlanguage = ${language}\n${PLAN}`);
    const failures = [
        { verdict: 'bad-move', output: 'L1 U2 R9 <b>', message: HOSTILE },
        { verdict: 'unsolved', output: `${made.solution(made.tests[1])} D40` }];
    made.addEntries(NAMES, (entry, index) => entry === 4 ? failures[index] : made.solvedRun(index, entry, 90 - entry));
    made.command('amend', '6', 'exhibition=yes');
    made.command('adjust', '1', '1.5', '--reason', HOSTILE);
    made.command('publish', path.join(made.folder, 'provisional'));
    made.publishFinal();
    return made;
}

const contest = makeContest('en'), site = folderUrl(contest.site), solution = contest.solution(contest.tests[0]);
const browser = await launchBrowser();

/** A test of one page, which also fails on any error in the console and any outside request. */
function pageTest(name, address, steps, { root = site, ...options } = {}) {
    return test(name, async () => {
        const { page, troubles } = await openPage(browser, root, address, options);
        try {
            await steps(page);
            assert.deepEqual(troubles, []);
        } finally {
            await page.close();
        }
    });
}

const visibleEntries = page => page.$$eval('#standings tbody tr:not([hidden])', rows => rows.map(row => Number(row.dataset.entry)));
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const waitForText = (page, text) => page.getByText(text).first().waitFor();

/** Every page shows its content, in full words, within the width of the screen, and with people's markup as text. */
async function visitAll(page, root, addresses) {
    for (const address of addresses) {
        await page.goto('about:blank');
        await page.goto(root + address);
        await page.waitForSelector(address === 'index.html' ? '.plot svg' : address.startsWith('replay') ? '#outcome[data-verdict]' : 'main table');
        assert.doesNotMatch(await page.innerText('body'), /undefined|NaN|null|\[object|\{\{(?!title\})/, address);
        assert.equal(await page.locator('body :is(img[onerror], b)').count(), 0, address);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), 0, address);
    }
}

await pageTest('every page works from a folder', 'method.html', page => visitAll(page, site, PAGES));

const bulgarian = makeContest('bg');
const server = http.createServer((request, response) => {
    const name = new URL(request.url, 'http://localhost').pathname;
    const type = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript; charset=iso-8859-1' }[path.extname(name)];
    response.writeHead(200, { 'content-type': type, 'content-security-policy': POLICY }).end(fs.readFileSync(path.join(bulgarian.folder, name)));
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const served = `http://127.0.0.1:${server.address().port}/site/`;

await pageTest('every page works from a host with a strict security policy, in Bulgarian, on a phone', 'entry.html#entry=2', async page => {
    assert.equal(await page.innerText('h1'), NAMES[1]);
    await waitForText(page, 'Изпълнения');
    await visitAll(page, served, PAGES);
    await page.goto(`${served}index.html`);
    const strip = await page.locator('.strip').first().boundingBox(), name = await page.locator('tbody .name').first().boundingBox();
    assert.ok(name.width > 150 && strip.y >= name.y + name.height, 'the heat map is under the name');
}, { root: served, ...PHONE });
server.close();

await pageTest('the standings can be read without JavaScript', 'index.html', async page => {
    const { entries } = JSON.parse(contest.command('rank', '--format', 'json'));
    assert.deepEqual(await page.locator('tbody .name a').allTextContents(), entries.map(entry => entry.name));
    assert.deepEqual(await page.locator('tbody .rank').allTextContents(), ['1', '2', '3', '4', '5', '–']);
    assert.deepEqual(await page.locator('tbody .points').allTextContents(), entries.map(entry => entry.points.toFixed(2)));
    assert.equal(await page.locator('.winners li').count(), 3);
}, { javaScriptEnabled: false });

await pageTest('the standings sort by keyboard and by menu', 'index.html', async page => {
    await page.getByRole('button', { name: 'Mean time' }).press('Enter');
    assert.deepEqual(await visibleEntries(page), [6, 4, 3, 2, 1, 5]);
    await page.keyboard.press('Enter');
    assert.deepEqual(await visibleEntries(page), [1, 2, 3, 4, 6, 5]);
    assert.equal(await page.getAttribute('th.time', 'aria-sort'), 'descending');
    await page.selectOption('#tools select', 'name');
    assert.deepEqual(await visibleEntries(page), [3, 4, 5, 1, 6, 2]);
    await page.selectOption('#tools select', { label: 'Test 02' });
    assert.deepEqual(await visibleEntries(page), [1, 2, 3, 4, 6, 5]);
});

await pageTest('search ignores case, accents and the order of words', 'index.html', async page => {
    for (const [text, expected] of [['ПЪРВИ примерен', [2]], ['alpha', [4]], ['#5', [5]], ['.*', []], ['', [1, 2, 3, 4, 5, 6]]]) {
        await page.getByRole('searchbox').fill(text);
        assert.deepEqual(await visibleEntries(page), expected, text);
    }
});

await pageTest('the heat map marks failures and leads to the run; the plot has those who solved something', 'index.html', async page => {
    const strip = page.locator('[data-entry="5"] .strip[style]');
    assert.match(await strip.getAttribute('style'), /--failed.*--failed/);
    assert.match(await page.getAttribute('[data-entry="1"] .strip[style]', 'style'), /--heat-6.*--heat-6/);
    await page.waitForSelector('.plot circle');
    assert.equal(await page.locator('.plot circle').count(), 5);
    await strip.click({ position: { x: 5, y: 5 } });
    assert.match(await page.innerText('.chosen'), /^01.*Illegal move/s);
});

await pageTest('an entry shows its sums, and is compared with another', 'entry.html#entry=1', async page => {
    const { reference } = contest.tests[0];
    await waitForText(page, `100 × ${reference} ÷ ${reference} × (1 − 0.2 × 0 ÷ 10)`);
    assert.deepEqual(await page.locator('.sum td').allTextContents(), ['100', '+1.5', '101.5']);
    await page.selectOption('#versus', '5');
    await waitForText(page, 'Tests ahead: 2. Behind: 0. Level: 0.');
});

await pageTest('a replay steps, scrubs, and plays to the target', 'replay.html#test=01&entry=2', async page => {
    const length = contest.tests[0].reference + 2, position = () => page.innerText('#position');
    await press(page, 'Step forward');
    await page.keyboard.press('ArrowRight');
    await press(page, 'Step back');
    assert.equal(await position(), `Move 1 of ${length}`);
    await page.getByRole('slider').fill('2');
    assert.notEqual(await page.innerText('#in-place'), 'In place: 12 of 12');
    await page.selectOption('.player select', '20');
    await press(page, 'Play');
    await waitForText(page, `Move ${length} of ${length}`);
    assert.equal(await page.innerText('#in-place'), 'In place: 12 of 12');

    // The colours on the screen are the target's, near the lower left corner of each tile.
    const [board, target] = await page.$$eval('.player canvas', canvases => canvases.map(canvas => Array.from({ length: 12 }, (_, i) => {
        const size = canvas.width / 4, copy = new OffscreenCanvas(1, 1).getContext('2d');
        copy.drawImage(canvas, -Math.round((i % 4 + 0.2) * size), -Math.round((Math.floor(i / 4) + 0.8) * size));
        return copy.getImageData(0, 0, 1, 1).data.join();
    })));
    assert.deepEqual(board, target);
    assert.ok(new Set(board).size > 1);
});

await pageTest('a replay shows where a run went wrong', 'replay.html#test=01&entry=5', async page => {
    await waitForText(page, 'Move 3, on line 1 of the file, at “R9 <b>”: the board has 3 rows.');
    await page.goto(`${site}replay.html#test=02&entry=5`);
    await waitForText(page, 'column 40');
    await press(page, 'Show where it went wrong');
    await waitForText(page, 'From row 1, column 33');
});

await pageTest('a visitor solves a small board', 'test.html#test=01', async page => {
    const canvas = page.locator('.pad canvas');
    await canvas.scrollIntoViewIfNeeded();
    const { x, y, width } = await canvas.boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + 5 + width / 2, y + 5, { steps: 4 });
    await page.mouse.up();
    assert.equal(await page.innerText('.played'), 'R1 R1');
    await press(page, 'Start again');
    const phrases = { L: 'row # left', R: 'row # right', U: 'column # up', D: 'column # down' };
    for (const move of solution.split(' ')) await press(page, `Shift ${phrases[move[0]].replace('#', move.slice(1))}`);
    await waitForText(page, 'the same as the best entry');
});

await pageTest('a provisional site says so, and has no boards', 'test.html#test=01', async page => {
    await waitForText(page, 'published with the final standings');
    assert.match(await page.innerText('#provisional'), /Provisional/);
    assert.equal(await page.locator('canvas, .watch').count(), 0);
}, { root: folderUrl(path.join(contest.folder, 'provisional')) });

await pageTest('an address that names nothing says so; the theme is switched and kept', 'entry.html#entry=99', async page => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await waitForText(page, 'names no entry or test');
    const light = await background();
    await press(page, 'Switch between light and dark');
    await page.reload();
    assert.notEqual(await background(), light);
});

const kit = path.join(contest.folder, 'kit');
contest.command('kit', kit);

await pageTest('the kit’s page judges files that are chosen or dropped, with no other file', 'replay.html', async page => {
    const board = fs.readFileSync(path.join(contest.folder, 'exported', '01.inp'));
    const choose = (slot, buffer) => page.setInputFiles(slot, { name: 'file.txt', mimeType: 'text/plain', buffer });
    await choose('#board', Buffer.from('4 3 4\n1 2 3\n'));
    await waitForText(page, 'the number of tiles on line 2 is 3');
    await choose('#board', board);
    await page.waitForSelector('#reachable');
    for (const [moves, verdict] of [[solution, 'solved'], [`${solution} L1 U1`, 'unsolved'], [`3\n${solution}`, 'bad-move']]) {
        const dataTransfer = await page.evaluateHandle(text => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], 'Shifting.out'));
            return transfer;
        }, moves);
        await page.dispatchEvent('h1', 'drop', { dataTransfer });
        await page.waitForSelector(`#outcome[data-verdict="${verdict}"]`);
    }
    assert.equal(await page.locator('[src], link[rel="stylesheet"]').count(), 0);
}, { root: folderUrl(kit) });

await pageTest('a long solution plays from its opening, and a jump waits for the rest', 'replay.html', async page => {
    // The worker's findings are held back, and let through one at a time.
    await page.evaluate(() => {
        const held = globalThis.held = [];
        globalThis.Worker = class extends Worker {
            set onmessage(take) { super.onmessage = event => held.push(() => take(event)); }
        };
    });
    const letThrough = () => page.waitForFunction(() => globalThis.held.length).then(() => page.evaluate(() => globalThis.held.shift()()));
    const length = 400000 + contest.tests[0].reference, all = length.toLocaleString('en');
    await page.setInputFiles('#board', path.join(contest.folder, 'exported', '01.inp'));
    await page.setInputFiles('#solution', { name: 'long.out', mimeType: 'text/plain', buffer: Buffer.from('L1 R1 '.repeat(200000) + solution) });
    await waitForText(page, 'Move 0 of …');
    await letThrough();
    await press(page, 'Play');
    await page.waitForFunction(() => /Move [1-9].* of …/.test(document.querySelector('#position').textContent));
    await press(page, 'To the end');
    await letThrough();
    assert.notEqual(await page.innerText('#position'), `Move ${all} of ${all}`);
    assert.equal(await page.locator('[data-verdict]').count(), 0);
    await page.waitForFunction(() => globalThis.held.splice(0).forEach(take => take()) ?? document.querySelector('[data-verdict="solved"]'));
    assert.deepEqual([await page.innerText('#position'), await page.innerText('#in-place')], [`Move ${all} of ${all}`, 'In place: 12 of 12']);
}, { root: folderUrl(kit) });

const pack = new Contest('', { task: 'installer' });
pack.addEntries(NAMES.slice(0, 3), (entry, index) =>
    entry === 2 ? { verdict: 'unsolved', output: 'x' } : { verdict: 'solved', objective: pack.tests[index].reference - entry, output: 'y' });
pack.publishFinal();

await pageTest('a task pack’s site has its own words and its statement, and no boards or replays', 'index.html', async page => {
    const root = folderUrl(pack.site), testPage = `test.html#test=${pack.tests[0].name}`;
    await waitForText(page, 'Score against time');
    for (const name of ['tests.html', 'entry.html#entry=3', testPage]) {
        await visitAll(page, root, [name]);
        await waitForText(page, name === testPage ? 'The test’s own solution' : '“Reference”');
        assert.doesNotMatch(await page.locator('main').innerText(), /bound|proven/i);
    }
    await waitForText(page, 'Wrong answer');
    assert.equal(await page.locator('canvas, .watch').count(), 0);
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Save' }).first().click()]);
    assert.equal(fs.readFileSync(await download.path(), 'utf8'), 'y');
    await page.goto(`${root}method.html`);
    await page.getByText('Read the task’s statement').click();
    await waitForText(page, 'translucation');
}, { root: folderUrl(pack.site) });

const long = new Contest('[tests]\ntest = scramble 5x5 colours=9 moves=2 count=503\n');
long.addEntries(NAMES.slice(0, 2), (entry, index) => ({ verdict: 'solved', objective: 2 + entry * index }));
long.command('publish', long.site);

await pageTest('a long table is shown in parts, and opens at the chosen test', 'entry.html#entry=2&versus=1&test=502', async page => {
    const names = table => page.locator(`${table} tbody th a`).allInnerTexts();
    assert.equal(await page.locator('.chosen th a').innerText(), '502');
    assert.deepEqual(await names('.cards'), ['501', '502', '503']);
    assert.equal((await names('.versus')).length, 500);
    await page.getByLabel('Rows shown, of 503').first().selectOption('501–503');
    await page.getByLabel('Rows shown, of 503').last().selectOption('1–500');
    assert.deepEqual(await names('.versus'), ['501', '502', '503']);
    assert.equal((await names('.cards')).at(-1), '500');
    assert.equal(await page.locator('.chosen').count(), 0);
    assert.match(await page.locator('.sum').innerText(), /\(([\d.]+ \+ ){10}… \+ [\d.]+\) ÷ 503/);
}, { root: folderUrl(long.site) });

await browser.close();
