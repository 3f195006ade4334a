// Drives the pages of the server that test_console.py started at SERVER. The tests follow one visit.
import assert from 'node:assert/strict';
import {writeFileSync} from 'node:fs';
import {after, afterEach, test} from 'node:test';
import axe from 'axe-core';
import {launch} from './browser.js';

const {SERVER, TOKEN, PROJECT} = process.env;
const browser = await launch();
const page = await browser.newPage();
const troubles = [];
page.setDefaultTimeout(60_000);
page.on('console', (message) => /status of 40[0149]/.test(message.text()) || troubles.push(message.text()));
page.on('pageerror', (error) => troubles.push(error.stack));
page.on('dialog', (dialog) => troubles.push(`dialog ${dialog.message()}`) && dialog.dismiss());
page.on(
  'request',
  (request) => request.url().includes(SERVER) || troubles.push(`request for ${request.url()}`),
);
afterEach(() => assert.deepEqual(troubles.splice(0), []));
after(() => browser.close());

const press = (name) => page.getByRole('button', {name, exact: true}).click();
const sees = (selector, hasText) => page.locator(selector, {hasText}).first().waitFor();
const api = (path, method) => fetch(SERVER + path, {method, headers: {Authorization: `Bearer ${TOKEN}`}});
const sessions = async () => (await (await api('/v1/sessions')).json()).sessions;

async function assertAccessible() {
  await page.evaluate(axe.source);
  const {violations} = await page.evaluate(() => window.axe.run({runOnly: ['wcag2a', 'wcag2aa']}));
  assert.deepEqual(
    violations.map(({id, nodes}) => `${id} ${nodes[0].html}`),
    [],
  );
}

test('main path: it asks for the token, refuses a wrong one, and takes one from the address', async () => {
  await page.goto(SERVER);
  await page.getByLabel('Token').fill('wrong');
  await press('Open');
  await sees('.hint', 'refused that token');
  await page.goto(`${SERVER}/#token=${TOKEN}`);
  await page.getByRole('searchbox').waitFor();
  assert.equal(page.url(), `${SERVER}/`);
});

test('main path: search, read a hit with its metrics, and run it', async () => {
  await page.getByRole('searchbox').fill('add numbers');
  await sees('.measures', 'cyclomatic 2');
  await sees('.hits small', '<i>&#.py:1');
  await sees('.code', '<img src=x onerror=alert(1)>');
  await page.getByLabel('Call it').fill('add_numbers(2, 3)');
  await press('Run');
  await sees('.value pre', /^5$/);
  await sees('.stdout pre', '<b>adding</b>');
  await page.getByLabel('Call it').fill('add_numbers(2)');
  await press('Run');
  await sees('.stderr pre', 'TypeError');
  await assertAccessible();
});

test('a query survives a reload, and leads to similar functions or to its mistake', async () => {
  await page.getByRole('searchbox').fill('subtotal');
  await sees('h2', 'subtotal');
  await page.reload();
  await press('Find similar');
  await sees('h2', /^total$/);
  await page.getByRole('searchbox').fill('lang:pyton');
  await sees('[role=alert]', 'Did you mean "python"');
});

async function choose(name) {
  await page.getByRole('searchbox').fill(`sym:${name}`);
  await sees('h2', new RegExp(`(^|\\.)${name}$`));
}

test('a hit is run as it is shown, or not at all', async () => {
  await choose('plus');
  await page.getByLabel('Call it').fill('(3, 4)');
  const minus = 'def minus(a, b):\n    return a - b\n';
  writeFileSync(`${PROJECT}/sums.py`, `${minus}def plus(a, b):\n    return a + b\n`);
  await press('Run');
  await sees('.value pre', /^7$/);
  writeFileSync(`${PROJECT}/sums.py`, `${minus}def plus(a, b):\n    return a * b\n`);
  await press('Run');
  await sees('[role=alert]', 'has changed');
  await press('Show it as it is now');
  await sees('.hint', 'has changed');
  await sees('.code', 'a * b');
});

test('the prefilled call works for each kind of hit, or the page says why there is none', async () => {
  const values = {
    Basket: /Basket object/,
    weight: /^7$/,
    pack: /^8$/,
    wrap: /^8$/,
    twice: /^10$/,
    ring: /^11$/,
    first: /^12$/,
  };
  for (const [name, value] of Object.entries(values)) {
    await choose(name);
    await press('Run');
    await sees('.value pre', value);
  }
  await choose('greet');
  await sees('.hint', 'not ruby');
});

