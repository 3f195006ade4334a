// The three questions: how are we doing, which way are we heading, and what should we fix first?
import {
  MEASURES,
  counted,
  dayText,
  gradeOf,
  partMeasures,
  scopeText,
  scoreText,
  whole,
} from '../data/format.js';
import {spanOf, trendOf} from '../data/period.js';
import {isInside} from '../data/project.js';
import {linkTo} from '../data/route.js';
import {commitPicker, followCursor, sparkline, timelineOf, trendChart} from '../ui/chart.js';
import {fill, h, svg} from '../ui/dom.js';
import {card, delta, hint, icon, link, meter, periodChoice, stat} from '../ui/parts.js';
import {bugCard} from './bugs.js';
import {folderTable, foldersBelow} from './folders.js';
import {gateList, noticeCard} from './gates.js';
import {fixList, fixesIn} from './priorities.js';
import {noTrend} from './trends.js';

const FIXES_SHOWN = 5;
const FOLDERS_SHOWN = 12;
/** A score that moved by less than this is steady. */
const LEAST_MOVE = 0.5;
/** Where to look into each part of the score. */
const PART_VIEWS = new Map([
  ['complexity_score', () => linkTo('functions')],
  ['duplication_score', () => linkTo('clones')],
  ['dead_code_score', () => linkTo('findings', {part: 'dead code'})],
  ['coupling_score', () => linkTo('findings', {part: 'coupling'})],
  ['architecture_score', () => linkTo('findings', {part: 'architecture'})],
  ['bug_score', () => linkTo('findings', {part: 'bugs'})],
]);

/** @param {number} score */
function gauge(score) {
  const ring = {cx: 60, cy: 60, r: 53, pathLength: 100};
  return h(
    'div',
    {class: `gauge grade-${gradeOf(score)}`, role: 'img', 'aria-label': `Grade ${gradeOf(score)}`},
    svg(
      'svg',
      {viewBox: '0 0 120 120'},
      svg('circle', ring),
      svg('circle', {...ring, 'stroke-dasharray': `${score ?? 0} 100`}),
    ),
    h('span', '', gradeOf(score)),
  );
}

/**
 * @param {Project} project
 * @param {Summary} now
 * @param {Span | undefined} span
 */
function standing(project, now, span) {
  const parts = partMeasures(project).map((part) =>
    h(
      'li',
      '',
      link(PART_VIEWS.get(part.key)?.() ?? linkTo('findings'), part.label),
      meter(now[part.key], `grade-${gradeOf(now[part.key])}`),
      h('strong', '', scoreText(now[part.key])),
      span && delta(part, span.end, span.start),
    ),
  );
  return card(
    'How are we doing?',
    null,
    h(
      'div',
      'standing',
      gauge(now.score),
      h(
        'div',
        '',
        Number.isFinite(now.score)
          ? h('p', 'score', h('strong', '', scoreText(now.score)), ' of 100')
          : h('p', 'score', 'No score: nothing was measured'),
        span && h('p', 'muted', delta(MEASURES.score, span.end, span.start), ` since ${dayText(span.date)}`),
        h('p', 'muted', `${counted(now.files, 'file')}, ${counted(now.functions, 'function')}`),
        now.unreviewed_files > 0 &&
          h('p', '', link(linkTo('skipped'), `${counted(now.unreviewed_files, 'file')} not reviewed`)),
      ),
    ),
    h('ul', 'parts', parts),
  );
}

/** @type {(now: Summary, then: Summary) => Content} */
function direction(now, then) {
  const step = now.score - then.score;
  if (Math.abs(step) < LEAST_MOVE) return h('span', 'status note', icon('→'), 'Steady');
  return step > 0
    ? h('span', 'status better', icon('↗'), 'Improving')
    : h('span', 'status worse', icon('↘'), 'Declining');
}

/**
 * @param {Project} project
 * @param {HistoryPoint[]} trend
 */
function heading(project, trend) {
  const title = 'Which way are we heading?';
  if (trend.length < 2) return card(title, periodChoice(project), noTrend(project));
  const timeline = timelineOf(trend);
  const value = h('span', 'reading');
  followCursor(timeline, ({summary}) => fill(value, ['Score ', h('strong', '', scoreText(summary.score))]));
  return card(
    title,
    periodChoice(project),
    h('p', 'direction', direction(trend[trend.length - 1].summary, trend[0].summary), value),
    trendChart(timeline, MEASURES.score, 190),
    commitPicker(timeline),
    project.history?.note && hint(project.history.note),
  );
}

/**
 * @param {Summary} now
 * @param {HistoryPoint[]} trend
 * @param {SourceFile[]} files
 */
function figures(now, trend, files) {
  const {debt, errors, warnings, duplication, lines, coverage} = MEASURES;
  const shown = new Map([
    [debt, linkTo('priorities')],
    [errors, linkTo('findings', {severity: 'error'})],
    [warnings, linkTo('findings', {severity: 'warning'})],
    [duplication, linkTo('clones')],
    [lines, linkTo('files', {sort: '-lines'})],
  ]);
  const measured = files.filter((file) => file.coverage).length;
  const remarks = new Map([
    [
      duplication,
      now.duplicated_lines > 0 && `${counted(now.duplicated_lines, 'line')}, of those checked for copies`,
    ],
    [
      coverage,
      `of ${counted(now.covered_lines + now.uncovered_lines, 'line')}, in ${whole(measured)} of ${counted(files.length, 'file')}`,
    ],
  ]);
  if (Number.isFinite(now[coverage.key])) shown.set(coverage, linkTo('map', {colour: 'coverage'}));
  const movement = (/** @type {Measure} */ measure) =>
    trend.length > 1 &&
    measure !== coverage && [
      delta(measure, trend[trend.length - 1].summary, trend[0].summary),
      sparkline(trend.map(({summary}) => summary[measure.key])),
    ];
  return h(
    'div',
    'stats',
    [...shown].map(([measure, href]) =>
      stat(
        measure.label,
        measure.show(now[measure.key]),
        [movement(measure), remarks.get(measure) && h('small', '', remarks.get(measure))],
        href,
      ),
    ),
  );
}

/** @type {(project: Project, folder: string) => Content} */
export function overviewView(project, folder) {
  const now = project.summaryAt.get(folder) ?? project.summary;
  const trend = trendOf(project, folder);
  const folders = foldersBelow(project, folder, FOLDERS_SHOWN);
  const wins = fixesIn(project.quick_wins, folder).slice(0, FIXES_SHOWN - 1);
  const gates = card(
    folder || project.owner ? `Gates of ${scopeText(project)}` : 'Gates',
    null,
    gateList(project),
  );
  const top = standing(project, now, spanOf(project, folder));
  return [
    noticeCard(project),
    bugCard(project, folder),
    h('div', 'split', top, project.history ? heading(project, trend) : gates),
    figures(
      now,
      trend,
      project.files.filter(({path}) => isInside(path, folder)),
    ),
    h(
      'div',
      'split reversed',
      card(
        'What should we fix first?',
        link(linkTo('priorities'), 'More'),
        fixList(fixesIn(project.fix_first, folder).slice(0, FIXES_SHOWN), true),
      ),
      h('div', 'stack', project.history && gates, card('Quick wins', null, fixList(wins, false))),
    ),
    folders.length > 0 &&
      card('Folders', link(linkTo('folders'), 'All folders'), folderTable(project, folders)),
  ];
}
