// One browser page on the dashboards that test_page.py wrote into the folder PAGES.
import assert from 'node:assert/strict';
import {after, afterEach} from 'node:test';
import {pathToFileURL} from 'node:url';
import axe from 'axe-core';
import {IS_FIREFOX, launch} from './browser.js';

const browser = await launch();
export const page = await browser.newPage(IS_FIREFOX ? {} : {offline: true});
const troubles = [];
page.setDefaultTimeout(60_000);
page.on('console', (message) => troubles.push(message.text()));
page.on('pageerror', (error) => troubles.push(error.stack));
page.on('dialog', (dialog) => troubles.push(`dialog ${dialog.message()}`) && dialog.dismiss());
page.on(
  'request',
  (request) => request.isNavigationRequest() || troubles.push(`request for ${request.url()}`),
);
afterEach(() => assert.deepEqual(troubles.splice(0), []));
after(() => browser.close());

/** Charts and the map are drawn a frame or two after their view. */
async function drawn() {
  await page.waitForFunction(
    () =>
      document.querySelector('main:not([data-old])[tabindex]') &&
      [...document.querySelectorAll('.chart, .map')].every((box) => box.childElementCount),
  );
}

/** Does something that leads to another view, and waits for that. */
export async function follow(action) {
  await page.evaluate(() => document.querySelector('main')?.setAttribute('data-old', ''));
  await action();
  await drawn();
}

export async function open(view, name = 'dashboard') {
  const url = `${pathToFileURL(`${process.env.PAGES}/${name}.html`)}#/${view}`;
  await follow(() => (page.url() === url ? page.reload() : page.goto(url)));
}

export const text = (selector = 'main') => page.locator(selector).innerText();
export const rows = () => page.locator('main .list tbody tr:not(.gap)').allInnerTexts();
export const click = (name) => follow(() => page.getByRole('link', {name}).first().click());
export const press = (key) => follow(() => page.keyboard.press(key));
export const hash = () => page.evaluate(() => location.hash);

export async function assertAccessible() {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const {violations} = await page.evaluate(() =>
    window.axe.run({resultTypes: ['violations'], preload: false}),
  );
  const serious = violations.filter(({impact}) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}
