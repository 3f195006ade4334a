// Code, and what came of running it.
import {tokenLines} from '../data/tokens.js';
import {codeCell} from '../ui/code.js';
import {fill, h} from '../ui/dom.js';
import {status} from '../ui/parts.js';

/**
 * @param {string} text
 * @param {string} language
 * @param {number} first the number of its first line
 */
export function listing(text, language, first) {
  const rows = tokenLines(text, language).map((tokens, index) =>
    h('tr', '', h('td', 'line', String(first + index)), codeCell(tokens)),
  );
  return h('table', 'code', h('colgroup', '', h('col', 'line'), h('col', '')), h('tbody', '', rows));
}

/**
 * @param {string} name
 * @param {string | null | undefined} text
 */
function stream(name, text) {
  const lines = text?.replace(/\r?\n$/, '').split(/\r?\n/) ?? [];
  const block = h(
    'pre',
    {tabindex: 0},
    lines.map((line, index) => [index > 0 && new Text('\n'), line]),
  );
  return text && h('div', `stream ${name}`, h('small', '', name), block);
}

/** @param {RunResult} result */
export function outcome(result) {
  const isLimit = result.status.endsWith('_limit') || ['signaled', 'sandbox_error'].includes(result.status);
  // The page sends no limits, so only the server's can be raised.
  const message = result.message?.replace(
    /Raise it with .* the server's (\S+)\.$/,
    'For more, start the server with a higher $1.',
  );
  return [
    h(
      'p',
      'aside',
      result.interrupted
        ? status('warning', 'interrupted')
        : status(result.status === 'ok' ? 'passed' : 'failed', result.status.replaceAll('_', ' ')),
      h('span', '', `${(result.wall_seconds * 1000).toFixed(0)} ms`),
      isLimit && !result.interrupted && h('span', '', message),
      result.restarted && status('warning', 'restarted: its variables are gone'),
    ),
    stream('compiler', result.compile_output),
    stream('stdout', result.stdout),
    stream('stderr', result.stderr),
    stream('value', result.value),
  ];
}

/**
 * Fills `place` with what `work` gives, or with why it failed. A request that was dropped leaves it alone.
 * @param {HTMLElement} place
 * @param {() => Promise<Content>} work
 */
export async function showIn(place, work) {
  place.ariaBusy = 'true';
  try {
    fill(place, await work());
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return;
    fill(place, h('p', {role: 'alert'}, status('error', /** @type {Error} */ (error).message)));
  }
  place.ariaBusy = 'false';
}

/**
 * @param {string} style
 * @param {() => void} act
 * @param {Content[]} content
 */
export function form(style, act, ...content) {
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    act();
  };
  return h('form', {class: style, submit}, content);
}

/**
 * Has a control keep its value for as long as the tab lasts.
 * @template {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control
 * @param {string} name
 * @param {Control} control
 */
export function kept(name, control) {
  control.value = sessionStorage.getItem(`assay-${name}`) ?? control.value;
  control.addEventListener('input', () => sessionStorage.setItem(`assay-${name}`, control.value));
  return control;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [style]
 */
export function field(label, control, style = 'grows') {
  return h('label', `field ${style}`, h('span', '', label), control);
}
