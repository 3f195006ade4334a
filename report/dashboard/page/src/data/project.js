// The report, with what the views look things up by. Keys are users' text, so they go in maps.

/** @type {Record<Severity, number>} */
const GRAVITY = {error: 2, warning: 1, note: 0};
const FOLLOWED = [
  'files',
  'code_lines',
  'score',
  'debt_minutes',
  'total_errors',
  'total_warnings',
  'duplication_percent',
  'average_cognitive',
];

/**
 * @template T, K
 * @param {Iterable<T>} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} valueOf
 */
export function sum(items, valueOf) {
  return items.reduce((total, item) => total + valueOf(item), 0);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} valueOf
 */
export function largest(items, valueOf) {
  return items.reduce((most, item) => Math.max(most, valueOf(item)), 0);
}

/** @param {Finding} finding */
export function isOpen(finding) {
  return finding.state !== 'suppressed';
}

/** @param {Finding} finding */
export function isBlamed(finding) {
  return finding.state === 'new' || finding.state === 'worse';
}

/** @param {Finding} finding */
export function isBug(finding) {
  return finding.category !== 'maintainability';
}

/**
 * A clone or a cycle concerns every folder that has a part of it.
 * @param {Finding} finding
 * @param {string} folder
 */
export function concerns({paths}, folder) {
  return paths.some((path) => isInside(path, folder));
}

/**
 * By severity, then by how far it is past its limit.
 * @param {Finding} finding
 */
export function gravity(finding) {
  const excess = finding.limit === null ? 1 : (finding.value ?? 1) / Math.max(finding.limit, 1);
  return GRAVITY[finding.severity] + excess / (1 + excess);
}

/**
 * @param {string} path
 * @param {string} folder '' for the whole project
 */
export function isInside(path, folder) {
  return !folder || (path.startsWith(folder) && path[folder.length] === '/');
}

/** @param {string} path */
export function parentOf(path) {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** @param {string} path */
export function nameOf(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}

/**
 * The file or folder directly in `folder` on the way to `path`.
 * @param {string} folder
 * @param {string} path
 */
export function stepTowards(folder, path) {
  const slash = path.indexOf('/', folder.length + 1);
  return slash < 0 ? path : path.slice(0, slash);
}

/**
 * Gives each finding all its files, and each clone the fingerprint of its finding as a lasting name.
 * @param {ReportData} report
 */
function linkFindings({findings, clones, cycles, comparisons}) {
  for (const finding of findings) {
    const clone = clones[finding.clone ?? -1];
    finding.paths = clone?.places.map(({path}) => path) ?? [finding.path];
    if (clone) finding.cloneId = clone.id ??= finding.fingerprint;
  }
  for (const {finding, paths} of cycles) findings[finding].paths = paths;
  const byClone = groupBy(comparisons, ({clone}) => clone);
  clones.forEach((clone, index) => (clone.comparisons = byClone.get(index) ?? []));
}

/**
 * Where the files on disk measure otherwise than the last commit, they are a point too, so that every change
 * ends at the number beside it.
 * @param {ReportData} report
 * @returns {HistoryPoint[]}
 */
function pointsOf({history, summary, folders, owners}) {
  const points = history?.points ?? [];
  const head = points.at(-1);
  if (!head || FOLLOWED.every((key) => summary[key] === head.summary[key])) return points;
  const subject = 'The files on disk';
  return [...points, {commit: '', age: -1, author: '', subject, date: head.date, summary, folders, owners}];
}

/**
 * @param {ReportData} report
 * @returns {Project}
 */
export function indexReport(report) {
  linkFindings(report);
  const findingsAt = groupBy(report.findings.filter(isOpen), (finding) => finding.path);
  const heatAt = new Map(report.hotspots.map(({path, heat}) => [path, heat]));
  const files = report.files.map((file, index) => ({
    ...file,
    ...report.file_details[index],
    block: report.blocks[index],
    heat: heatAt.get(file.path) ?? 0,
    findings: findingsAt.get(file.path) ?? [],
    max_cognitive: largest(file.functions, (item) => item.cognitive),
  }));
  const summaryAt = new Map(report.folders.map((folder) => [folder.path, folder.summary]));
  return {
    ...report,
    files,
    fileAt: new Map(files.map((file) => [file.path, file])),
    summaryAt: summaryAt.set('', report.summary),
    points: pointsOf(report),
    hasStates:
      Boolean(report.change) || report.findings.some(({state}) => state === 'old' || state === 'worse'),
    hasCoverage: files.some((file) => file.coverage),
  };
}

/**
 * A message in which the paths near `path` start from its folder, as whole ones would drown the words.
 * @param {string} message
 * @param {string} path
 */
export function withShortPaths(message, path) {
  return parentOf(path) ? message.replaceAll(` ${parentOf(path)}/`, ' ') : message;
}