test('a running hit can be stopped, and a limit says what the reader can do', async () => {
  await choose('total');
  await page.getByLabel('Call it').fill('__import__("time").sleep(100)');
  await press('Run');
  await press('Stop');
  await sees('.status', 'stopped');
  await page.getByLabel('Call it').fill('[print("a" * 10**6) for _ in range(999)]');
  await press('Run');
  await sees('.output', 'start the server with a higher --');
});

/** An interrupt that comes before the code has started finds nothing to stop. */
async function interrupt() {
  const newest = page.locator('.log li').first();
  while (!(await newest.getByText('interrupted', {exact: true}).count())) {
    await page.waitForTimeout(300);
    await page.getByRole('button', {name: 'Interrupt'}).dispatchEvent('click');
  }
}

async function enter(code) {
  await page.locator('button:disabled', {hasText: 'Interrupt'}).waitFor();
  await page.getByLabel('Code').fill(code);
  await page.getByLabel('Code').press('Control+Enter');
}

test('main path: the scratch pad keeps its state, is interrupted, and outlives its session', async () => {
  await page.getByRole('link', {name: 'Scratch pad'}).click();
  await enter('x = 42');
  await sees('.log .status', 'ok');
  await enter('print("so far")\nwhile True: pass');
  await interrupt();
  await sees('.log .stdout pre', 'so far');
  await enter('print(x)');
  await sees('.log .stdout pre', /^42$/);
  await api(`/v1/sessions/${(await sessions())[0].id}`, 'DELETE');
  await enter('1 + 1');
  await sees('.log .status', 'restarted');
  await page.getByLabel('Language').selectOption('javascript');
  await enter('[6 * 7]');
  await sees('.log .value pre', '[ 42 ]');
  await assertAccessible();
});

test('the scratch pad declares twice, imports the project, and keeps its text', async () => {
  for (const [code, value] of [
    ['const a = 1; a', /^1$/],
    ['const a = require("./price").price; a', /^9$/],
  ]) {
    await enter(code);
    await sees('.log li:first-child .value pre', value);
  }
  await enter('const b = 1; for (;;);');
  await interrupt();
  await enter('a + 1');
  await sees('.log li:first-child .value pre', /^10$/);
  await page.getByLabel('Language').selectOption('python');
  await page.getByLabel('Code').fill('import basket, time; time.sleep(0.3); basket.Basket().weight');
  await page.reload();
  await page.getByRole('button', {name: 'Run'}).dblclick();
  await sees('.log .value pre', /^7$/);
  assert.deepEqual(await page.locator('.log .status .word').allInnerTexts(), ['ok']);
  await page.getByRole('link', {name: 'Search'}).click();
  assert.equal(await page.getByRole('searchbox').inputValue(), 'sym:total');
});

test('the dashboard works within the page', async () => {
  await page.getByRole('link', {name: 'Dashboard'}).click();
  const dashboard = page.frameLocator('iframe');
  await dashboard.getByText('Simplify route').first().click();
  await dashboard.locator('.code', {hasText: 'def route'}).waitFor();
  await dashboard.getByRole('link', {name: 'Findings', exact: true}).first().click();
  await dashboard.getByRole('searchbox').fill('no such finding');
  await dashboard.locator('.empty').waitFor();
  writeFileSync(`${PROJECT}/added.py`, 'import no_such_finding\n');
  await page.getByRole('link', {name: 'Dashboard'}).click();
  await dashboard.getByText('added.py').waitFor();
});

test('Swagger UI tries a route with the same token, and the page has left no session', async () => {
  await page.getByRole('link', {name: 'API'}).click();
  await page.getByText('Run a program in a new sandbox').click();
  await press('Try it out');
  await press('Execute');
  await sees('.live-responses-table', '"stdout": "42\\n"');
  assert.deepEqual(await sessions(), []);
});

test('/docs/ tells of Authorize, keeps the token that it is given, and its example of a call runs', async () => {
  await page.evaluate(() => sessionStorage.clear());
  await page.goto(`${SERVER}/docs/`);
  await sees('.info', 'press Authorize');
  await page.locator('.btn.authorize').click();
  await page.locator('.auth-container input').fill(TOKEN);
  await page.locator('.auth-container .authorize').click();
  await page.reload();
  await page.getByText('Evaluate a call in the file of a hit').click();
  await press('Try it out');
  await press('Execute');
  await sees('.live-responses-table', '"value": "42"');
});
