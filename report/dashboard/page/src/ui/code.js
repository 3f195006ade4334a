// Lines of source, for the views that show them.
import {tokenLines} from '../data/tokens.js';
import {h} from './dom.js';
import {empty} from './parts.js';

/**
 * @param {LineRange[]} ranges
 * @returns {Set<number>}
 */
export function linesIn(ranges) {
  return new Set(
    ranges.flatMap(([first, last]) => Array.from({length: last - first + 1}, (_, i) => first + i)),
  );
}

/**
 * @param {Project} project
 * @param {Source} source
 */
export function linesOf(project, source) {
  const lines = tokenLines(source.text, project.fileAt.get(source.path)?.language ?? '');
  for (const line of linesIn(source.withheld))
    lines[line - 1] = [['(withheld: this line may hold a secret)', 'comment']];
  return lines;
}

/**
 * @param {Token[]} tokens
 * @param {string} [style]
 */
export function codeCell(tokens, style = '') {
  return h(
    'td',
    `text ${style}`,
    tokens.map(([text, kind]) => (kind ? h('span', kind, text) : text)),
  );
}

/** @param {Source} source */
export function absenceNote(source) {
  return empty(`The text of ${source.path} is not shown: ${source.absence}.`);
}
