// What the pages that test_answers.py wrote must say, and where they must lead.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {test} from 'node:test';
import {inflateSync} from 'node:zlib';
import {assertAccessible, click, follow, hash, open, page, press, rows, text} from './driver.js';

const focused = () => page.evaluate(() => document.activeElement.closest('tr, .remark')?.innerText ?? '');
const wide = () => page.setViewportSize({width: 1280, height: 720});

async function assertOnScreen(selector) {
  await page.evaluate(
    () =>
      new Promise((resolve) =>
        requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve, 100))),
      ),
  );
  const isSeen = await page.$eval(selector, (element) => {
    const {x, y} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + 4, y + 4));
  });
  assert.ok(isSeen, `${selector} is off the screen, or covered`);
}

test('main path: a large step is traced to its commit, and any other names a range and no author', async () => {
  await wide();
  await open('trends?sort=score_step');
  assert.match((await rows())[0], /^Add routes\s+\w{8} causer/);
  await open('trends');
  const ranges = (await rows()).filter((row) => /^\d+ commits/.test(row));
  assert.ok(
    ranges.length > 20 && ranges.every((row) => /\w{8}\.\.\w{8}/.test(row) && !row.includes('writer')),
  );
  await open('trends?commit=abcdef012345');
  assert.match(await text(), /abcdef012345 is not among these points/);
});

test('an import of types closes no cycle, and is marked', async () => {
  await open('dependencies?folder=kinds&level=files&from=kinds/a/x.ts&to=kinds/b/y.ts');
  assert.deepEqual([await page.locator('td.cycle').count(), await page.locator('td.loose').count()], [0, 2]);
  assert.match(await text(), /only for types.*No import cycle was found/s);
});

test('a folder lists each cycle that it has a part in, as its own page does', async () => {
  for (const [view, name] of [['?folder=core'], ['?folder=web'], ['', 'folder']]) {
    await open(`dependencies${view}`, name);
    assert.match(await text(), /Import cycles.*import cycle of 2 files/s);
  }
  await open('overview?folder=web');
  const debt = await text('.stat:has-text("Debt") strong');
  await open('overview', 'folder');
  assert.equal(await text('.stat:has-text("Debt") strong'), debt);
  assert.match(await text('#folder'), /^All of web/);
});

test('a notebook shows its code, and none of its outputs', async () => {
  await open('source?path=study.ipynb');
  const lines = await page.locator('table.code tr:has(a[tabindex]) td:last-child').allInnerTexts();
  assert.deepEqual(lines, ['# Cell 1', 'print("é")', '!ls', '# Cell 2', 'def f(a=[]): ⏎     pass']);
  assert.match(await text('.remark'), /the default of a is shared/);
});

test('new outputs and cell numbers are no edits of a notebook', async () => {
  await open('source?path=study.ipynb&edit=1', 'change');
  assert.match(await text('.stepper'), /Edit 1 of 1/);
  assert.deepEqual(await page.locator('tr.removed td:last-child').allInnerTexts(), ['!ls']);
  assert.deepEqual(await page.locator('tr.added td:last-child').allInnerTexts(), ['!pwd']);
});

test('one statement that imports a package is one import', async () => {
  await open('dependencies?level=folders&from=cmd&to=parts');
  assert.match(await text(), /cmd → parts\s+1 import\s.*and 2 other files/s);
});

test('work that is not committed has a notice, and the trend ends at it', async () => {
  await open('overview', 'later');
  const score = await text('.score strong');
  assert.match(await text(), new RegExp(`not committed.*The score is ${score} here`));
  assert.match(await text('.direction'), new RegExp(`Declining\\s+Score ${score}`));
});

test('coverage says how much was measured, and finds untested complex code', async () => {
  await open('overview');
  assert.match(await text('.stat:has-text("Coverage")'), /33\.3%\s+of 3 lines, in 2 of \d+ files/);
  for (const [order, first] of [
    ['coverage', /route\.py/],
    ['-coverage', /core\/total\.py/],
  ]) {
    await open(`files?sort=${order}`);
    assert.match((await rows())[0], first);
  }
  await open('functions');
  await page.getByLabel('Tests').selectOption('untested and complex');
  assert.match((await rows()).join(), /^route.*0%\s+1,640$/s);
});

test('the link to a clone opens the same one in a later page, or says that it is gone', async () => {
  await open('clones');
  await click('core/total.py');
  await open((await hash()).slice(2), 'later');
  assert.match(await text('.pair thead'), /core\/total\.py.*web\/total\.py/s);
  await open('clones', 'later');
  await click('app/copy.py');
  await open((await hash()).slice(2));
  assert.match(await text(), /no such clone/);
});

test('the duplicated share of a change is of the lines beside it', async () => {
  await open('', 'change');
  const [, total, share, lines] =
    /added or edited\s+(\d+)\s+Of them duplicated\s+([\d.]+)%\s+(\d+) lines/.exec(await text('.stats'));
  assert.ok(lines > 0 && Math.abs((100 * lines) / total - share) < 0.06);
});

