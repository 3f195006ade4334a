// Drives the pages that test_page.py wrote into the folder PAGES.
import assert from 'node:assert/strict';
import {readFileSync, writeFileSync} from 'node:fs';
import {test} from 'node:test';
import {pathToFileURL} from 'node:url';
import {dependencyGraph} from '../../report/dashboard/page/src/data/graph.js';
import {assertAccessible, click, follow, hash, open, page, press, rows, text} from './driver.js';

const HOSTILE = '</script><img src=x onerror=alert(1)>"\'&#?%';
/** Each view, and what it must show. */
const VIEWS = {
  overview:
    /Notices.*elsewhere\.py.*How are we doing.*Complexity.*Improving.*What should we fix first.*Simplify route.*Gates.*Folders/s,
  priorities: /Simplify route.*cyclomatic complexity 30.*Quick wins.*Hotspots.*web\/copy\.py/s,
  trends: /Score.*Debt.*Architecture score.*Measured commits.*Add a long file.*Start/s,
  folders: /Score.*Change.*web.*core/s,
  map: /Cognitive complexity of the worst function.*long\.py/s,
  findings: /route cyclomatic complexity is 30/,
  files: /7 files.*web\/copy\.py/s,
  functions: /704 functions.*route/s,
  clones: /core\/orders\.py:4–19.*renamed/s,
  'dependencies?level=folders&from=core&to=web':
    /core → web.*breaks the layers, in an import cycle.*layer core may not use/s,
  'source?path=web/copy.py&line=19': /def route.*cyclomatic complexity is 30/s,
  skipped: /vendor\/library\.py/,
};

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
]) {
  for (const [view, expected] of Object.entries(VIEWS)) {
    test(`${view}, ${colorScheme}, ${width} pixels wide`, async () => {
      await page.setViewportSize({width, height: 720});
      await page.emulateMedia({colorScheme});
      await open(view);
      assert.equal(await page.getAttribute('html', 'data-theme'), colorScheme);
      if (width > 1000) assert.match(await text(), expected);
      assert.doesNotMatch(await text(), /undefined|NaN|null|\[object/);
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        'it scrolls sideways',
      );
      await assertAccessible();
    });
  }
}

test('filters, search and order narrow the list, and survive a reload', async () => {
  await page.setViewportSize({width: 1280, height: 720});
  await page.emulateMedia({colorScheme: 'light'});
  await open('findings');
  await page.getByLabel('Severity').selectOption('error');
  await page.getByLabel('Search').fill('ROUTE copy');
  await page.getByRole('status').filter({hasText: /^2 of/}).waitFor();
  await page.getByRole('button', {name: 'Rule'}).click();
  const shown = await rows();
  assert.match(shown.join(), /cognitive-complexity.*cyclomatic-complexity/s);
  assert.equal(await hash(), '#/findings?severity=error&q=ROUTE+copy&sort=rule');
  await follow(() => page.reload());
  assert.deepEqual(await rows(), shown);
  await open('functions?rule=cognitive-complexity');
  assert.equal((await rows()).length, 1);
  await open('files?language=javascript&rule=unused-import');
  assert.match(await text(), /Nothing matches/);
});

test('a folder follows the reader through the views, and the map zooms into one', async () => {
  await open('map');
  await follow(() => page.getByRole('link', {name: /^web: /}).click({position: {x: 8, y: 8}}));
  assert.equal(await hash(), '#/map?folder=web');
  await click('Duplication');
  assert.match(await page.getByRole('link', {name: /^web\/copy\.py/}).getAttribute('class'), /heat-3/);
  await click(/^Files$/);
  assert.equal((await rows()).length, 3);
  await follow(() => page.getByLabel('Folder', {exact: false}).first().selectOption('core'));
  assert.match((await rows()).join(), /^core\/orders\.py[^,]*$/);
});

test('a deep link shows its line, and a long file or list is not all in the page', async () => {
  await open('source?path=web/long.py&line=1900');
  const target = await page.locator('.target').boundingBox();
  assert.match(await text('.target'), /^1900\s+def step633/);
  assert.ok(target.y > 0 && target.y < 720);
  assert.ok((await page.locator('.code tr').count()) < 500);
  await open('functions?sort=name');
  await page.getByRole('link', {name: 'step0', exact: true}).waitFor();
  await page.keyboard.press('End');
  await page.getByRole('link', {name: 'step699'}).waitFor();
  await page.getByRole('link', {name: 'step0', exact: true}).waitFor({state: 'detached'});
});

test('End and Home reach the ends of a list whose rows are taller than guessed', async () => {
  await open('functions?sort=-name');
  const height = () => page.evaluate(() => document.documentElement.scrollHeight);
  const guessed = await height();
  const isAtRest = (edge) =>
    ![...document.querySelectorAll('.gap')].some((gap) => {
      const {top, bottom} = gap.getBoundingClientRect();
      return bottom > -1000 && top < innerHeight + 1000;
    }) && Math.abs(scrollY - edge * (document.documentElement.scrollHeight - innerHeight)) < 1;
  for (const [key, edge] of Object.entries({End: 1, Home: 0, 'Control+End': 1})) {
    await page.keyboard.press(key);
    await page.waitForFunction(isAtRest, edge);
  }
  assert.ok((await height()) > guessed);
});

