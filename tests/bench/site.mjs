// Prints each time, and its ratio to the target. Pages are opened from file:// in a browser that is already running.
import { folderUrl, launchBrowser, openPage } from '../support/browser.mjs';
import { Contest, randomNumbers } from '../support/contest.mjs';

const REPLAY_MOVES = 3000000;
const WINDOW_OPENING_MS = 3000; // for so long, a new window of the browser is busy with its own controls
const random = randomNumbers(1);
const browser = await launchBrowser();

async function timed(work) {
    const start = performance.now();
    await work();
    return (performance.now() - start) / 1000;
}

function report(what, seconds, target) {
    console.log(`${what.padEnd(48)} ${seconds.toFixed(2).padStart(6)} s   ${(seconds / target).toFixed(2)} × the target of ${target} s`);
}

/** Opens a page, and gives for each selector the time until it matches and a frame has been drawn, by the page's clock. */
async function timeOpening(contest, address, ...selectors) {
    const { page } = await openPage(browser, '', 'about:blank');
    await page.addInitScript(wanted => {
        globalThis.benchSeconds = Promise.all(wanted.map(selector => new Promise(resolve => {
            const look = () => document.querySelector(selector) ? setTimeout(() => resolve(performance.now() / 1000)) : requestAnimationFrame(look);
            requestAnimationFrame(look);
        })));
    }, selectors);
    await page.waitForTimeout(WINDOW_OPENING_MS);
    await page.goto(folderUrl(contest.site) + address, { waitUntil: 'commit' });
    return { page, seconds: await page.evaluate(() => globalThis.benchSeconds) };
}

const nextFrame = page => page.evaluate(() => new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve))));

async function largeContest() {
    const contest = new Contest('[tests]\ntest = scramble 5x5 colours=6 count=50\n');
    contest.addEntries(Array.from({ length: 1000 }, (_, i) => `Примерен Автор ${i + 1}`), (entry, test) => random(10)
        ? { verdict: 'solved', objective: contest.tests[test].reference + random(entry), cpu_ms: random(10 * entry) }
        : { verdict: 'time-limit', cpu_ms: 10000, message: 'used more than 10s of CPU time' });
    contest.command('finalize', '--force');
    report('publish 1,000 entries × 50 tests', await timed(() => contest.command('publish', contest.site)), 30);
    const { page, seconds } = await timeOpening(contest, 'index.html', '.strip[style]');
    report('its first page, with search and heat map', seconds[0], 1);
    report('  a search', await timed(() => page.getByRole('searchbox').fill('Автор 99').then(() => nextFrame(page))), 1);
    await page.getByRole('searchbox').fill('');
    report('  sorting by name', await timed(() => page.selectOption('#tools select', 'name').then(() => nextFrame(page))), 1);
    await page.close();
}

/** The moves, and then their undoing. */
function detour(moves) {
    const undoing = moves.map(move => ({ L: 'R', R: 'L', U: 'D', D: 'U' })[move[0]] + move.slice(1)).reverse();
    return `${moves.join(' ')} ${undoing.join(' ')} `;
}

/** Each test's own solution, made up to length by a detour: of a solver's moves on one, and of random moves on the other. */
async function longReplays() {
    const contest = new Contest('[tests]\ntest = shuffle 999x999 colours=99\ntest = scramble 999x999 colours=99\n');
    const kinds = [
        ['a solver’s', (count, test) => contest.solution(test).split(' ', count)],
        ['random', count => Array.from({ length: count }, () => 'LRUD'[random(4)] + (1 + random(999)))]];
    contest.addEntries(['Sample entry'], (_, index) => {
        const test = contest.tests[index], pairs = Math.ceil((REPLAY_MOVES - test.reference) / 2);
        return { verdict: 'solved', objective: test.reference + 2 * pairs, output: detour(kinds[index][1](pairs, test)) + contest.solution(test) };
    });
    contest.publishFinal();
    for (const [index, [kind]] of kinds.entries()) {
        const { page, seconds } = await timeOpening(contest, `replay.html#test=${contest.tests[index].name}&entry=1`,
            '.player canvas', '.player .primary:enabled', '[data-verdict="solved"]');
        report(`3 million moves on 999 × 999, ${kind}: start`, seconds[0], 1);
        report('  ready to play', seconds[1], 1);
        report('  all replayed, in the background', seconds[2], 5);
        const seeks = [];
        for (let i = 0; i < 20; i++)
            seeks.push(await timed(() => page.getByRole('slider').fill(String(random(REPLAY_MOVES))).then(() => nextFrame(page))));
        report('  the slowest of 20 seeks', Math.max(...seeks), 1);
        await page.close();
    }
}

await largeContest();
await longReplays();
await browser.close();