test('a change lists its improvements, its deleted files and the partner that it left behind', async () => {
  await open('', 'change');
  assert.match(await text(), /core\/limit\.py changed without web\/limit\.js, though 8 recent commits/);
  assert.match(await text(), /Deleted files.*web\/gone\.py/s);
  await click(/eased was: cyclomatic complexity is 20/);
  assert.match(await text('.target'), /def eased/);
});

test('main path: a change reads as a diff, from edit to edit', async () => {
  await open('', 'change');
  await follow(() => page.locator('a.place', {hasText: 'app/new.py'}).click());
  assert.match(await text('.code'), /def new.*cyclomatic complexity is 60/s);
  await open('source?path=web/long.py&edit=1&show=edits', 'change');
  assert.match(await text('.code'), /14 unchanged lines/);
  assert.match(await text('.removed >> nth=0'), /x\.m5\(/);
  await press('n');
  assert.match(await text('.target'), /x\.n600\(/);
  await assertOnScreen('.target');
  await press('p');
  await press('p');
  assert.match(await hash(), /path=web\/eased\.py&edit=last/);
  assert.match(await text('.removed >> nth=0'), /withheld/);
  await assertAccessible();
});

test('a secret that the change removes is not in the page', () => {
  const blocks = [
    ...readFileSync(`${process.env.PAGES}/change.html`, 'utf8').matchAll(/id="block-\d+"[^>]*>([^<]+)/g),
  ];
  const data = blocks.map(([, block]) => inflateSync(Buffer.from(block, 'base64'))).join();
  assert.ok(data.includes('x.k318') && !/ghp_\w{30}/.test(data));
});

test('fix first starts with bugs, then errors, and says how', async () => {
  await open('priorities');
  const fixes = (await page.locator('ol.fixes li').allInnerTexts()).join('\n');
  assert.match(fixes, /null-dereference.*Simplify route.*Move .* into a function/s);
  assert.match(fixes, /^Fix (secret|null-dereference)/);
  assert.match(
    await text(),
    /Files that change together.*core\/limit\.py\s+web\/limit\.js\s+none\s+8\s+100%/s,
  );
});

test('main path: bugs lead the overview, and their steps lead through the source', async () => {
  await open('overview');
  assert.match(await text(), /Bugs and secrets.*How are we doing/s);
  await follow(() => page.locator('a.message', {hasText: 'size'}).click());
  assert.match(await text('.target'), /p->size/);
  await click('Previous step');
  assert.match(await text('.target + tr'), /step 1 of 2/);
});

test('main path: an owner has a row, and a link of its own', async () => {
  await open('owners');
  assert.match(
    (await rows()).find((row) => row.includes('@shop/web')),
    /↓ [\d.]+/,
  );
  await assertAccessible();
  await click('@shop/core');
  await follow(() => page.reload());
  assert.match(await text(), /null\.c.*Which way are we heading.*Score \d/s);
  await click(/^Files$/);
  assert.ok((await rows()).every((row) => row.startsWith('core/')));
  await open('overview?owner=@nobody');
  assert.match(await text(), /no owner “@nobody”/);
});

test('without source, a link to a line shows what is there', async () => {
  await open('source?path=web/long.py&line=2102', 'bare');
  assert.match(await text('.target'), /Line 2102.*sys/s);
});

test('main path: a phone can show every column, and lands on the linked line', async () => {
  await page.setViewportSize({width: 360, height: 640});
  await open('files');
  assert.doesNotMatch(await text('thead'), /Coverage/);
  await page.getByRole('button', {name: 'All columns'}).click();
  assert.match(await text('thead'), /Coverage/);
  await open('source?path=web/long.py&line=1503');
  await assertOnScreen('.target');
  await wide();
});

test('j goes on through a long file, and through the improvements', async () => {
  await open('source?path=web/long.py');
  for (const name of ['length', 'os', 'sys']) {
    await page.keyboard.press('j');
    assert.match(await focused(), new RegExp(`\\b${name}\\b`));
  }
  await open('', 'change');
  const seen = [];
  for (let step = 0; step < 20; step++) {
    await page.keyboard.press('j');
    seen.push(await focused());
  }
  assert.match(seen.join(), /resolved.*web\/long\.py/s);
});

test('main path: arrows only look through the folders, and Enter chooses', async () => {
  await open('files');
  await page.locator('#folder').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  assert.equal(await hash(), '#/files');
  await press('Enter');
  assert.equal(await hash(), '#/files?folder=core');
});

test('main path: the focus follows a link, and Back returns to its row', async () => {
  await open('functions?sort=name');
  await page.locator('main').press('End');
  const link = page.getByRole('link', {name: 'step690', exact: true});
  await link.focus();
  await press('Enter');
  assert.match(await focused(), /def step690/);
  await follow(() => page.goBack());
  assert.match(await focused(), /^step690/);
  await assertOnScreen(':focus');
});
