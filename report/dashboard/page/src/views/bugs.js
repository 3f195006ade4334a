// Bugs and secrets, and the steps that lead to each.
import {counted} from '../data/format.js';
import {concerns, gravity, isBug, isOpen} from '../data/project.js';
import {linkTo} from '../data/route.js';
import {h} from '../ui/dom.js';
import {card, link, placeText, sourceAddress} from '../ui/parts.js';
import {sortedTable} from '../ui/table.js';
import {FINDING_COLUMNS} from './findings.js';

const BUGS_SHOWN = 5;

/** @typedef {{path: string, line: number, message: string}} Step */

/** @type {(project: Project, folder: string) => Finding[]} */
export function bugsIn(project, folder) {
  return project.findings.filter((finding) => isBug(finding) && isOpen(finding) && concerns(finding, folder));
}

/** @type {(project: Project, folder: string) => Content} */
export function bugCard(project, folder) {
  const bugs = bugsIn(project, folder).sort((a, b) => gravity(b) - gravity(a));
  return (
    bugs.length > 0 &&
    card(
      'Bugs and secrets',
      link(linkTo('findings', {kind: 'bugs and secrets'}), counted(bugs.length, 'finding')),
      sortedTable(FINDING_COLUMNS.slice(0, 3), bugs.slice(0, BUGS_SHOWN), '-severity', 'bugs'),
    )
  );
}

/**
 * The places that explain a bug, and last the bug itself. None if it needs no other place.
 * @param {Finding} finding
 * @returns {Step[]}
 */
export function stepsOf(finding) {
  return isBug(finding) && finding.related?.length ? [...finding.related, finding] : [];
}

/**
 * Says which step this is, and leads to the ones beside it.
 * @param {Step[]} steps
 * @param {number} index
 */
export function stepLinks(steps, index) {
  const neighbour = (/** @type {string} */ label, /** @type {Step | undefined} */ step) =>
    step && link(sourceAddress(step.path, step.line), label, placeText(step.path, step.line));
  return (
    steps.length > 0 && [
      h('span', 'tag', `step ${index + 1} of ${steps.length}`),
      neighbour('Previous step: ', steps[index - 1]),
      neighbour('Next step: ', steps[index + 1]),
    ]
  );
}
