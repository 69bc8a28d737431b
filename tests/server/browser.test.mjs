// The entrant's and the jury's paths in Chromium, and the main one in Firefox. PICTURES names a folder for screenshots.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import test from 'node:test';
import { launchBrowser, openPage } from '../support/browser.mjs';
import { scratchFolder } from '../support/contest.mjs';
import { launchFirefox } from '../support/firefox.mjs';
import { liveContest, serve, SOLVER, until } from '../support/server.mjs';

const NAME = 'Sample <img src=x onerror=alert(1)> {{x}}';
const WRONG = '#include <stdio.h>\n'
    + 'int main(void) { puts("<b>hello</b>"); fputs("U1", fopen("SHIFTING.OUT", "w")); return 0; }\n';

/** No page may scroll sideways, on a phone or on a desktop. */
async function look(page, name) {
    for (const width of [375, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
        if (process.env.PICTURES) await page.screenshot({ path: `${process.env.PICTURES}/${name}-${width}.png`, fullPage: true });
    }
}

async function signUp(page) {
    await page.fill('[name=name]', NAME);
    await page.fill('[name=email]', 'sample@example.org');
    await page.click('form button');
}

async function act(page, action, fields = {}) {
    await page.click(`#${action} summary`);
    for (const [name, value] of Object.entries(fields)) await page.fill(`#${action} [name=${name}]`, value);
    await Promise.all([page.waitForNavigation(), page.click(`#${action} button`)]);
    return page.textContent('#outcome');
}

test('an entrant and the jury go from signing up to the final site', async t => {
    const contest = liveContest(), server = await serve(t, contest), browser = await launchBrowser(), root = `${server.address}/`;
    t.after(() => browser.close());
    await server.ready('/kit/');
    const { page, troubles } = await openPage(browser, root, 'kit/');
    await page.waitForSelector('#commitment');
    await look(page, 'rules');
    const watcher = await openPage(browser, root, 'standings/');
    await page.click('nav >> text=My entries');
    assert.match(await page.textContent('#privacy'), /Your name and your results will be public/);
    await look(page, 'sign-up');
    await signUp(page);
    assert.match(await page.textContent('#link[open] pre'), /\/link\/[0-9a-f]{32}$/);
    await page.setInputFiles('[name=file]', { name: 'solver.c', mimeType: 'text/plain', buffer: Buffer.from(SOLVER) });
    await page.click('#upload button');
    await page.waitForSelector('#status .status-judged');
    assert.equal(await page.locator('#live .verdict.good').count(), 2);
    await watcher.page.waitForSelector('#progress path.dots', { state: 'attached' });
    assert.equal(await watcher.page.textContent('#standings tbody bdi'), NAME);
    await watcher.page.waitForSelector('#standings td.heat');
    await look(watcher.page, 'standings');

    await page.goto(`${root}entries`);
    await page.fill('[name=code]', WRONG);
    await page.selectOption('[name=name]', 'main.c');
    await page.click('#paste button');
    await page.waitForSelector('#status .status-judged');
    assert.match(await page.textContent('#log'), /gcc/);
    await look(page, 'entry');
    await page.click('#samples a');
    assert.match(await page.textContent('#console'), /<b>hello/);
    await page.waitForSelector('#sample-replay [data-verdict=unsolved]');
    await look(page, 'sample');
    await page.goto(`${root}entries`);
    await page.click('[data-entry="1"] button');
    await page.waitForSelector('[data-entry="1"] >> text=counts, by your choice');
    await look(page, 'entries');

    const jury = await openPage(browser, root, `link/${server.jury}`);
    await act(jury.page, 'notice', { text: 'A <b>notice</b>\nof two lines' });
    await page.goto(root);
    assert.match(await page.textContent('#notices'), /A <b>notice/);
    await look(page, 'home');
    assert.match(await act(jury.page, 'disqualify', { entry: '1', reason: 'a trial' }), /disqualified/);
    await act(jury.page, 'reinstate', { entry: '1', reason: 'a mistake' });
    await act(jury.page, 'approve', { entry: '1', reason: 'seen' });
    await act(jury.page, 'rejudge', { entry: '1', reason: 'to be sure' });
    const token = (await act(jury.page, 'link', { author: '1' })).match(/[0-9a-f]{32}/)[0];
    await look(jury.page, 'jury');
    await jury.page.goto(`${root}jury/report/entries/1.html`);
    await look(jury.page, 'report');
    await act(jury.page, 'adjust', { points: '2,5', reason: 'neat' });
    await server.judged(token, 1);
    contest.command('judge');
    assert.match(await act(jury.page, 'finalize'), /The standings are final/);
    assert.deepEqual(JSON.parse(contest.sql("SELECT action FROM log WHERE actor = 'jury'")).map(row => row.action),
        ['notice', 'disqualify', 'reinstate', 'approve', 'rejudge', 'link', 'adjust', 'finalize']);
    await server.ready('/');
    await watcher.page.waitForSelector('#state >> text=Final standings');
    assert.deepEqual([...troubles, ...watcher.troubles, ...jury.troubles].filter(text => !text.includes('503')), []);
});

test("another's link can be declined, a failure leads back, and the jury's form publishes a write-up", async t => {
    const contest = liveContest(), server = await serve(t, contest), browser = await launchBrowser(), root = `${server.address}/`;
    t.after(() => browser.close());
    const own = await server.signUp('Ana Sample'), other = await server.signUp('Bo Sample'), folder = scratchFolder();
    fs.writeFileSync(`${folder}/main.c`, WRONG);
    fs.writeFileSync(`${folder}/doc.html`, '<p>Write to sample@example.org');
    await server.upload(own, execFileSync('bsdtar', ['--format', 'zip', '-cf', '-', '-C', folder, 'main.c', 'doc.html']), 'entry.zip');
    const { page } = await openPage(browser, root, `link/${own}`);
    for (const [answer, name] of [['It is not mine', 'Ana Sample'], ['This is my link', 'Bo Sample']]) {
        await page.goto(`${root}link/${other}`);
        await look(page, 'link');
        await Promise.all([page.waitForURL(`${root}entries`), page.click(`text=${answer}`)]);
        assert.equal(await page.textContent('h1'), name);
    }

    await server.judged(own, 1);
    await page.goto(`${root}link/${server.jury}`);
    await page.goto(`${root}jury/report/entries/9.html`);
    await look(page, 'failure');
    assert.equal(await page.getAttribute('#content a', 'href'), '/jury');
    await page.goto(`${root}jury/report/`);
    await look(page, 'overview');
    assert.equal(await page.textContent('#confidence + p'), 'No entry is in the running for one.');
    await page.goto(`${root}jury/report/entries/1.html`);
    await page.locator('iframe').scrollIntoViewIfNeeded();
    assert.match(await page.frameLocator('iframe').locator('p').textContent(), /Write to/);
    assert.match(await act(page, 'write-up'), /contact details.*'shiftjudge write-up author1-1 --page FILE'/s);
    await page.check('#write-up [name=force]');
    await look(page, 'write-up');
    await Promise.all([page.waitForNavigation(), page.click('#write-up button')]);
    assert.match(await page.textContent('#outcome'), /The final site shows it/);
});

test('the forms work in Bulgarian and without JavaScript', async t => {
    const server = await serve(t, liveContest({ language: 'bg' })), browser = await launchBrowser();
    t.after(() => browser.close());
    const { page } = await openPage(browser, `${server.address}/`, 'entries', { javaScriptEnabled: false });
    await signUp(page);
    await page.fill('[name=code]', 'int main() { <b>oops }');
    await page.selectOption('[name=name]', 'main.c');
    await page.click('#paste button');
    await page.waitForSelector('#findings >> text=Какво да поправите');
    assert.match(await page.textContent('#log'), /<b>oops/);
});

test('an entrant signs up, pastes code and sees it ranked in Firefox', async t => {
    const server = await serve(t, liveContest()), firefox = await launchFirefox(t);
    await firefox.go(`${server.address}/entries`);
    await firefox.fill({ name: 'Sample', email: 'sample@example.org' });
    await firefox.click('form button');
    await until(() => firefox.text('#link pre'));
    await firefox.fill({ code: SOLVER, name: 'main.c' });
    await firefox.click('#paste button');
    await until(() => firefox.text('#status .status-judged'));
    await firefox.click('#samples a');
    await until(() => firefox.text('#sample-replay [data-verdict=solved]'));
    await firefox.go(`${server.address}/standings/`);
    assert.equal(await until(() => firefox.text('#standings tbody bdi')), 'Sample');
});