test('source carries complexity points, and a clone marks the words that differ', async () => {
  await open('source?path=web/copy.py');
  assert.equal(await page.locator('td.points[title^="if: cognitive +1"]').count(), 29);
  assert.equal(await page.locator('.copied').count(), 16);
  await click('Compare side by side');
  assert.deepEqual(new Set(await page.locator('.differs').allInnerTexts()), new Set(['total', 'amount']));
  assert.match(await text(), /Copies with other names.*16 rows\. ≈ names or literals differ: 16/s);
  assert.doesNotMatch(await text(), /100%/);
  await assertAccessible();
});

test('only an import that closes a cycle points against the order of the matrix', () => {
  const files = ['a', 'b', 'c', 'd'].map((name) => ({path: `${name}/x`, lines: {code: 1}}));
  const pairs = ['ab', 'ba', 'ca', ...Array(9).fill('dc')];
  const imports = pairs.map(([from, to]) => ({from: `${from}/x`, to: `${to}/x`}));
  assert.match(
    dependencyGraph('', files, imports, 'folders')
      .nodes.map(({key}) => key)
      .join(''),
    /^(ab|ba)cd$/,
  );
});

test('coverage is on its lines, and in the lists and the map', async () => {
  await open('source?path=web/copy.py');
  assert.match(await text('tr:has(.uncovered)'), /^21\s/);
  assert.equal(await page.locator('.covered').count(), 3);
  await open('functions?q=route');
  assert.match((await rows())[0], /66.7%/); // the line of `def` runs on import, so it does not count
  await open('map?colour=coverage');
  assert.match(
    await page.getByRole('link', {name: /^web\/copy\.py/}).getAttribute('title'),
    /Covered by tests: 75%/,
  );
});

test('a point of a chart names its commit, and the period sets what is compared', async () => {
  await open('overview');
  assert.match(await text('.standing'), /since 10 Jan 2024/);
  await page.locator('.u-over').click({position: {x: 2, y: 40}});
  assert.equal(await text('.subject'), 'Start');
  await follow(() => page.reload());
  assert.equal(await text('.subject'), 'Start');
  await click('Quarter');
  assert.match(await text('.standing'), /since 1 Mar 2024/);
});

test('hostile names, source, subjects and authors stay text', async () => {
  await open('trends');
  await page.getByRole('slider').press('Home');
  await page.getByRole('slider').press('ArrowRight');
  assert.equal(await text('.subject'), HOSTILE);
  assert.match(await text('.commit'), /a &amp; b \\u202e c/);
  await open('files');
  await click('onerror');
  assert.equal(await text('.reader .card-head h2'), `odd/${HOSTILE}.js`);
  assert.deepEqual(await page.locator('td.text').allInnerTexts(), [
    `// TODO ${HOSTILE}`,
    'export const turned = 1; // \\u202e',
  ]);
  await open('overview?folder=__proto__');
  assert.match(await text(), /1 file, 0 functions/);
  assert.equal(await page.locator('img').count(), 0);
});

test('a link that leads nowhere says so', async () => {
  for (const view of [
    encodeURIComponent(HOSTILE),
    'files?folder=%E0',
    'source?path=constructor',
    'clone?id=length',
  ]) {
    await open(view);
    assert.match(await text(), /This report has no /);
  }
  await open('files?sort=__proto__&period=x&q=%28');
  assert.match(await text(), /1 of 7 files/);
});

test('the keyboard reaches a finding and its source, and Back returns', async () => {
  await open('map');
  await press(']');
  await page.keyboard.press('/');
  await page.keyboard.type('jk[');
  await page.getByText('Nothing matches').waitFor();
  await open('findings');
  await page.keyboard.press('j');
  await press('Enter');
  assert.match(await text('.target'), /def route/);
  await follow(() => page.goBack());
  assert.equal(await hash(), '#/findings');
  await follow(() => page.getByRole('button', {name: 'dark theme'}).press('Enter'));
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
  assert.equal(await page.evaluate(() => document.activeElement.id), 'theme');
});

test('under --since the page leads with the change, and has no history', async () => {
  await open('', 'change');
  assert.match(await text(), /The change since HEAD~2 failed.*route cyclomatic.*Changed files/s);
  assert.doesNotMatch(await text(), /layer core/);
  assert.doesNotMatch(await text('.tabs'), /Trends/);
  await assertAccessible();
  await click('route cyclomatic');
  assert.equal(await page.locator('.target .edited').count(), 1);
  await open('findings?state=old', 'change');
  assert.match(await text(), /layer core/);
});

test('outside Git and without source, it says what is missing', async () => {
  for (const [view, expected] of [
    ['overview', /heading\?\s+.*Git/],
    ['priorities', /Hotspots need the commits/],
    ['source?path=web/copy.py', /--no-source.*cyclomatic complexity is 30/s],
  ]) {
    await open(view, 'bare');
    assert.match(await text(), expected);
  }
  await open('clones', 'bare');
  await click('web/copy.py');
  assert.match(await text(), /web\/copy\.py.*not in this page/s);
});

test('a file that was cut short says so', async () => {
  const whole = readFileSync(`${process.env.PAGES}/bare.html`, 'utf8');
  writeFileSync(`${process.env.PAGES}/cut.html`, whole.slice(0, -2000));
  await page.goto(pathToFileURL(`${process.env.PAGES}/cut.html`).href);
  await page.getByText('The report cannot be read').waitFor();
});
