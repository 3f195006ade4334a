// Search, with the chosen hit beside the list.
import {fill, h} from '../ui/dom.js';
import {card, empty, hint} from '../ui/parts.js';
import {get, latestOnly, post} from './api.js';
import {field, form, listing, outcome, showIn} from './output.js';

const TYPING_MILLISECONDS = 150;
const CALLABLE = ['python', 'javascript', 'c', 'cpp'];
const MEASURES = /** @type {const} */ (['code_lines', 'cyclomatic', 'cognitive', 'nesting', 'parameters']);

/** @param {Hit} hit */
function runner(hit) {
  const value = `${hit.qualified_name}()`;
  const call = h('input', {class: 'mono', value, required: '', spellcheck: 'false'});
  const output = h('div', {class: 'output', 'aria-live': 'polite'});
  const nextSignal = latestOnly();
  const body = () => ({path: hit.path, line: hit.line, call: call.value});
  const run = () => {
    fill(output, hint('Running…'));
    showIn(output, async () => outcome(await post('v1/search/run', body(), nextSignal())));
  };
  return [form('filters', run, field('Call it in the sandbox', call), h('button', 'action', 'Run')), output];
}

/**
 * @param {HitSource} hit
 * @param {(place: string) => void} findLike
 */
function reader(hit, findLike) {
  const place = `${hit.path}:${hit.line}`;
  const measures = MEASURES.filter((name) => name in hit).map((name) =>
    h('li', 'tag', `${name.replace('_', ' ')} ${hit[name]}`),
  );
  return card(
    hit.qualified_name,
    [h('span', 'place', place), h('button', {class: 'quiet', click: () => findLike(place)}, 'Find similar')],
    h('ul', 'measures', h('li', 'tag', `${hit.language} ${hit.kind}`), measures),
    CALLABLE.includes(hit.language) && runner(hit),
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
  const query = h('input', {
    type: 'search',
    value: firstQuery,
    placeholder: 'parse http header',
    autofocus: '',
  });
  const [results, detail] = [h('div', ''), h('div', '')];
  const [nextSearch, nextHit] = [latestOnly(), latestOnly()];
  let timer = 0;

  /** @param {Hit} hit */
  const open = ({path, line}) =>
    showIn(detail, async () =>
      reader(await get('v1/source', {path, line: String(line)}, nextHit()), (like) => find({like})),
    );
  /** @param {{q: string} | {like: string}} wanted */
  const find = (wanted) =>
    showIn(results, async () => {
      /** @type {{hits: Hit[], notices: string[]}} */
      const {hits, notices} = await get('v1/search', {...wanted, limit: '30'}, nextSearch());
      nextHit();
      fill(detail, null);
      const notes = 'like' in wanted ? [`Similar to ${wanted.like}`, ...notices] : notices;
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
  find({q: firstQuery}); // builds the index, if need be, while the person types

  const filters = hint('Narrow it with lang:python, file:src/, sym:parse, kind:class or cognitive:>20.');
  const bar = form('', search, field('Search functions and classes', query));
  return h('div', 'split uneven', h('section', 'card', bar, filters, results), detail);
}
