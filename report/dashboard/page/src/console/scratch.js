// A scratch pad on a session, one for each language. Its text lasts as long as the tab.
import {h} from '../ui/dom.js';
import {card, hint} from '../ui/parts.js';
import {post, send} from './api.js';
import {field, form, kept, listing, outcome, showIn} from './output.js';

/** @type {Map<string, Promise<string>>} */
const sessions = new Map();

function endSessions() {
  for (const session of sessions.values())
    session.then((id) => send(`v1/sessions/${id}`, {method: 'DELETE', keepalive: true})).catch(() => {});
  sessions.clear();
}

/** @param {string} language */
function sessionOf(language) {
  const session = sessions.get(language) ?? post('v1/sessions', {language, project: true}).then(({id}) => id);
  sessions.set(language, session);
  session.catch(() => sessions.delete(language));
  return session;
}

/**
 * A session that has expired is replaced, unless the pad has ended it.
 * @param {string} language
 * @param {string} code
 * @returns {Promise<RunResult>}
 */
async function execute(language, code) {
  const attempt = async () => post(`v1/sessions/${await sessionOf(language)}/execute`, {code});
  return attempt().catch(async (error) => {
    if (error.cause !== 404 || !sessions.delete(language)) throw error;
    return {...(await attempt()), restarted: true};
  });
}

/** @param {string} language */
async function interrupt(language) {
  await send(`v1/sessions/${await sessionOf(language)}/interrupt`, {method: 'POST'});
}

export function scratchPad() {
  const options = [
    h('option', {value: 'python'}, 'Python'),
    h('option', {value: 'javascript'}, 'JavaScript'),
  ];
  const language = kept('language', h('select', '', options));
  const code = kept(
    'code',
    h('textarea', {class: 'mono', rows: 12, spellcheck: 'false', placeholder: 'x = 6 * 7\nx'}),
  );
  const log = h('ol', {class: 'log', 'aria-live': 'polite'});
  /** The language of the code that is running. */
  let running = '';
  const stop = h(
    'button',
    {type: 'button', class: 'quiet', disabled: '', click: () => interrupt(running).catch(() => {})},
    'Interrupt',
  );
  const run = async () => {
    if (running || !code.value.trim()) return;
    const output = h('div', 'output', hint('Running…'));
    log.prepend(h('li', '', listing(code.value, language.value, 1), output));
    [running, stop.disabled] = [language.value, false];
    await showIn(output, async () => outcome(await execute(running, code.value)));
    [running, stop.disabled] = ['', true];
  };
  const reset = () => {
    endSessions();
    log.replaceChildren();
  };
  code.addEventListener(
    'keydown',
    (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run(),
  );
  addEventListener('pagehide', endSessions);

  const buttons = [
    h('button', 'action', 'Run'),
    stop,
    h('button', {type: 'button', class: 'quiet', click: reset}, 'Start afresh'),
  ];
  const pad = form(
    'pad',
    run,
    field('Code', code),
    h('div', 'filters', field('Language', language, ''), buttons),
  );
  const note = hint(
    'It runs in the sandbox, and keeps its variables from one run to the next. Ctrl+Enter runs. ',
    "It can read the project: use “import name” in Python, and “require('./path')” in JavaScript.",
  );
  return h(
    'div',
    'split even uneven',
    card('Scratch pad', null, note, pad),
    card('Output', 'newest first', log),
  );
}
