// Who imports whom, as a matrix in which every import against the order of the layers stands out.
import {counted, whole} from '../data/format.js';
import {binds, dependencyGraph} from '../data/graph.js';
import {concerns, groupBy, isInside, nameOf} from '../data/project.js';
import {linkWith, setting} from '../data/route.js';
import {h} from '../ui/dom.js';
import {card, choice, empty, hint, place, placeText, sourceAddress} from '../ui/parts.js';
import {sameViewOf} from '../ui/shell.js';
import {sortedTable} from '../ui/table.js';
import {chooseTests} from '../ui/tests.js';
import {FINDING_COLUMNS} from './findings.js';

/** @typedef {import('../data/graph.js').Linked} Linked */

const LEVELS = [
  {key: 'folders', label: 'Folders'},
  {key: 'files', label: 'Files'},
];
const KINDS = {
  plain: {sign: '', text: 'imports'},
  loose: {sign: 'ᵗ', text: 'only for types, or not at loading'},
  cycle: {sign: '↻', text: 'is in an import cycle'},
  forbidden: {sign: '✕', text: 'breaks the layers'},
};

/** @param {Import} edge */
function problemOf(edge) {
  return [
    edge.breaks_layers && 'breaks the layers',
    edge.in_cycle && 'in an import cycle',
    edge.type_only && 'only for types',
    edge.deferred && 'not at loading',
  ]
    .filter(Boolean)
    .join(', ');
}

/**
 * One statement can import all the files of a package.
 * @param {Import[]} edges
 */
function statementsOf(edges) {
  return [...groupBy(edges, ({from, line}) => `${line} ${from}`).values()];
}

/** @type {Column<Import[]>[]} */
const IMPORT_COLUMNS = [
  {key: 'from', label: 'File', value: ([{from}]) => from, cell: ([{from, line}]) => place(from, line)},
  {
    key: 'to',
    label: 'Imports',
    value: ([{to}]) => to,
    cell: ([{to}, ...more]) => [place(to), more.length > 0 && ` and ${counted(more.length, 'other file')}`],
  },
  {
    key: 'problem',
    label: 'Remark',
    style: 'wide extra',
    value: (edges) => edges.map(problemOf).find(Boolean) ?? '',
  },
];

/**
 * @param {Import[]} edges
 * @returns {keyof typeof KINDS}
 */
function kindOf(edges) {
  if (edges.some((edge) => edge.breaks_layers)) return 'forbidden';
  if (edges.some((edge) => edge.in_cycle)) return 'cycle';
  return edges.some(binds) ? 'plain' : 'loose';
}

/** @type {(from: Linked, to: Linked) => HTMLElement} */
function matrixCell(from, to) {
  const edges = from.uses.get(to);
  if (!edges) return h('td', from === to ? 'self' : '');
  const [kind, count] = [kindOf(edges), statementsOf(edges).length];
  const label = `${from.key} has ${counted(count, 'import')} of ${to.key}${kind === 'plain' ? '' : `: ${KINDS[kind].text}`}`;
  const isChosen = setting('from') === from.key && setting('to') === to.key;
  return h(
    'td',
    kind,
    h(
      'a',
      {
        href: linkWith({from: from.key, to: to.key}),
        'aria-label': label,
        title: label,
        'aria-current': isChosen && 'true',
      },
      KINDS[kind].sign,
      whole(count),
    ),
  );
}

/** @param {Linked} node */
function groupName({path, kind}) {
  const name = placeText(path || '.');
  if (kind === 'loose') return h('span', {class: 'place', title: 'The files directly in it'}, name, '/*');
  return h(
    'a',
    {class: 'place', href: kind === 'file' ? sourceAddress(path) : sameViewOf(path)},
    name,
    kind === 'folder' && '/',
  );
}

/**
 * @param {Linked[]} nodes
 * @param {string} folder
 */
function matrix(nodes, folder) {
  const heads = nodes.map((node, index) =>
    h('th', {scope: 'col', title: node.key}, h('span', 'upright', `${index + 1}  ${nameOf(node.key)}`)),
  );
  const rows = nodes.map((from, row) =>
    h(
      'tr',
      '',
      h(
        'th',
        {scope: 'row', class: !isInside(`${from.path}/`, folder) && 'outside'},
        groupName(from),
        h('span', 'index', String(row + 1)),
      ),
      nodes.map((to) => matrixCell(from, to)),
    ),
  );
  return h(
    'div',
    'scrolls',
    h('table', 'matrix', h('thead', '', h('tr', '', h('td', ''), heads)), h('tbody', '', rows)),
  );
}

/** @param {Linked[]} nodes */
function chosenImports(nodes) {
  const [from, to] = ['from', 'to'].map((end) => nodes.find(({key}) => key === setting(end)));
  const edges = from && to && from.uses.get(to);
  if (!edges) return setting('from') && empty(`${setting('from')} has no import of ${setting('to')} here.`);
  return card(
    h('span', 'target', `${from.key} → ${to.key}`),
    counted(statementsOf(edges).length, 'import'),
    sortedTable(IMPORT_COLUMNS, statementsOf(edges), 'from', 'imports'),
  );
}

/**
 * @param {string} folder
 * @returns {Column<Finding>}
 */
function placeColumn(folder) {
  const {cell, ...column} = FINDING_COLUMNS[1];
  /** @param {Finding} finding */
  function remark({paths, state}) {
    const own = paths.filter((path) => isInside(path, folder)).length;
    return [
      own < paths.length &&
        h('small', '', `This folder has ${whole(own)} of its ${counted(paths.length, 'file')}.`),
      state === 'suppressed' && h('span', 'tag', state),
    ];
  }
  return {...column, cell: (finding) => [cell?.(finding), remark(finding)]};
}

/** @type {(project: Project, folder: string) => Content} */
export function dependenciesView(project, folder) {
  const tests = chooseTests(project, folder);
  const {nodes, omitted, level} = dependencyGraph(folder, tests.files, project.imports, setting('level'));
  const findings = project.findings.filter((finding) => concerns(finding, folder));
  /** @type {(title: string, rule: string, absence: string) => Content} */
  function findingCard(title, rule, absence) {
    const own = findings.filter((finding) => finding.rule === rule);
    return card(
      title,
      own.length > 0 && whole(own.length),
      own.length
        ? sortedTable([FINDING_COLUMNS[0], placeColumn(folder)], own, 'place', rule)
        : empty(absence),
    );
  }
  const legend = h(
    'div',
    'legend',
    Object.entries(KINDS).map(([kind, {sign, text}]) => h('span', '', h('i', kind, sign), text)),
  );
  const explanation = hint(
    'A row imports the columns. What is used comes first, so a sound design leaves the upper right empty. ',
    'Choose a number to see its imports, or a folder to look inside. ',
    folder && 'What lies outside this folder is in italics. ',
    omitted > 0 && `${whole(omitted)} less connected ones are not shown.`,
  );
  return [
    card(
      'Who imports whom',
      [tests.control, choice('Level', 'level', LEVELS, level)],
      nodes.length
        ? [explanation, legend, matrix(nodes, folder)]
        : empty('There are no imports between these parts.'),
    ),
    chosenImports(nodes),
    h(
      'div',
      'split even uneven',
      findingCard('Import cycles', 'import-cycle', 'No import cycle was found.'),
      findingCard('Layer violations', 'layer-violation', 'No import breaks the “layers” of the rule file.'),
    ),
  ];
}
