// Chromium, for the tests and the benchmark.
import {execFileSync} from 'node:child_process';
import {chromium} from 'playwright-core';

/** @returns {Promise<import('playwright-core').Browser>} the one on PATH, unable to look up any host */
export function launch() {
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim(),
    args: [
      '--disable-quic',
      '--enable-smooth-scrolling',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
