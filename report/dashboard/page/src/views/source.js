// One file, with its findings, complexity points and coverage on their lines.
import {isNotebook, linesAround} from '../data/edits.js';
import {counted, duration, percent} from '../data/format.js';
import {loadSource} from '../data/load.js';
import {groupBy, parentOf, sum} from '../data/project.js';
import {linkTo, setting} from '../data/route.js';
import {absenceNote, codeCell, linesIn, linesOf} from '../ui/code.js';
import {h} from '../ui/dom.js';
import {card, empty, hint, link, placeText, sourceAddress} from '../ui/parts.js';
import {breadcrumbs} from '../ui/shell.js';
import {sortedTable} from '../ui/table.js';
import {virtualRows} from '../ui/virtual.js';
import {differenceOf, editStepper} from './diff.js';
import {coveredShare, duplicatedShare} from './files.js';
import {FINDING_COLUMNS} from './findings.js';
import {outline} from './outline.js';
import {findingRemark, remarksOf} from './remarks.js';

const LINE_HEIGHT = 20;
const MOST_WHOLE_LINES = 1500;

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
 * @param {Set<number>} added
 * @returns {(line: number) => Content} the signs in a line's margin
 */
function marginOf(source, added) {
  const kinds = [
    {
      lines: added.size ? added : linesIn(source.edited),
      style: 'edited',
      sign: '+',
      title: 'added or edited',
    },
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
 * @param {import('./diff.js').Difference} difference
 */
function codeTable(project, source, {edits, added, isFolded, chosen, removedBefore}) {
  const lines = linesOf(project, source);
  const wanted = edits[chosen]?.line ?? (Number.parseInt(setting('line'), 10) || 0);
  const target = Math.min(wanted, lines.length);
  const pointsAt = groupBy(source.points, ([line]) => line);
  const functionAt = new Map(
    project.fileAt
      .get(source.path)
      ?.functions.toReversed()
      .map((item) => [item.line, item]),
  );
  const {remarksAt, blamed, copied} = remarksOf(project, source.path, lines.length);
  const wantedLines = isFolded
    ? linesAround(edits, [...blamed, target], lines.length)
    : lines.map((_, index) => index + 1);
  const pinned = new Set([...blamed, target, ...edits.map((edit) => edit.line)]);
  const shown = wantedLines.filter(
    (line) => !isNotebook(source) || lines[line - 1].length || pinned.has(line),
  );
  const margin = marginOf(source, added);
  /** @param {number} index */
  function row(index) {
    const line = shown[index];
    const code = codeCell(lines[line - 1], copied.has(line) ? 'copied' : '');
    const item = functionAt.get(line);
    if (item?.cognitive) code.append(functionNumbers(item));
    const remarks = remarksAt(line);
    return [
      isFolded && foldRow(line - 1 - (shown[index - 1] ?? 0)),
      removedBefore(line),
      h(
        'tr',
        [line === target && 'target', added.has(line) && 'added'].filter(Boolean).join(' '),
        h('td', 'line', h('a', {href: sourceAddress(source.path, line), tabindex: -1}, String(line))),
        h('td', 'signs', margin(line)),
        pointsCell(pointsAt.get(line) ?? []),
        code,
      ),
      remarks.length > 0 && h('tr', '', h('td', {colspan: 3}), h('td', '', remarks)),
    ];
  }
  const start = Math.max(shown.indexOf(target), 0);
  return h(
    'table',
    {class: 'code', 'aria-label': 'Source'},
    h(
      'colgroup',
      '',
      ['line', 'signs', 'points', ''].map((style) => h('col', style)),
    ),
    virtualRows({count: shown.length, row, height: LINE_HEIGHT, start, whole: MOST_WHOLE_LINES}),
    h('tfoot', '', isFolded && foldRow(lines.length - (shown.at(-1) ?? 0)), removedBefore(lines.length + 1)),
  );
}

/** @param {number} count of the lines that are left out here */
function foldRow(count) {
  return count > 0 && h('tr', 'fold', h('td', {colspan: 3}), h('td', '', counted(count, 'unchanged line')));
}

/**
 * Without the text, a link to a line leads to what is known of it.
 * @param {SourceFile | undefined} file
 * @param {Finding[]} findings
 */
function withoutText(file, findings) {
  const line = Number.parseInt(setting('line'), 10);
  const item = file?.functions.findLast((other) => other.start_line <= line && line <= other.end_line);
  const there = findings.filter((finding) => finding.line === line);
  return [
    line > 0 &&
      h(
        'div',
        'target spot',
        h(
          'p',
          '',
          h('strong', '', `Line ${line}`),
          item && [`, in ${item.qualified_name}`, functionNumbers(item)],
        ),
        there.map(findingRemark),
      ),
    findings.length > 0 && sortedTable(FINDING_COLUMNS, findings, '-severity'),
  ];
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
  const difference = source.absence ? undefined : differenceOf(project, source);
  const body = difference
    ? [legend(source), codeTable(project, source, difference)]
    : [absenceNote(source), withoutText(file, findings)];
  const facts = [file && factsOf(file), difference && editStepper(project, source, difference)];
  return [
    breadcrumbs(project, parentOf(path), (folder) => linkTo('files', {folder, owner: null})),
    h(
      'div',
      file ? 'reader' : '',
      card(h('span', 'place', placeText(path)), facts, body),
      file && outline(file),
    ),
  ];
}
