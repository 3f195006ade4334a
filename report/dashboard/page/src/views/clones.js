// The list of clones, and two places of one side by side.
import {counted, percent, whole} from '../data/format.js';
import {loadSource} from '../data/load.js';
import {isInside, sum} from '../data/project.js';
import {linkTo, linkWith, setting} from '../data/route.js';
import {markDifferences} from '../data/tokens.js';
import {absenceNote, codeCell, linesOf} from '../ui/code.js';
import {h} from '../ui/dom.js';
import {card, empty, hint, link, place, placeText} from '../ui/parts.js';
import {listing, numberColumn} from '../ui/table.js';
import {virtualRows} from '../ui/virtual.js';

const PLACES_LISTED = 3;
const MARKS = new Map([
  ['=', {style: 'same', sign: '', title: 'the same'}],
  ['~', {style: 'renamed', sign: '≈', title: 'names or literals differ'}],
  ['!', {style: 'changed', sign: '≠', title: 'changed'}],
  ['<', {style: 'changed', sign: '‹', title: 'only on the left'}],
  ['>', {style: 'changed', sign: '›', title: 'only on the right'}],
]);

/** @param {Place} spot */
function lengthOf(spot) {
  return spot.end_line - spot.line + 1;
}

/** @param {Place} spot */
function rangeText(spot) {
  return [placeText(spot.path, spot.line), `–${spot.end_line}`];
}

/** @param {Clone} clone */
function placesCell({id, places}) {
  return h(
    'a',
    {class: 'places', href: linkTo('clone', {id})},
    places.slice(0, PLACES_LISTED).map((spot) => h('span', 'place', rangeText(spot))),
    places.length > PLACES_LISTED && h('small', '', `and ${whole(places.length - PLACES_LISTED)} more`),
  );
}

/** @type {(project: Project, folder: string) => Content} */
export function clonesView(project, folder) {
  return listing({
    noun: 'clone',
    rows: project.clones.filter(({places}) => places.some(({path}) => isInside(path, folder))),
    columns: [
      {key: 'place', label: 'Places', value: ({places}) => places[0].path, cell: placesCell},
      {
        key: 'kind',
        label: 'Kind',
        style: 'narrow extra',
        value: ({kind}) => kind,
        cell: ({kind}) => h('span', 'tag', kind),
      },
      numberColumn('similarity', 'Alike, names aside', ({similarity}) => similarity * 100, {show: percent}),
      numberColumn('copies', 'Copies', ({places}) => places.length),
      numberColumn('lines', 'Repeated lines', ({places}) => sum(places.slice(1), lengthOf), {style: ''}),
    ],
    order: '-lines',
    text: ({places}) => places.map(({path}) => path).join(' '),
    filters: [
      {key: 'kind', label: 'Kind', value: ({kind}) => kind},
      {
        key: 'language',
        label: 'Language',
        value: ({places}) => project.fileAt.get(places[0].path)?.language ?? '',
      },
    ],
  });
}

/**
 * @param {string} marks
 * @param {Place[]} places left and right
 * @param {Token[][][]} texts the lines of their files
 */
function sideBySide(marks, places, texts) {
  const next = places.map(({line}) => line);
  const numbers = [...marks].map((mark) => [mark === '>' ? 0 : next[0]++, mark === '<' ? 0 : next[1]++]);
  /** @param {number} index */
  function row(index) {
    const {style, sign, title} = MARKS.get(marks[index]) ?? {};
    const plain = numbers[index].map((line, side) => texts[side][line - 1] ?? []);
    const tokens = '~!'.includes(marks[index]) ? markDifferences(plain[0], plain[1]) : plain;
    const [left, right] = numbers[index].map((line, side) => [
      h('td', 'line', line > 0 && String(line)),
      codeCell(tokens[side], line ? style : 'absent'),
    ]);
    return h('tr', '', left, h('td', {class: 'mark', title}, sign), right);
  }
  const [left, right] = places.map((spot) =>
    h('th', {colspan: 2, scope: 'colgroup'}, place(spot.path, spot.line)),
  );
  return h(
    'div',
    {class: 'scrolls', tabindex: 0, role: 'group', 'aria-label': 'The two copies'},
    h(
      'table',
      'code pair',
      h(
        'colgroup',
        '',
        ['line', '', 'mark', 'line', ''].map((style) => h('col', style)),
      ),
      h('thead', '', h('tr', '', left, h('td', ''), right)),
      virtualRows({count: marks.length, row, height: 20, whole: 600}),
    ),
  );
}

/**
 * @param {Project} project
 * @param {Clone} clone
 * @param {Comparison} comparison
 */
async function compared(project, clone, {left, right, rows}) {
  const places = [clone.places[left], clone.places[right]];
  const sources = await Promise.all(places.map(({path}) => loadSource(project, path)));
  const missing = sources.find((source) => source.absence);
  if (missing) return absenceNote(missing);
  const counts = [...MARKS]
    .map(([mark, {sign, title}]) => ({sign, title, count: rows.split(mark).length - 1}))
    .filter(({count}) => count > 0)
    .map(({sign, title, count}) => `${sign} ${title}: ${whole(count)}`.trim());
  return [
    hint(`${counted(rows.length, 'row')}. `, counts.join(', ')),
    sideBySide(
      rows,
      places,
      sources.map((source) => linesOf(project, source)),
    ),
  ];
}

/** @param {Project} project */
export async function cloneView(project) {
  const clone = project.clones.find(({id}) => id === setting('id'));
  if (!clone)
    return empty(
      'This report has no such clone. It may have been removed or rewritten. ',
      link(linkTo('clones'), 'See its clones.'),
    );
  const keyOf = (/** @type {number} */ index) => `${clone.places[index].path}:${clone.places[index].line}`;
  const all = clone.comparisons;
  const at = setting('at');
  const shown =
    all.find(({right}) => keyOf(right) === at) ?? all.find(({left}) => keyOf(left) === at) ?? all.at(0);
  const places = clone.places.map((spot, index) =>
    h(
      'li',
      '',
      shown
        ? h(
            'a',
            {
              class: 'place',
              href: linkWith({at: keyOf(index)}),
              'aria-current': [shown.left, shown.right].includes(index) && 'true',
            },
            rangeText(spot),
          )
        : place(spot.path, spot.line),
    ),
  );
  const title = {exact: 'Exact copies', renamed: 'Copies with other names', similar: 'Similar functions'}[
    clone.kind
  ];
  const facts = [
    counted(clone.places.length, 'place'),
    counted(clone.tokens, 'token'),
    clone.kind === 'similar' && `${percent(clone.similarity * 100)} alike, names aside`,
  ].filter(Boolean);
  return card(
    title,
    facts.join(' · '),
    (places.length > 2 || !shown) && h('ul', 'chips', places),
    shown ? await compared(project, clone, shown) : empty('The text of these places is not in this page.'),
  );
}
