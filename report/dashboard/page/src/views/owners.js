// Each team of CODEOWNERS, with a link to a page of its own.
import {MEASURES, counted, dayText} from '../data/format.js';
import {summaryOfOwner} from '../data/owners.js';
import {chosenPeriod} from '../data/period.js';
import {groupBy} from '../data/project.js';
import {linkTo} from '../data/route.js';
import {sparkline} from '../ui/chart.js';
import {h} from '../ui/dom.js';
import {delta, grade, link, periodChoice} from '../ui/parts.js';
import {listing, numberColumn} from '../ui/table.js';
import {bugsIn} from './bugs.js';

/** @typedef {OwnerData & {bugs: number, trend: Summary[]}} OwnerRow */

const {score, debt, errors, warnings, lines} = MEASURES;

/** @type {Column<OwnerRow>} */
const NAME = {
  key: 'name',
  label: 'Owner',
  value: ({name}) => name,
  cell: ({name}) => link(linkTo('overview', {owner: name, folder: null}), name),
};

/** @type {Column<OwnerRow>} */
const TREND = {
  key: 'change',
  label: 'Change',
  style: 'number extra',
  value: ({summary, trend}) => (trend.length > 1 ? summary.score - trend[0].score : NaN),
  cell: ({summary, trend}) =>
    trend.length > 1 ? [delta(score, summary, trend[0]), sparkline(trend.map((then) => then.score))] : '–',
};

/** @param {Project} project */
export function ownersView(project) {
  const {points} = chosenPeriod(project);
  const bugs = groupBy(
    bugsIn(project, '').flatMap(({owners}) => owners),
    (name) => name,
  );
  const unowned = project.files.filter(({owners}) => !owners).length;
  return listing({
    noun: 'owner',
    rows: project.owners.map((owner) => ({
      ...owner,
      bugs: bugs.get(owner.name)?.length ?? 0,
      trend: points.map((point) => summaryOfOwner(point, owner.name)).filter((then) => then !== undefined),
    })),
    columns: [
      NAME,
      numberColumn('score', 'Score', (/** @type {OwnerRow} */ {summary}) => summary.score, {
        show: grade,
        style: '',
      }),
      ...(points.length ? [TREND] : []),
      numberColumn('bugs', 'Bugs and secrets', (row) => row.bugs, {style: ''}),
      ...[debt, errors, warnings, lines].map(({key, label, show}) =>
        numberColumn(key, label, (/** @type {OwnerRow} */ {summary}) => summary[key], {show}),
      ),
    ],
    order: '-debt_minutes',
    text: ({name}) => name,
    filters: [],
    remark: () =>
      h(
        'div',
        'aside',
        periodChoice(project),
        points.length > 0 && `The change is since ${dayText(points[0].date)}, by today’s CODEOWNERS. `,
        unowned > 0 && `No owner has ${counted(unowned, 'file')}.`,
      ),
  });
}
