// The stretch of history that changes are measured over.
import {setting} from './route.js';

const DAY = 86_400_000;
const PERIODS = [
  {key: 'week', label: 'Week', days: 7},
  {key: 'month', label: 'Month', days: 30},
  {key: 'quarter', label: 'Quarter', days: 91},
  {key: 'year', label: 'Year', days: 365},
];

/**
 * From the last point before those days on. None if that point lies so far back that the name would mislead.
 * @param {HistoryPoint[]} points
 * @param {number} days
 */
function latest(points, days) {
  const end = Date.parse(points[points.length - 1].date);
  const first = points.findLastIndex((point) => Date.parse(point.date) <= end - days * DAY);
  return first > 0 && Date.parse(points[first].date) > end - 2 * days * DAY ? points.slice(first) : [];
}

/** @param {Project} project */
export function periodsOf({points}) {
  if (points.length < 2) return [];
  const recent = PERIODS.map((period) => ({...period, points: latest(points, period.days)}));
  return [...recent.filter((period) => period.points.length > 1), {key: 'all', label: 'All', points}];
}

/** @param {Project} project */
export function chosenPeriod(project) {
  const periods = periodsOf(project);
  return (
    periods.find(({key}) => key === setting('period')) ?? periods.at(-1) ?? {key: '', label: '', points: []}
  );
}

/**
 * @param {HistoryPoint | undefined} point
 * @param {string} folder
 */
function summaryThen(point, folder) {
  return folder ? point?.folders.find(({path}) => path === folder)?.summary : point?.summary;
}

/**
 * The points of the chosen period that measured the folder.
 * @param {Project} project
 * @param {string} folder
 * @returns {HistoryPoint[]}
 */
export function trendOf(project, folder) {
  return chosenPeriod(project).points.flatMap((point) => {
    const summary = summaryThen(point, folder);
    return summary?.files ? [{...point, summary}] : [];
  });
}

/**
 * How many commits made the step from one point to a later one. Only a single one has an author to name.
 * @type {(before: HistoryPoint | undefined, point: HistoryPoint) => number}
 */
export function commitsBetween(before, point) {
  return before ? before.age - point.age : 1;
}

/**
 * The two ends of the period for a folder. A deep folder is measured only at the start.
 * @param {Project} project
 * @param {string} folder
 * @returns {Span | undefined}
 */
export function spanOf(project, folder) {
  const trend = trendOf(project, folder);
  const head = project.points.at(-1);
  const end = project.summaryAt.get(folder);
  if (!end || !trend.length || trend[0].commit === head?.commit) return undefined;
  return {date: trend[0].date, start: trend[0].summary, end};
}
