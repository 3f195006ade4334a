// What a change adds and resolves. It leads the page under --since and --staged.
import {percent, whole} from '../data/format.js';
import {isBlamed, isInside, sum} from '../data/project.js';
import {h} from '../ui/dom.js';
import {card, empty, placeText, stat, status} from '../ui/parts.js';
import {numberColumn, sortedTable} from '../ui/table.js';
import {fileColumns} from './files.js';
import {FINDING_COLUMNS} from './findings.js';
import {gateList, noticeCard} from './gates.js';

/** @param {Finding} finding */
function stepOf({rule, value, previous, latest, state}) {
  if (state === 'old' && previous !== undefined && value !== null && value < previous)
    return `${rule} ${previous} → ${value}`;
  return latest === undefined ? `${rule}, resolved` : `${rule} ${value} → ${latest}, resolved`;
}

/** @type {Column<Finding>[]} */
const IMPROVEMENT_COLUMNS = [
  {
    key: 'place',
    label: 'Place',
    value: ({path}) => path,
    cell: (finding) => [finding.function, h('small', 'place', placeText(finding.path))],
  },
  {key: 'step', label: 'Improvement', value: stepOf},
];

/** @type {(project: Project, folder: string) => Content} */
export function changeView(project, folder) {
  const isHere = (/** @type {{path: string}} */ {path}) => isInside(path, folder);
  const blamed = project.findings.filter(isBlamed).filter(isHere);
  const lowered = project.findings.filter(
    ({state, value, previous}) => state === 'old' && Number(value) < Number(previous),
  );
  const improved = [...project.resolved, ...lowered].filter(isHere);
  const files = project.files.filter((file) => file.touched).filter(isHere);
  const count = (/** @type {Severity} */ wanted) =>
    whole(blamed.filter(({severity}) => severity === wanted).length);
  const [name, ...numbers] = fileColumns(project);
  const added = numberColumn('added', 'Added lines', (/** @type {SourceFile} */ file) => file.added_lines);
  const verdict = project.passed ? 'passed' : 'failed';
  const covered = project.change?.summary.coverage_percent;
  return [
    card(
      h('span', 'headline', status(verdict, `${project.change_name?.replace(/^t/, 'T')} ${verdict}`)),
      null,
      gateList(project),
    ),
    noticeCard(project),
    h(
      'div',
      'stats',
      stat('New or worse errors', count('error')),
      stat('New or worse warnings', count('warning')),
      stat('Improvements', whole(improved.length)),
      stat('Lines added or edited', whole(sum(files, (file) => file.added_lines))),
      !folder && stat('Of them duplicated', percent(project.change?.summary.duplication_percent ?? 0)),
      !folder && typeof covered === 'number' && stat('Of them covered', percent(covered)),
    ),
    card(
      'New and worse findings',
      null,
      blamed.length
        ? sortedTable(FINDING_COLUMNS, blamed, '-severity')
        : empty('The change adds no finding.'),
    ),
    improved.length > 0 &&
      card('Improvements', null, sortedTable(IMPROVEMENT_COLUMNS, improved, 'place', 'improvements')),
    files.length > 0 &&
      card('Changed files', null, sortedTable([name, added, ...numbers], files, '-added', 'files')),
  ];
}
