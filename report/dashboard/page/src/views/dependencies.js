// Who imports whom, as a matrix in which every import against the order of the layers stands out.
import {counted, whole} from '../data/format.js';
import {dependencyGraph, reachable} from '../data/graph.js';
import {isInside, isOpen, nameOf} from '../data/project.js';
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
  cycle: {sign: '↻', text: 'closes a cycle among these rows'},
  forbidden: {sign: '✕', text: 'breaks the layers'},
};

/** @param {Import} edge */
function problemOf(edge) {
  return [edge.breaks_layers && 'breaks the layers', edge.in_cycle && 'in an import cycle']
    .filter(Boolean)
    .join(', ');
}

/** @type {Column<Import>[]} */
const IMPORT_COLUMNS = [
  {key: 'from', label: 'File', value: ({from}) => from, cell: ({from, line}) => place(from, line)},
  {key: 'to', label: 'Imports', value: ({to}) => to, cell: ({to}) => place(to)},
  {key: 'problem', label: 'Problem', style: 'wide extra', value: problemOf},
];

/**
 * @param {Linked} from
 * @param {Linked} to
 * @param {boolean} pointsForward
 */
function matrixCell(from, to, pointsForward) {
  const edges = from.uses.get(to);
  if (!edges) return h('td', from === to ? 'self' : '');
  const unlessForbidden = pointsForward && reachable(to).has(from) ? 'cycle' : 'plain';
  const kind = edges.some((edge) => edge.breaks_layers) ? 'forbidden' : unlessForbidden;
  const label = `${from.key} has ${counted(edges.length, 'import')} of ${to.key}${kind === 'plain' ? '' : `: ${KINDS[kind].text}`}`;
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
      whole(edges.length),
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
      nodes.map((to, column) => matrixCell(from, to, column > row)),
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
  if (!edges) return null;
  return card(
    h('span', 'target', `${from.key} → ${to.key}`),
    counted(edges.length, 'import'),
    sortedTable(IMPORT_COLUMNS, edges, 'from', 'imports'),
  );
}

/** @type {(project: Project, folder: string) => Content} */
export function dependenciesView(project, folder) {
  const tests = chooseTests(project, folder);
  const {nodes, omitted, level} = dependencyGraph(folder, tests.files, project.imports, setting('level'));
  const findings = project.findings.filter((finding) => isOpen(finding) && isInside(finding.path, folder));
  /** @type {(title: string, rule: string, absence: string) => Content} */
  function findingCard(title, rule, absence) {
    const own = findings.filter((finding) => finding.rule === rule);
    return card(
      title,
      own.length > 0 && whole(own.length),
      own.length ? sortedTable(FINDING_COLUMNS.slice(0, 2), own, 'place', rule) : empty(absence),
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
