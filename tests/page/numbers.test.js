// Every number that two views share, read from the pages of a real project that test_answers.py wrote.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {open, page, text} from './driver.js';

const numberIn = (words) => Number(/[\d,]+/.exec(words)?.[0].replaceAll(',', '') ?? 0);

/** The overview's figures, by their labels. */
async function overview(settings, name) {
  await open(`overview?${settings}`, name);
  const stats = await page.$$eval('.stat', (all) =>
    all.map((stat) => [...stat.children].slice(0, 2).map((part) => part.textContent)),
  );
  const [files, functions] = /([\d,]+) files?, ([\d,]+) function/.exec(await text('.standing')).slice(1);
  return {...Object.fromEntries(stats), Score: await text('.score strong'), files, functions};
}

/** The cells of the row whose first cell is `name`, by their headings. */
async function rowOf(view, name) {
  await open(view);
  const [heads, ...rows] = await page.$$eval('.list tr', (all) =>
    all.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );
  const row = rows.find(([first]) => first === name);
  return Object.fromEntries(
    heads.map((head, index) => [head.replace(/[↑↓]/, ''), row[index].replace(/^[A-F](?=\d)/, '')]),
  );
}

async function countOf(view, name) {
  await open(view, name);
  return numberIn((await page.locator('.count').count()) ? await text('.count') : '');
}

function assertShared(row, figures, least) {
  const shared = Object.keys(row).filter((label) => label in figures);
  assert.ok(shared.length >= least);
  for (const label of shared) assert.equal(row[label], figures[label], label);
}

for (const settings of ['', 'folder=lib/rules', 'folder=lib/linter', 'owner=@rules']) {
  test(`the lists have what the overview counts: ${settings}`, async () => {
    const figures = await overview(settings);
    const lists = {
      files: 'files?',
      functions: 'functions?',
      Errors: 'findings?severity=error&',
      Warnings: 'findings?severity=warning&',
    };
    assert.ok(numberIn(figures.Errors) + numberIn(figures.Warnings) > 0);
    for (const [label, view] of Object.entries(lists))
      assert.equal(await countOf(view + settings), numberIn(figures[label]), label);
    const copies =
      (await countOf(`findings?rule=duplicate-code&${settings}`)) +
      (await countOf(`findings?rule=similar-code&${settings}`));
    assert.equal(await countOf(`clones?${settings}`), copies);
  });
}

for (const name of ['rules', 'linter']) {
  test(`a folder, its row, its owner and its own page agree: ${name}`, async () => {
    const figures = await overview(`folder=lib/${name}`);
    assert.deepEqual(await overview('', name), figures);
    assert.deepEqual(await overview(`owner=@${name}`), figures);
    assertShared(await rowOf('folders', `lib/${name}`), figures, 6);
    assertShared(await rowOf('owners', `@${name}`), figures, 5);
    for (const view of ['findings', 'clones'])
      assert.equal(await countOf(view, name), await countOf(`${view}?folder=lib/${name}`));
  });
}

test('a file has the same numbers in the list, on the map and in its source', async () => {
  const path = 'lib/linter/linter.js';
  const row = await rowOf('files?q=linter/linter.js', path);
  await open(`source?path=${path}`);
  assert.ok((await text('.reader .aside')).includes(`${row['Code lines']} code lines · ${row.Debt} of debt`));
  assert.equal(numberIn(await text('.outline h2 >> nth=0')), numberIn(row.Findings));
  assert.equal(await countOf(`findings?q=${path}+`), numberIn(row.Findings));
  for (const [colour, label] of Object.entries({
    complexity: 'Highest cognitive',
    findings: 'Findings',
    duplication: 'Duplicated',
  })) {
    await open(`map?folder=lib/linter&colour=${colour}`);
    const title = await page.locator(`.tile[title^="${path}:"]`).getAttribute('title');
    assert.ok(title.includes(`${row['Code lines']} code lines`) && title.endsWith(`: ${row[label]}`), title);
  }
});
