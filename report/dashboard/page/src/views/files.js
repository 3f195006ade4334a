// The lists of files, of functions, and of the files that were left out.
import {duration, percent, tenths, whole} from '../data/format.js';
import {groupBy, isInside} from '../data/project.js';
import {h} from '../ui/dom.js';
import {link, place, placeText, sourceAddress, status} from '../ui/parts.js';
import {listing, numberColumn} from '../ui/table.js';

/** @typedef {{item: FunctionData, file: SourceFile, findings: Finding[]}} FunctionRow */

/** The limit that the authors of the CRAP score gave it. */
const MOST_CRAP = 30;

/** @param {SourceFile} file */
export function duplicatedShare(file) {
  return (100 * file.duplicated_lines) / (file.lines.code || 1);
}

/**
 * NaN if no coverage was given for it.
 * @param {SourceFile} file
 */
export function coveredShare(file) {
  return file.coverage?.percent ?? NaN;
}

/**
 * @template Row
 * @param {(row: Row) => SourceFile} fileOf
 * @param {(row: Row) => Finding[]} findingsOf
 * @returns {Filter<Row>[]}
 */
function fileFilters(fileOf, findingsOf) {
  return [
    {key: 'severity', label: 'Severity', value: (row) => findingsOf(row).map(({severity}) => severity)},
    {key: 'rule', label: 'Rule', value: (row) => findingsOf(row).map(({rule}) => rule)},
    {key: 'state', label: 'State', value: (row) => findingsOf(row).map(({state}) => state)},
    {key: 'language', label: 'Language', value: (row) => fileOf(row).language},
    {key: 'kind', label: 'Kind', value: (row) => (fileOf(row).test ? 'tests' : 'product')},
  ];
}

/**
 * @param {Project} project
 * @returns {Column<SourceFile>[]}
 */
export function fileColumns(project) {
  /** @type {(Column<SourceFile> | false)[]} */
  const columns = [
    {key: 'path', label: 'File', value: ({path}) => path, cell: ({path}) => place(path)},
    numberColumn('debt', 'Debt', (file) => file.debt_minutes, {show: duration, style: ''}),
    numberColumn('findings', 'Findings', (file) => file.findings.length),
    numberColumn('cognitive', 'Highest cognitive', (file) => file.max_cognitive),
    numberColumn('duplicated', 'Duplicated', duplicatedShare, {show: percent}),
    project.hasCoverage && numberColumn('coverage', 'Coverage', coveredShare, {show: percent}),
    project.points.length > 0 && numberColumn('commits', 'Recent commits', (file) => file.recent_commits),
    numberColumn('lines', 'Code lines', (file) => file.lines.code, {style: ''}),
  ];
  return columns.filter((column) => column !== false);
}

/** @type {(project: Project, folder: string) => Content} */
export function filesView(project, folder) {
  return listing({
    noun: 'file',
    rows: project.files.filter(({path}) => isInside(path, folder)),
    columns: fileColumns(project),
    order: '-debt',
    text: ({path}) => path,
    filters: fileFilters(
      (/** @type {SourceFile} */ file) => file,
      (file) => file.findings,
    ),
  });
}

/**
 * A number that is marked where its rule has a finding.
 * @param {'cognitive' | 'cyclomatic' | 'nesting' | 'parameters' | 'code_lines'} key
 * @param {string} label
 * @param {string} rule
 * @returns {Column<FunctionRow>}
 */
function limitedColumn(key, label, rule) {
  return {
    key,
    label,
    style: key === 'cognitive' ? 'number' : 'number extra',
    value: ({item}) => item[key],
    cell: ({item, findings}) => {
      const finding = findings.find((other) => other.rule === rule);
      return finding
        ? h('span', {title: finding.message}, status(finding.severity, whole(item[key])))
        : whole(item[key]);
    },
  };
}

/** @type {Column<FunctionRow>[]} */
const COVERAGE_COLUMNS = [
  numberColumn('coverage', 'Coverage', ({item}) => item.coverage_percent ?? NaN, {show: percent}),
  numberColumn('crap', 'CRAP', ({item}) => item.crap ?? NaN, {show: tenths}),
];

/** @type {Filter<FunctionRow>} */
const COVERAGE_FILTER = {
  key: 'tested',
  label: 'Tests',
  value({item: {crap, coverage_percent: covered}}) {
    if (crap === undefined) return 'not measured';
    return crap > MOST_CRAP && Number(covered) < 100 ? ['measured', 'untested and complex'] : 'measured';
  },
};

/** @type {(file: SourceFile) => FunctionRow[]} */
function functionRows(file) {
  const named = groupBy(file.findings, (finding) => finding.function);
  return file.functions.map((item) => ({
    item,
    file,
    findings:
      named.get(item.qualified_name)?.filter(({line}) => line >= item.start_line && line <= item.end_line) ??
      [],
  }));
}

/** @type {(project: Project, folder: string) => Content} */
export function functionsView(project, folder) {
  const files = project.files.filter(({path}) => isInside(path, folder));
  return listing({
    noun: 'function',
    rows: files.flatMap(functionRows),
    columns: [
      {
        key: 'name',
        label: 'Function',
        value: ({item}) => item.qualified_name,
        cell: ({item, file}) => [
          link(sourceAddress(file.path, item.line), item.qualified_name),
          h('small', 'place', placeText(file.path, item.line)),
        ],
      },
      limitedColumn('cognitive', 'Cognitive', 'cognitive-complexity'),
      limitedColumn('cyclomatic', 'Cyclomatic', 'cyclomatic-complexity'),
      limitedColumn('nesting', 'Nesting', 'nesting-depth'),
      limitedColumn('parameters', 'Parameters', 'parameter-count'),
      limitedColumn('code_lines', 'Code lines', 'function-length'),
      ...(project.hasCoverage ? COVERAGE_COLUMNS : []),
    ],
    order: '-cognitive',
    text: ({item, file}) => `${item.qualified_name} ${file.path}`,
    filters: [
      ...fileFilters(
        (/** @type {FunctionRow} */ {file}) => file,
        (row) => row.findings,
      ),
      ...(project.hasCoverage ? [COVERAGE_FILTER] : []),
    ],
  });
}

/** @type {(project: Project, folder: string) => Content} */
export function skippedView(project, folder) {
  const unreviewed = project.unreviewed.map(({path, reason}) => ({path, reason: `not reviewed: ${reason}`}));
  return listing({
    noun: 'unmeasured file',
    rows: [...unreviewed, ...project.skipped].filter(({path}) => isInside(path, folder)),
    columns: [
      {
        key: 'path',
        label: 'File',
        value: ({path}) => path,
        cell: ({path}) => h('span', 'place', placeText(path)),
      },
      {key: 'reason', label: 'Why it was not measured', value: ({reason}) => reason},
    ],
    order: 'path',
    text: ({path, reason}) => `${path} ${reason}`,
    filters: [],
  });
}
