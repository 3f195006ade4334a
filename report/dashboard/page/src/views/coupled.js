// Files that change together, and the partners that a change has left behind.
import {counted, percent, whole} from '../data/format.js';
import {isInside} from '../data/project.js';
import {h} from '../ui/dom.js';
import {card, hint, place, status} from '../ui/parts.js';
import {numberColumn, sortedTable} from '../ui/table.js';

/** @type {Column<Couple & {rank: number}>[]} */
const COLUMNS = [
  {
    key: 'rank',
    label: 'Files',
    value: ({rank}) => rank,
    cell: ({paths}) =>
      h(
        'span',
        'places',
        paths.map((path) => place(path)),
      ),
  },
  {
    key: 'import',
    label: 'Import between them',
    style: 'narrow',
    value: ({imported}) => (imported ? 'yes' : 'none'),
  },
  numberColumn('commits', 'Commits', ({commits}) => commits),
  numberColumn('share', 'Share', ({share}) => share * 100, {show: percent, style: ''}),
];

/** @type {(project: Project, folder: string) => Content} */
export function coupledCard(project, folder) {
  const pairs = project.coupled
    .filter(({paths}) => paths.some((path) => isInside(path, folder)))
    .map((pair, rank) => ({...pair, rank}));
  return (
    pairs.length > 0 &&
    card(
      'Files that change together',
      counted(pairs.length, 'pair'),
      hint('Where no import ties them, only habit does. The share is of the commits of the busier file.'),
      sortedTable(COLUMNS, pairs, 'rank', 'coupled'),
    )
  );
}

/** @type {(project: Project, folder: string) => Content} */
export function leftBehindCard(project, folder) {
  const notes = project.coupled.flatMap(({paths, commits}) => {
    const [edited, other] = project.fileAt.get(paths[0])?.touched ? paths : paths.toReversed();
    if (!project.fileAt.get(edited)?.touched || project.fileAt.get(other)?.touched !== false) return [];
    const reason = `, though ${whole(commits)} recent commits edited both.`;
    return isInside(edited, folder)
      ? [h('p', '', status('note'), ' ', place(edited), ' changed without ', place(other), reason)]
      : [];
  });
  return notes.length > 0 && card('Usual partners that did not change', null, notes);
}
