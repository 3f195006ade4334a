// What a change adds and resolves. It leads the page under --since and --staged.
import {counted, percent, whole} from '../data/format.js';
import {concerns, isBlamed, isInside, sum} from '../data/project.js';
import {h} from '../ui/dom.js';
import {card, empty, link, placeText, sourceAddress, stat, status} from '../ui/parts.js';
import {numberColumn, sortedTable} from '../ui/table.js';
import {leftBehindCard} from './coupled.js';
import {editAddress} from './diff.js';
import {fileColumns} from './files.js';
import {FINDING_COLUMNS} from './findings.js';
import {gateList, noticeCard} from './gates.js';

/** @param {Finding} finding */
function stepOf({rule, value, previous, latest, state}) {
  if (state === 'old' && previous !== undefined && value !== null && value < previous)
    return `${rule} ${previous} → ${value}`;
  return latest === undefined ? `${rule}, resolved` : `${rule} ${value} → ${latest}, resolved`;
}

/**
 * A resolved finding has the line that it had in the base. Its link leads to its function, or to the edits.
 * @param {Project} project
 * @param {Finding} finding
 */
function improvementCell(project, finding) {
  const {path, function: name, message} = finding;
  const file = project.fileAt.get(path);
  const isResolved = project.resolved.includes(finding);
  const line = isResolved ? file?.functions.find((item) => item.qualified_name === name)?.line : finding.line;
  const text = [name && [h('strong', '', name), ' '], isResolved && 'was: ', message];
  return [
    file
      ? h('a', {class: 'message', href: line ? sourceAddress(path, line) : editAddress(path)}, text)
      : text,
    h('small', 'place', placeText(path, line ?? finding.line), !line && ' before the change'),
  ];
}

/**
 * @param {Project} project
 * @param {Finding[]} improved
 */
function improvementTable(project, improved) {
  /** @type {Column<Finding>[]} */
  const columns = [
    {
      key: 'place',
      label: 'Finding',
      value: ({path}) => path,
      cell: (finding) => improvementCell(project, finding),
    },
    {key: 'step', label: 'Improvement', value: stepOf},
  ];
  return sortedTable(columns, improved, 'place', 'improvements');
}

/**
 * @param {Project} project
 * @param {SourceFile[]} files
 */
function changedCard(project, files) {
  const [name, ...numbers] = fileColumns(project);
  /** @type {Column<SourceFile>[]} */
  const columns = [
    {...name, cell: ({path}) => h('a', {class: 'place', href: editAddress(path)}, placeText(path))},
    numberColumn('added', 'Added lines', (file) => file.added_lines),
    ...numbers,
  ];
  const start = link(editAddress(files[0].path), 'Read the diff');
  return card('Changed files', start, sortedTable(columns, files, '-added', 'files'));
}

/** @type {Column<Project['deleted'][number]>[]} */
const DELETED_COLUMNS = [
  {
    key: 'path',
    label: 'File',
    value: ({path}) => path,
    cell: ({path}) => h('span', 'place', placeText(path)),
  },
  numberColumn('lines', 'Code lines', (file) => file.code_lines, {style: ''}),
];

/**
 * Each is a share of the total that stands with it.
 * @param {Summary} summary of the change
 */
function shares({
  code_lines: added,
  duplicated_lines: copied,
  covered_lines: covered,
  uncovered_lines: missed,
}) {
  const measured = `${whole(covered)} of the ${counted(covered + missed, 'line')} that can run`;
  return [
    stat(
      'Of them duplicated',
      percent((100 * copied) / (added || 1)),
      h('small', '', counted(copied, 'line')),
    ),
    covered + missed > 0 &&
      stat('Covered', percent((100 * covered) / (covered + missed)), h('small', '', measured)),
  ];
}

/** @type {(project: Project, folder: string) => Content} */
export function changeView(project, folder) {
  const isHere = (/** @type {{path: string}} */ {path}) => isInside(path, folder);
  const blamed = project.findings.filter((finding) => isBlamed(finding) && concerns(finding, folder));
  const lowered = project.findings.filter(
    ({state, value, previous}) => state === 'old' && Number(value) < Number(previous),
  );
  const improved = [...project.resolved, ...lowered].filter(isHere);
  const files = project.files.filter((file) => file.touched).filter(isHere);
  const count = (/** @type {Severity} */ wanted) =>
    whole(blamed.filter(({severity}) => severity === wanted).length);
  const deleted = project.owner ? [] : project.deleted.filter(isHere);
  const verdict = project.passed ? 'passed' : 'failed';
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
      !folder && !project.owner && project.change && shares(project.change.summary),
    ),
    card(
      'New and worse findings',
      null,
      blamed.length
        ? sortedTable(FINDING_COLUMNS, blamed, '-severity')
        : empty('The change adds no finding.'),
    ),
    leftBehindCard(project, folder),
    improved.length > 0 && card('Improvements', null, improvementTable(project, improved)),
    files.length > 0 && changedCard(project, files),
    deleted.length > 0 &&
      card('Deleted files', null, sortedTable(DELETED_COLUMNS, deleted, 'path', 'deleted')),
  ];
}
