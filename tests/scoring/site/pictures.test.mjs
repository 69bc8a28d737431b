// The site of a pack with fractions, a sum and a visualiser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import test from 'node:test';
import { fileURLToPath } from 'node:url';
import { folderUrl, launchBrowser, openPage } from '../../support/browser.mjs';
import { SHIFTJUDGE, scratchFolder } from '../../support/contest.mjs';

test('an entry\'s page shows its fractions, their sum and its pictures, on a phone too', async t => {
    const cwd = scratchFolder(), run = (program, ...words) => execFileSync(program, words, { cwd, stdio: 'pipe' });
    run('bash', '-c', '. "$0" && halves_pack', fileURLToPath(new URL('../../support/packs.bash', import.meta.url)));
    for (const line of ['init --task halves', 'generate', 'submit entries/echo.py', 'judge', 'finalize', 'publish site'])
        run(SHIFTJUDGE, '-C', 'contest', ...line.split(' '));
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const { page, troubles } = await openPage(browser, folderUrl(path.join(cwd, 'site')), 'entry.html#entry=1', { viewport: { width: 390, height: 750 } });
    assert.match(await page.locator('table.sum').innerText(), /Weighted sum.*1000\.51 \+ 1\.51\s+1002\.02/s);
    assert.match(await page.locator('strong.best').first().innerText(), /^1000\.51$/);
    await page.locator('button.show-picture').first().click();
    assert.equal(await page.locator('dialog img[src]').evaluate(image => image.decode().then(() => image.naturalWidth)), 2001);
    assert.deepEqual(troubles, []);
});
