// What stands below a line of source: findings, the steps that lead to a bug, and copies.
import {groupBy, isBlamed, isOpen} from '../data/project.js';
import {linkTo} from '../data/route.js';
import {linesIn} from '../ui/code.js';
import {h} from '../ui/dom.js';
import {link, status} from '../ui/parts.js';
import {stepLinks, stepsOf} from './bugs.js';
import {comparisonLink, findingText} from './findings.js';

/** @param {Finding} finding */
export function findingRemark(finding) {
  const steps = stepsOf(finding);
  return h(
    'div',
    `remark ${finding.severity}`,
    status(finding.severity),
    h('span', '', findingText(finding), finding.advice && `. ${finding.advice}`),
    link(linkTo('findings', {rule: finding.rule}), finding.rule),
    finding.state !== 'new' && h('span', `tag ${finding.state}`, finding.state),
    comparisonLink(finding),
    stepLinks(steps, steps.length - 1),
  );
}

/**
 * The steps in this file that come before a bug, wherever that is.
 * @type {(project: Project, path: string) => {line: number, remark: () => HTMLElement}[]}
 */
function stepsIn({findings}, path) {
  return findings
    .filter(isOpen)
    .map(stepsOf)
    .flatMap((steps) =>
      steps.slice(0, -1).flatMap((step, index) => {
        const remark = () => h('div', 'remark note step', step.message, stepLinks(steps, index));
        return step.path === path ? [{line: step.line, remark}] : [];
      }),
    );
}

/** @param {Place & {cloneId: string}} copy */
function copyRemark(copy) {
  return h(
    'div',
    'remark note',
    `Lines ${copy.line}–${copy.end_line} have a copy elsewhere.`,
    comparisonLink(copy),
  );
}

/**
 * A clone has its finding at only one of its places, and the others lead to it too.
 * @param {Project} project
 * @param {string} path
 * @param {number} count of the file's lines
 */
export function remarksOf(project, path, count) {
  const findings = project.findings.filter((finding) => finding.path === path);
  const copies = project.clones.flatMap(({places, id}) =>
    places.filter((spot) => spot.path === path).map((spot) => ({...spot, cloneId: id})),
  );
  const lineOf = (/** @type {{line: number}} */ {line}) => Math.min(Math.max(line, 1), count);
  const findingsAt = groupBy(findings, lineOf);
  const copiesAt = groupBy(copies, lineOf);
  const stepsAt = groupBy(stepsIn(project, path), lineOf);
  return {
    blamed: findings.filter(isBlamed).map(lineOf),
    copied: linesIn(copies.map(({line, end_line: end}) => [line, end])),
    /** @param {number} line */
    remarksAt(line) {
      const here = findingsAt.get(line) ?? [];
      const unreported = copiesAt
        .get(line)
        ?.filter((copy) => !here.some(({cloneId}) => cloneId === copy.cloneId));
      return [
        ...(stepsAt.get(line) ?? []).map(({remark}) => remark()),
        ...here.map(findingRemark),
        ...(unreported ?? []).map(copyRemark),
      ];
    },
  };
}
