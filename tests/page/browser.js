// Chromium, or with PAGE_BROWSER=firefox that, for the tests and the benchmark.
import {execFileSync} from 'node:child_process';
import {chromium, firefox} from 'playwright-core';

export const IS_FIREFOX = process.env.PAGE_BROWSER === 'firefox';

const programOf = (name) => execFileSync('sh', ['-c', `command -v ${name}`], {encoding: 'utf8'}).trim();

/** @returns {Promise<import('playwright-core').Browser>} the one on PATH, unable to look up any host */
export function launch() {
  if (IS_FIREFOX)
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: programOf('firefox-esr'),
      firefoxUserPrefs: {'network.dns.disabled': true},
    });
  return chromium.launch({
    executablePath: programOf('chromium'),
    args: [
      '--disable-quic',
      '--enable-smooth-scrolling',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
