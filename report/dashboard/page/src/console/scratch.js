// A scratch pad on a session, one for each language.
import {h} from '../ui/dom.js';
import {card, hint, status} from '../ui/parts.js';
import {latestOnly, post, send} from './api.js';
import {field, form, listing, outcome, showIn} from './output.js';

/** @type {Map<string, Promise<string>>} */
const sessions = new Map();

function endSessions() {
  for (const session of sessions.values())
    session.then((id) => send(`v1/sessions/${id}`, {method: 'DELETE', keepalive: true})).catch(() => {});
  sessions.clear();
}

/** @param {string} language */
function sessionOf(language) {
  const session = sessions.get(language) ?? post('v1/sessions', {language}).then(({id}) => id);
  sessions.set(language, session);
  session.catch(() => sessions.delete(language));
  return session;
}

/**
 * A session that has expired is replaced.
 * @param {string} language
 * @param {string} code
 * @param {AbortSignal} signal
 * @returns {Promise<RunResult>}
 */
async function execute(language, code, signal) {
  const attempt = async () => post(`v1/sessions/${await sessionOf(language)}/execute`, {code}, signal);
  return attempt().catch(async (error) => {
    if (error.cause !== 404 || signal.aborted) throw error;
    sessions.delete(language);
    return {...(await attempt()), restarted: true};
  });
}

export function scratchPad() {
  const language = h(
    'select',
    '',
    h('option', {value: 'python'}, 'Python'),
    h('option', {value: 'javascript'}, 'JavaScript'),
  );
  const code = h('textarea', {class: 'mono', rows: 12, spellcheck: 'false', placeholder: 'x = 6 * 7\nx'});
  const log = h('ol', {class: 'log', 'aria-live': 'polite'});
  const nextSignal = latestOnly();
  const run = () => {
    if (!code.value.trim()) return;
    const signal = nextSignal();
    const output = h('div', 'output', hint('Running…'));
    log.prepend(h('li', '', listing(code.value, language.value, 1), output));
    showIn(output, () =>
      execute(language.value, code.value, signal).then(outcome, (error) =>
        signal.aborted ? status('warning', 'interrupted') : Promise.reject(error),
      ),
    );
  };
  const reset = () => {
    nextSignal();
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
    h('button', {type: 'button', class: 'quiet', click: () => nextSignal()}, 'Interrupt'),
    h('button', {type: 'button', class: 'quiet', click: reset}, 'Start afresh'),
  ];
  const pad = form(
    'pad',
    run,
    field('Code', code),
    h('div', 'filters', field('Language', language, ''), buttons),
  );
  const note = hint(
    'It runs in the sandbox, and keeps its variables from one run to the next. Ctrl+Enter runs.',
  );
  return h(
    'div',
    'split even uneven',
    card('Scratch pad', null, note, pad),
    card('Output', 'newest first', log),
  );
}
