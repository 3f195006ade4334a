// The report, with what the views look things up by. Keys are users' text, so they go in maps.

/** @type {Record<Severity, number>} */
const GRAVITY = {error: 2, warning: 1, note: 0};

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
 * @param {ReportData} report
 * @returns {Project}
 */
export function indexReport(report) {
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
    points: report.history?.points ?? [],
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
