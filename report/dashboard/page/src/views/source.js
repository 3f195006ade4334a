// One file, with its findings, complexity points and coverage on their lines.
import {counted, duration, percent} from '../data/format.js';
import {loadSource} from '../data/load.js';
import {gravity, groupBy, parentOf, sum} from '../data/project.js';
import {linkTo, setting} from '../data/route.js';
import {absenceNote, codeCell, linesIn, linesOf} from '../ui/code.js';
import {h} from '../ui/dom.js';
import {card, empty, hint, link, placeText, sourceAddress, status, unseen} from '../ui/parts.js';
import {breadcrumbs} from '../ui/shell.js';
import {sortedTable} from '../ui/table.js';
import {virtualRows} from '../ui/virtual.js';
import {coveredShare, duplicatedShare} from './files.js';
import {FINDING_COLUMNS, comparisonLink, findingText} from './findings.js';

const LINE_HEIGHT = 20;
const MOST_WHOLE_LINES = 1500;
const MOST_OUTLINED = 40;

/** @param {Finding} finding */
function findingRemark(finding) {
  return h(
    'div',
    `remark ${finding.severity}`,
    status(finding.severity),
    h('span', '', findingText(finding)),
    link(linkTo('findings', {rule: finding.rule}), finding.rule),
    finding.state !== 'new' && h('span', `tag ${finding.state}`, finding.state),
    comparisonLink(finding),
  );
}

/**
 * A clone has its finding at only one of its places, and the others lead to it too.
 * @param {Finding[]} findings those on a line
 * @param {(Place & {clone: number})[]} copies those that start there
 */
function remarksOf(findings = [], copies = []) {
  const unreported = copies.filter((copy) => !findings.some(({clone}) => clone === copy.clone));
  return [
    ...findings.map(findingRemark),
    ...unreported.map((copy) =>
      h(
        'div',
        'remark note',
        `Lines ${copy.line}–${copy.end_line} have a copy elsewhere.`,
        comparisonLink(copy),
      ),
    ),
  ];
}

/** @param {Point[]} points */
function pointsCell(points) {
  const [cyclomatic, cognitive] = [sum(points, (point) => point[1]), sum(points, (point) => point[2])];
  const title = `${points.map((point) => point[3]).join(', ')}: cognitive +${cognitive}, cyclomatic +${cyclomatic}`;
  const weight = cognitive > 2 ? 'heavy' : '';
  return h(
    'td',
    {class: 'points', title: points.length > 0 && title},
    cognitive > 0 && h('span', weight, `+${cognitive}`),
    cyclomatic > 0 && h('i', '', `+${cyclomatic}`),
  );
}

/** @param {FunctionData} item */
function functionNumbers(item) {
  return h(
    'span',
    'numbers',
    `cognitive ${item.cognitive} · cyclomatic ${item.cyclomatic} · ${counted(item.code_lines, 'line')}`,
  );
}

/**
 * @param {Source} source
 * @returns {(line: number) => Content} the signs in a line's margin
 */
function marginOf(source) {
  const kinds = [
    {lines: linesIn(source.edited), style: 'edited', sign: '+', title: 'added or edited'},
    {lines: linesIn(source.covered), style: 'covered', sign: '✓', title: 'covered by tests'},
    {lines: linesIn(source.uncovered), style: 'uncovered', sign: '✕', title: 'not covered by tests'},
  ];
  return (line) =>
    kinds
      .filter(({lines}) => lines.has(line))
      .map(({style, sign, title}) => h('span', {class: style, title}, sign));
}

/**
 * @param {Project} project
 * @param {Source} source
 * @param {Finding[]} findings
 */
function codeTable(project, source, findings) {
  const lines = linesOf(project, source);
  const target = Math.min(Number.parseInt(setting('line'), 10) || 0, lines.length);
  const pointsAt = groupBy(source.points, ([line]) => line);
  const findingsAt = groupBy(findings, ({line}) => Math.min(Math.max(line, 1), lines.length));
  const functionAt = new Map(
    project.fileAt
      .get(source.path)
      ?.functions.toReversed()
      .map((item) => [item.line, item]),
  );
  const copies = project.clones.flatMap(({places}, clone) =>
    places.filter(({path}) => path === source.path).map((spot) => ({...spot, clone})),
  );
  const copied = linesIn(copies.map(({line, end_line: end}) => [line, end]));
  const copiesAt = groupBy(copies, ({line}) => line);
  const margin = marginOf(source);
  /** @param {number} index */
  function row(index) {
    const line = index + 1;
    const code = codeCell(lines[index], copied.has(line) ? 'copied' : '');
    const item = functionAt.get(line);
    if (item?.cognitive) code.append(functionNumbers(item));
    const remarks = remarksOf(findingsAt.get(line), copiesAt.get(line));
    return [
      h(
        'tr',
        line === target ? 'target' : '',
        h('td', 'line', h('a', {href: sourceAddress(source.path, line), tabindex: -1}, String(line))),
        h('td', 'signs', margin(line)),
        pointsCell(pointsAt.get(line) ?? []),
        code,
      ),
      remarks.length > 0 && h('tr', '', h('td', {colspan: 3}), h('td', '', remarks)),
    ];
  }
  return h(
    'table',
    {class: 'code', 'aria-label': 'Source'},
    h(
      'colgroup',
      '',
      ['line', 'signs', 'points', ''].map((style) => h('col', style)),
    ),
    virtualRows({count: lines.length, row, height: LINE_HEIGHT, start: target, whole: MOST_WHOLE_LINES}),
  );
}

