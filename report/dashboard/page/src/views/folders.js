// The table of folders, in which each team finds its own.
import {MEASURES, dayText} from '../data/format.js';
import {chosenPeriod} from '../data/period.js';
import {isInside, parentOf} from '../data/project.js';
import {linkTo} from '../data/route.js';
import {h} from '../ui/dom.js';
import {delta, grade, periodChoice, placeText} from '../ui/parts.js';
import {listing, numberColumn, sortedTable} from '../ui/table.js';

/** A folder with this share of the code says little more than the whole does, so its parts stand for it. */
const DOMINANT_SHARE = 0.6;

/**
 * The largest folders that divide this one.
 * @param {Project} project
 * @param {string} folder
 * @param {number} most
 * @returns {FolderData[]}
 */
export function foldersBelow(project, folder, most) {
  const total = project.summaryAt.get(folder)?.code_lines ?? 0;
  /** @type {(parent: string) => FolderData[]} */
  const divide = (parent) =>
    project.folders
      .filter(({path}) => parentOf(path) === parent)
      .flatMap((child) => {
        const parts = child.summary.code_lines > total * DOMINANT_SHARE ? divide(child.path) : [];
        const covered = parts.reduce((lines, part) => lines + part.summary.code_lines, 0);
        return covered > child.summary.code_lines * DOMINANT_SHARE ? parts : [child];
      });
  return divide(folder)
    .sort((a, b) => b.summary.code_lines - a.summary.code_lines)
    .slice(0, most);
}

/**
 * @param {Project} project
 * @returns {Column<FolderData>[]}
 */
function columnsOf(project) {
  const {score, debt, errors, warnings, duplication, lines, coverage} = MEASURES;
  const [first] = chosenPeriod(project).points;
  const start = new Map(first?.folders.map(({path, summary}) => [path, summary]));
  /** @type {Column<FolderData>} */
  const change = {
    key: 'change',
    label: 'Change',
    style: 'number extra',
    value: ({path, summary}) => summary.score - (start.get(path)?.score ?? NaN),
    cell: (row) => delta(score, row.summary, start.get(row.path)) ?? '–',
  };
  const measures = [debt, errors, warnings, duplication, ...(project.hasCoverage ? [coverage] : []), lines];
  return [
    {
      key: 'path',
      label: 'Folder',
      value: ({path}) => path,
      cell: ({path}) => h('a', {class: 'place', href: linkTo('overview', {folder: path})}, placeText(path)),
    },
    numberColumn('score', 'Score', ({summary}) => summary.score, {show: grade, style: ''}),
    ...(first ? [change] : []),
    ...measures.map(({key, label, show}) =>
      numberColumn(key, label, (/** @type {FolderData} */ {summary}) => summary[key] ?? NaN, {
        show,
        style: key === debt.key ? '' : 'extra',
      }),
    ),
  ];
}

/**
 * @param {Project} project
 * @param {FolderData[]} folders
 */
export function folderTable(project, folders) {
  return sortedTable(columnsOf(project), folders, '-debt_minutes');
}

/** @type {(project: Project, folder: string) => Content} */
export function foldersView(project, folder) {
  const [first] = chosenPeriod(project).points;
  const depthOf = (/** @type {string} */ path) => (path ? path.split('/').length : 0);
  return listing({
    noun: 'folder',
    rows: project.folders.filter(({path}) => isInside(path, folder)),
    columns: columnsOf(project),
    order: '-debt_minutes',
    remark: () =>
      first && h('div', 'aside', periodChoice(project), `The change is since ${dayText(first.date)}.`),
    text: ({path}) => path,
    filters: [{key: 'depth', label: 'Level', value: ({path}) => String(depthOf(path) - depthOf(folder))}],
  });
}
