// Search, with the chosen hit beside the list.
import {fill, h} from '../ui/dom.js';
import {card, empty, hint, status} from '../ui/parts.js';
import {get, latestOnly, post} from './api.js';
import {field, form, kept, listing, outcome, showIn} from './output.js';

const CONFLICT = 409;
const TYPING_MILLISECONDS = 150;
const MEASURES = /** @type {const} */ (['code_lines', 'cyclomatic', 'cognitive', 'nesting', 'parameters']);

/**
 * A line alone would name another function once the file is edited.
 * @param {Hit} hit
 */
function identityOf({path, line, qualified_name: name, content}) {
  return {path, line, name, content};
}

/**
 * @param {HitSource} hit
 * @param {() => void} reread
 */
function runner(hit, reread) {
  const call = h('input', {class: 'mono', value: hit.call ?? '', required: '', spellcheck: 'false'});
  const output = h('div', {class: 'output', 'aria-live': 'polite'});
  const nextSignal = latestOnly();
  const stop = h('button', {type: 'button', class: 'quiet', disabled: '', click: () => nextSignal()}, 'Stop');
  /** @type {(error: Error) => Content} */
  function explain(error) {
    if (error.name === 'AbortError') return status('warning', 'stopped');
    if (error.cause !== CONFLICT) throw error;
    return [
      h('p', {role: 'alert'}, status('error', error.message)),
      h('button', {class: 'quiet', click: reread}, 'Show it as it is now'),
    ];
  }
  const run = async () => {
    if (!stop.disabled) return;
    stop.disabled = false;
    fill(output, hint('Running…'));
    await showIn(output, () =>
      post('v1/search/run', {...identityOf(hit), call: call.value}, nextSignal()).then(outcome, explain),
    );
    stop.disabled = true;
  };
  return [
    form('filters', run, field('Call it in the sandbox', call), h('button', 'action', 'Run'), stop),
    output,
  ];
}

/**
 * @param {HitSource} hit
 * @param {(hit: Hit) => void} open
 * @param {(hit: Hit) => void} findLike
 */
function reader(hit, open, findLike) {
  const measures = MEASURES.filter((name) => name in hit).map((name) =>
    h('li', 'tag', `${name.replace('_', ' ')} ${hit[name]}`),
  );
  return card(
    hit.qualified_name,
    [
      h('span', 'place', `${hit.path}:${hit.line}`),
      h('button', {class: 'quiet', click: () => findLike(hit)}, 'Find similar'),
    ],
    hit.changed && hint(status('warning', 'Its file has changed since it was found. This is how it is now.')),
    h('ul', 'measures', h('li', 'tag', `${hit.language} ${hit.kind}`), measures),
    hit.call_note && hint(hit.call_note),
    hit.call && runner(hit, () => open(hit)),
    listing(hit.source, hit.language, hit.source_line),
  );
}

/**
 * @param {Hit[]} hits
 * @param {(hit: Hit) => void} open
 */
function hitList(hits, open) {
  const choose = (/** @type {number} */ index) => {
    buttons.forEach((button, at) => (button.ariaCurrent = at === index ? 'true' : null));
    open(hits[index]);
  };
  const buttons = hits.map((hit, index) =>
    h(
      'button',
      {click: () => choose(index)},
      h('strong', '', hit.qualified_name),
      h('small', '', `${hit.path}:${hit.line}`),
      h('code', '', hit.snippet.split('\n')[0].trim()),
    ),
  );
  choose(0);
  return h(
    'ol',
    'hits',
    buttons.map((button) => h('li', '', button)),
  );
}

/** @param {string} firstQuery */
export function finder(firstQuery) {
  const query = kept('query', h('input', {type: 'search', placeholder: 'parse http header', autofocus: ''}));
  query.value = firstQuery || query.value;
  const [results, detail] = [h('div', ''), h('div', '')];
  const [nextSearch, nextHit] = [latestOnly(), latestOnly()];
  let timer = 0;

  /** @type {(hit: Hit) => Promise<void>} */
  const open = (hit) =>
    showIn(detail, async () =>
      reader(await get('v1/source', {...identityOf(hit), line: String(hit.line)}, nextHit()), open, findLike),
    );
  /** @param {Hit} hit */
  const findLike = ({path, line, qualified_name: name}) => find({like: `${path}:${line}`, name});
  /** @param {{q: string} | {like: string, name: string}} wanted */
  const find = (wanted) =>
    showIn(results, async () => {
      /** @type {{hits: Hit[], notices: string[]}} */
      const {hits, notices} = await get('v1/search', {...wanted, limit: '30'}, nextSearch());
      nextHit();
      fill(detail, null);
      const notes = 'like' in wanted ? [`Similar to ${wanted.name}`, ...notices] : notices;
      const isAsked = 'like' in wanted || wanted.q.trim();
      return [
        notes.map((note) => hint(note)),
        hits.length ? hitList(hits, open) : isAsked && empty('No hits.'),
      ];
    });
  const search = () => {
    clearTimeout(timer);
    if (query.checkVisibility())
      history.replaceState(null, '', `#search?${new URLSearchParams({q: query.value})}`);
    find({q: query.value});
  };
  query.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MILLISECONDS);
  });
  find({q: query.value}); // builds the index, if need be, while the person types

  const filters = hint('Narrow it with lang:python, file:src/, sym:parse, kind:class or cognitive:>20.');
  const bar = form('', search, field('Search functions and classes', query));
  return h('div', 'split uneven', h('section', 'card', bar, filters, results), detail);
}
