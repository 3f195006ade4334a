// Trend charts. They share one cursor, which a slider moves too, and a line below names its commit.
import {dayText, whole} from '../data/format.js';
import {commitsBetween} from '../data/period.js';
import {remember, setting} from '../data/route.js';
import {fill, h, onWidth, svg} from './dom.js';

/**
 * @typedef {object} Timeline
 * @property {HistoryPoint[]} points
 * @property {number[]} times
 * @property {number} shown the point that the cursor is on
 * @property {(() => void)[]} followers
 * @property {(index: number | null, isKept?: boolean) => void} move null returns to the kept one
 */

const FONT = '11px Inter, system-ui, sans-serif';
const STEPS = [
  0.5,
  ...Array.from({length: 10}, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat(),
];
const COMPACT = new Intl.NumberFormat('en', {notation: 'compact', maximumFractionDigits: 2});

/**
 * @param {HistoryPoint[]} points
 * @returns {Timeline}
 */
export function timelineOf(points) {
  const named = setting('commit');
  const found = named ? points.findIndex(({commit}) => commit.startsWith(named)) : -1;
  let kept = found < 0 ? points.length - 1 : found;
  // Commit dates can repeat or go back, and an axis cannot.
  let latest = 0;
  /** @type {Timeline} */
  const timeline = {
    points,
    times: points.map(({date}) => (latest = Math.max(latest + 1, Date.parse(date) / 1000 || 0))),
    shown: kept,
    followers: [],
    move(index, isKept) {
      timeline.shown = index ?? kept;
      if (isKept) {
        kept = timeline.shown;
        remember({commit: points[kept].commit.slice(0, 12)});
      }
      for (const follow of timeline.followers) follow();
    },
  };
  return timeline;
}

/**
 * @param {Timeline} timeline
 * @param {(point: HistoryPoint) => void} show called now, and whenever the cursor moves
 */
export function followCursor(timeline, show) {
  const follow = () => show(timeline.points[timeline.shown]);
  timeline.followers.push(follow);
  follow();
}

/**
 * What made the step to a point. A range of commits has no author.
 * @param {HistoryPoint} point
 * @param {HistoryPoint | undefined} before
 */
export function stepCaption(point, before) {
  const count = commitsBetween(before, point);
  const [id, day] = [point.commit.slice(0, 8), dayText(point.date)];
  if (!point.commit) return {id, subject: point.subject, detail: 'not committed'};
  if (!before || count === 1) return {id, subject: point.subject, detail: `${point.author}, ${day}`};
  return {
    id: `${before.commit.slice(0, 8)}..${id}`,
    subject: `${whole(count)} commits`,
    detail: `up to ${day}`,
  };
}

/** @param {Timeline} timeline */
export function commitPicker(timeline) {
  const slider = h('input', {type: 'range', min: 0, max: timeline.points.length - 1, 'aria-label': 'Commit'});
  const caption = h('p', 'commit');
  slider.addEventListener('input', () => timeline.move(slider.valueAsNumber));
  slider.addEventListener('change', () => timeline.move(slider.valueAsNumber, true));
  followCursor(timeline, (point) => {
    const {id, subject, detail} = stepCaption(point, timeline.points[timeline.shown - 1]);
    slider.value = String(timeline.shown);
    slider.setAttribute('aria-valuetext', `${dayText(point.date)}: ${subject}`);
    fill(caption, [h('code', '', id), h('span', 'subject', subject), h('span', 'muted', detail)]);
  });
  const named = setting('commit');
  const isGone = named && !timeline.points.some(({commit}) => commit.startsWith(named));
  return h(
    'div',
    'picker',
    slider,
    caption,
    isGone && h('p', 'hint', `The commit ${named} is not among these points.`),
  );
}

/**
 * @param {Element} box
 * @param {Measure} measure
 * @param {number} unit what the values were divided by
 * @returns {Omit<import('uplot').Options, 'width' | 'height'>}
 */
function plotOptions(box, measure, unit) {
  const {color, borderColor, accentColor} = getComputedStyle(box);
  const axis = {stroke: color, font: FONT, ticks: {show: false}};
  const suffix =
    measure.key === 'debt_minutes' ? {60: ' h', 480: ' d'}[unit] : measure.key.endsWith('percent') && '%';
  const ceiling = measure.key.endsWith('score') ? 100 : Infinity;
  return {
    legend: {show: false},
    padding: [8, 14, 0, 0],
    cursor: {y: false, drag: {x: false, y: false}, points: {show: false}},
    tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), 'Etc/UTC'),
    scales: {
      y: {
        range: (_, min, max) => {
          const margin = Math.max((max - min) / 8, max / 100, 1);
          return [Math.max(0, min - margin), Math.min(ceiling, max + margin)];
        },
      },
    },
    axes: [
      {...axis, grid: {show: false}, size: 36, space: 64},
      {
        ...axis,
        grid: {stroke: borderColor, width: 1},
        size: 50,
        space: 28,
        incrs: measure.show === whole ? STEPS.filter(Number.isInteger) : STEPS,
        values: (_, ticks) => ticks.map((tick) => COMPACT.format(tick) + (suffix || '')),
      },
    ],
    series: [
      {},
      {stroke: accentColor, width: 2, fill: accentColor.replace(')', ', 0.08)'), points: {show: false}},
    ],
  };
}

/**
 * @param {Timeline} timeline
 * @param {Measure} measure
 * @param {number} height
 */
export function trendChart(timeline, measure, height) {
  const values = timeline.points.map(({summary}) => summary[measure.key]);
  const debtUnit = Math.max(...values) < 2400 ? 60 : 480;
  const unit = measure.key === 'debt_minutes' ? debtUnit : 1;
  const label = `${measure.label} from ${measure.show(values[0])} to ${measure.show(values[values.length - 1])}`;
  const box = h('div', {class: 'chart', role: 'img', 'aria-label': label, style: {height: `${height}px`}});
  const dot = h('span', 'dot');
  /** @type {import('uplot') | undefined} */
  let plot;
  const placeDot = () =>
    plot &&
    Object.assign(dot.style, {
      left: `${plot.valToPos(timeline.times[timeline.shown], 'x')}px`,
      top: `${plot.valToPos(values[timeline.shown] / unit, 'y')}px`,
    });
  onWidth(
    box,
    (width) => {
      plot?.destroy();
      const hooks = {
        draw: [placeDot],
        setCursor: [(/** @type {import('uplot')} */ self) => timeline.move(self.cursor.idx ?? null)],
      };
      plot = new uPlot(
        {...plotOptions(box, measure, unit), width, height, hooks},
        [timeline.times, values.map((value) => value / unit)],
        box,
      );
      plot.over.append(dot);
      plot.over.addEventListener('click', () => timeline.move(timeline.shown, true));
    },
    () => plot?.destroy(),
  );
  timeline.followers.push(placeDot);
  return box;
}

/** @param {number[]} values */
export function sparkline(values) {
  if (values.length < 3) return null;
  const least = Math.min(...values);
  const span = Math.max(Math.max(...values) - least, least / 50, 1);
  const points = values.map(
    (value, i) => `${(i * 100) / (values.length - 1)},${22 - ((value - least) * 20) / span}`,
  );
  return svg(
    'svg',
    {class: 'sparkline', viewBox: '0 0 100 24', preserveAspectRatio: 'none', 'aria-hidden': 'true'},
    svg('polyline', {points: points.join(' ')}),
  );
}
