// What to fix first, the quick wins, and the hotspots that the ranking comes from.
import {duration, whole} from '../data/format.js';
import {isInside, sum, withShortPaths} from '../data/project.js';
import {h} from '../ui/dom.js';
import {card, empty, hint, link, meter, place, placeText, sourceAddress, unseen} from '../ui/parts.js';
import {numberColumn, sortedTable} from '../ui/table.js';
import {coupledCard} from './coupled.js';

const MOST_SHOWN = 20;

/**
 * @param {Fix[]} fixes
 * @param {string} folder
 */
export function fixesIn(fixes, folder) {
  return fixes.filter(({path}) => isInside(path, folder));
}

/**
 * @param {Fix[]} fixes
 * @param {boolean} isRanked
 */
export function fixList(fixes, isRanked) {
  if (!fixes.length) return empty(isRanked ? 'Nothing here is pressing.' : 'There are no quick wins here.');
  return h(
    isRanked ? 'ol' : 'ul',
    'fixes',
    fixes.map((fix) =>
      h(
        'li',
        '',
        h(
          'div',
          '',
          link(sourceAddress(fix.path, fix.line), fix.action),
          isRanked &&
            h('p', '', fix.rule === 'import-cycle' ? withShortPaths(fix.reason, fix.path) : fix.reason),
          isRanked && fix.advice && h('p', 'advice', fix.advice),
          h('small', 'place', placeText(fix.path, fix.line)),
        ),
        h('span', 'effort', unseen('Effort: '), duration(fix.minutes)),
      ),
    ),
  );
}

/** @type {Column<Hotspot>[]} */
const HOTSPOT_COLUMNS = [
  {key: 'path', label: 'File', value: (spot) => spot.path, cell: (spot) => place(spot.path)},
  numberColumn('complexity', 'Complexity', (spot) => spot.complexity),
  numberColumn('commits', 'Commits', (spot) => spot.commits),
  numberColumn('authors', 'Authors', (spot) => spot.authors),
  numberColumn('heat', 'Heat', (spot) => spot.heat, {
    show: (heat) => h('span', 'metered', meter(heat), whole(heat)),
    style: 'wide',
  }),
];

/** @type {(project: Project, folder: string) => Content} */
function hotspots(project, folder) {
  const spots = project.hotspots.filter(({path}) => isInside(path, folder));
  const absence = project.points.length
    ? 'No complex file here has changed lately.'
    : 'Hotspots need the commits of a Git repository.';
  return card(
    'Hotspots',
    'Complexity times recent change; the hottest file has 100',
    spots.length ? sortedTable(HOTSPOT_COLUMNS, spots, '-heat') : empty(absence),
  );
}

/** @type {(project: Project, folder: string) => Content} */
export function prioritiesView(project, folder) {
  const [fixes, wins] = [project.fix_first, project.quick_wins].map((all) =>
    fixesIn(all, folder).slice(0, MOST_SHOWN),
  );
  const total = (/** @type {Fix[]} */ list) =>
    list.length > 0 && `${duration(sum(list, (fix) => fix.minutes))} in all`;
  return [
    h(
      'div',
      'split reversed uneven',
      card(
        'Fix first',
        total(fixes),
        fixList(fixes, true),
        hint(
          'Bugs and secrets come first, then errors. ',
          project.hotspots.length
            ? 'Code that changes often counts for more.'
            : '“assay dashboard” in Git also weighs how often each file changes.',
        ),
      ),
      card('Quick wins', total(wins), fixList(wins, false)),
    ),
    project.history && hotspots(project, folder),
    coupledCard(project, folder),
  ];
}
