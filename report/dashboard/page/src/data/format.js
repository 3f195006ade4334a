// Numbers and names as the page words them.

const WHOLE = new Intl.NumberFormat('en', {maximumFractionDigits: 0});
const TENTHS = new Intl.NumberFormat('en', {maximumFractionDigits: 1});
const DAY = new Intl.DateTimeFormat('en-GB', {dateStyle: 'medium', timeZone: 'UTC'});
const WORKDAY_MINUTES = 480;

export const whole = WHOLE.format;
export const tenths = TENTHS.format;

/** @param {number} value */
export function percent(value) {
  return `${tenths(value)}%`;
}

/**
 * Rounded down, so that 89.96 does not read as 90 beside a B.
 * @param {number} score
 */
export function scoreText(score) {
  if (!Number.isFinite(score)) return '';
  return (Math.floor(score * 10 + 1e-6) / 10).toFixed(score < 100 ? 1 : 0);
}

/** @param {number} score */
export function gradeOf(score) {
  if (!Number.isFinite(score)) return '–';
  return 'FDCBA'[[60, 70, 80, 90].filter((least) => score >= least).length];
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} minutes */
export function duration(minutes) {
  if (minutes < 60) return `${whole(minutes)} min`;
  if (minutes < 2 * WORKDAY_MINUTES) return `${tenths(minutes / 60)} h`;
  const days = minutes / WORKDAY_MINUTES;
  return `${(days < 10 ? tenths : whole)(days)} days`;
}

/** @param {string} date */
export function dayText(date) {
  const time = Date.parse(date);
  return Number.isNaN(time) ? date : DAY.format(time);
}

/** @param {string} name such as dead_code_score */
export function spelledOut(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('_', ' ');
}

/** @type {Record<string, Measure>} */
export const MEASURES = {
  score: {key: 'score', label: 'Score', show: scoreText, sense: 1},
  debt: {key: 'debt_minutes', label: 'Debt', show: duration, sense: -1},
  errors: {key: 'total_errors', label: 'Errors', show: whole, sense: -1},
  warnings: {key: 'total_warnings', label: 'Warnings', show: whole, sense: -1},
  duplication: {key: 'duplication_percent', label: 'Duplicated', show: percent, sense: -1},
  cognitive: {key: 'average_cognitive', label: 'Cognitive complexity per function', show: tenths, sense: -1},
  lines: {key: 'code_lines', label: 'Code lines', show: whole, sense: 0},
  coverage: {key: 'coverage_percent', label: 'Coverage', show: percent, sense: 1},
};

/**
 * What the page was made for.
 * @param {Project} project
 */
export function scopeText({scope}) {
  return scope.length ? scope.join(', ') : 'the whole project';
}

/**
 * @param {Project} project
 * @returns {Measure[]}
 */
export function partMeasures(project) {
  return project.score_parts.map((part) => ({...MEASURES.score, key: part.metric, label: part.label}));
}