/**
 * The end of a qualified name, from the last part that is a name of its own.
 * @param {string} name
 */
function lastName(name) {
  const parts = name.split(/\.|::/);
  return parts
    .slice(
      Math.max(
        parts.findLastIndex((part) => !part.startsWith('<')),
        0,
      ),
    )
    .join('.');
}

/**
 * The findings and the hardest functions, as a way around the file.
 * @param {SourceFile} file
 */
function outline(file) {
  const places = [
    ...groupBy(
      file.findings.toSorted((a, b) => gravity(b) - gravity(a)),
      ({line}) => line,
    ).values(),
  ];
  const functions = file.functions.toSorted((a, b) => b.cognitive - a.cognitive).slice(0, MOST_OUTLINED);
  /** @type {(list: string, line: number, ...content: Content[]) => HTMLElement} */
  const entry = (list, line, ...content) =>
    h('li', '', h('a', {href: sourceAddress(file.path, line), id: `${list}-${line}`}, content));
  return h(
    'aside',
    {class: 'card outline', 'aria-label': 'Outline'},
    h('h2', '', counted(file.findings.length, 'finding')),
    h(
      'ul',
      '',
      places
        .slice(0, MOST_OUTLINED)
        .map(([first, ...more]) =>
          entry(
            'finding',
            first.line,
            status(first.severity),
            h(
              'span',
              'name',
              first.function ? lastName(first.function) : `line ${first.line}`,
              h('small', '', first.rule, more.length > 0 && ` and ${more.length} more`),
            ),
          ),
        ),
    ),
    places.length > MOST_OUTLINED && link(linkTo('findings', {q: file.path}), 'All of them'),
    functions.length > 0 && h('h2', '', 'Hardest functions'),
    h(
      'ul',
      '',
      functions.map((item) =>
        entry(
          'function',
          item.line,
          h('span', 'name', lastName(item.qualified_name)),
          h('span', 'muted', unseen('cognitive '), String(item.cognitive)),
        ),
      ),
    ),
  );
}

/** @param {SourceFile} file */
function factsOf(file) {
  return [
    file.language,
    counted(file.lines.code, 'code line'),
    file.debt_minutes && `${duration(file.debt_minutes)} of debt`,
    file.duplicated_lines && `${percent(duplicatedShare(file))} duplicated`,
    file.coverage && `${percent(coveredShare(file))} covered`,
    file.recent_commits && counted(file.recent_commits, 'recent commit'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** @param {Source} source */
function legend(source) {
  return hint(
    h('span', 'points', h('span', '', '+1')),
    ' cognitive and ',
    h('span', 'points', h('i', '', '+1')),
    ' cyclomatic points. ',
    source.edited.length > 0 && '+ marks an added or edited line. ',
    source.covered.length + source.uncovered.length > 0 && '✓ is covered by tests, ✕ is not. ',
    'A dotted edge marks a clone.',
  );
}

/** @param {Project} project */
export async function sourceView(project) {
  const path = setting('path');
  const file = project.fileAt.get(path);
  const findings = project.findings.filter((finding) => finding.path === path);
  if (!file && !findings.length)
    return empty(`This report has no file “${path}”. `, link(linkTo('files'), 'See its files.'));
  const source = await loadSource(project, path);
  const body = source.absence
    ? [absenceNote(source), findings.length > 0 && sortedTable(FINDING_COLUMNS, findings, '-severity')]
    : [legend(source), codeTable(project, source, findings)];
  return [
    breadcrumbs(project, parentOf(path), (folder) => linkTo('files', {folder})),
    h(
      'div',
      file ? 'reader' : '',
      card(h('span', 'place', placeText(path)), file && factsOf(file), body),
      file && outline(file),
    ),
  ];
}
