import {MEASURES, counted, partMeasures, whole} from '../data/format.js';
import {trendOf} from '../data/period.js';
import {commitPicker, followCursor, stepCaption, timelineOf, trendChart} from '../ui/chart.js';
import {fill, h} from '../ui/dom.js';
import {card, delta, empty, hint, periodChoice} from '../ui/parts.js';
import {numberColumn, sortedTable} from '../ui/table.js';
import {noticeCard} from './gates.js';

/** @typedef {HistoryPoint & {index: number, before: Summary | undefined, caption: ReturnType<typeof stepCaption>}} Step */

/**
 * Says why there is no trend to show.
 * @param {Project} project
 */
export function noTrend({points, history}) {
  if (points.length > 1)
    return empty(
      'This folder was measured at fewer than two commits of the period. For a deep folder, run “assay dashboard FOLDER”.',
    );
  return empty(history?.note ?? 'A trend needs at least two commits.');
}

/**
 * @param {import('../ui/chart.js').Timeline} timeline
 * @param {Measure} measure
 */
function chartCard(timeline, measure) {
  const reading = h('span', 'reading');
  followCursor(timeline, ({summary}) =>
    fill(reading, [
      h('strong', '', measure.show(summary[measure.key])),
      ' ',
      delta(measure, summary, timeline.points[0].summary),
    ]),
  );
  return card(measure.label, reading, trendChart(timeline, measure, 150));
}

/** @param {HistoryPoint[]} trend */
function commitTable(trend) {
  const {score, debt, errors, lines} = MEASURES;
  /** @type {Column<Step>[]} */
  const columns = [
    {
      key: 'date',
      label: 'Commit',
      value: (step) => step.index,
      cell: ({caption}) => [caption.subject, h('small', '', h('code', '', caption.id), ` ${caption.detail}`)],
    },
    ...[score, debt].map((measure) => ({
      key: `${measure.key}_step`,
      label: `Step in ${measure.label.toLowerCase()}`,
      style: measure === debt ? 'number' : 'number extra',
      value: (/** @type {Step} */ {summary, before}) =>
        summary[measure.key] - (before ?? summary)[measure.key],
      cell: (/** @type {Step} */ {summary, before}) =>
        summary[measure.key] !== before?.[measure.key] && delta(measure, summary, before),
    })),
    ...[score, errors, lines].map(({key, label, show}) =>
      numberColumn(key, label, (/** @type {Step} */ step) => step.summary[key], {show}),
    ),
  ];
  return sortedTable(
    columns,
    trend.map((point, index) => ({
      ...point,
      index,
      before: trend[index - 1]?.summary,
      caption: stepCaption(point, trend[index - 1]),
    })),
    '-date',
  );
}

/** @type {(project: Project, folder: string) => Content} */
export function trendsView(project, folder) {
  const trend = trendOf(project, folder);
  if (!project.history || trend.length < 2) return card('Trends', periodChoice(project), noTrend(project));
  const {score, debt, errors, warnings, duplication, cognitive, lines} = MEASURES;
  const {commits, points, note} = project.history;
  const timeline = timelineOf(trend);
  const sampling =
    commits > points.length &&
    `${whole(points.length)} of ${counted(commits, 'commit')} were measured, so a step can hold many. The largest steps are traced to their commits. `;
  return [
    noticeCard(project),
    h('div', 'card sticky', commitPicker(timeline), periodChoice(project)),
    h(
      'div',
      'charts',
      [
        score,
        debt,
        duplication,
        errors,
        warnings,
        lines,
        ...partMeasures(project).map((part) => ({...part, label: `${part.label} score`})),
        cognitive,
      ].map((measure) => chartCard(timeline, measure)),
    ),
    card(
      'Measured commits',
      null,
      hint('All are judged by today’s rules. ', sampling, note),
      commitTable(trend),
    ),
  ];
}
