// A changed file as a diff: what was removed, and the way from edit to edit.
import {counted} from '../data/format.js';
import {editsOf, isNotebook} from '../data/edits.js';
import {isInside} from '../data/project.js';
import {linkTo, setting} from '../data/route.js';
import {codeCell, linesIn, linesOf} from '../ui/code.js';
import {h} from '../ui/dom.js';
import {choice} from '../ui/parts.js';

/**
 * @typedef {object} Difference
 * @property {import('../data/edits.js').Edit[]} edits
 * @property {Set<number>} added
 * @property {boolean} isFolded whether only the lines around the edits are shown
 * @property {number} chosen the index of the edit that the link leads to, or -1
 * @property {(line: number) => HTMLElement[]} removedBefore
 */

const MODES = [
  {key: 'edits', label: 'Edits'},
  {key: 'all', label: 'Whole file'},
];

/** @type {(path: string, edit?: number | 'last') => string} */
export function editAddress(path, edit = 1) {
  return linkTo('source', {path, edit, show: setting('show') || 'edits'});
}

/**
 * @param {Project} project
 * @param {Source} source
 * @returns {Difference}
 */
export function differenceOf(project, source) {
  const edits = project.fileAt.get(source.path)?.touched ? editsOf(source) : [];
  const former = linesOf(project, {
    ...source,
    text: source.former?.text ?? '',
    withheld: source.former?.withheld ?? [],
  });
  const editAt = new Map(edits.map((edit) => [edit.line, edit]));
  const wanted = setting('edit') === 'last' ? edits.length : Number.parseInt(setting('edit'), 10) || 0;
  const sign = () => h('td', 'signs', h('span', {title: 'removed'}, '−'));
  return {
    edits,
    added: linesIn(edits.map(({line, added}) => [line, line + added - 1])),
    isFolded: edits.length > 0 && setting('show') === 'edits',
    chosen: Math.min(wanted, edits.length) - 1,
    removedBefore(line) {
      const {former: first = 1, removed = 0} = editAt.get(line) ?? {};
      return former
        .slice(first - 1, first - 1 + removed)
        .filter((tokens) => tokens.length || !isNotebook(source))
        .map((tokens) => h('tr', 'removed', h('td', 'line'), sign(), h('td', ''), codeCell(tokens)));
    },
  };
}

/**
 * After a file's last edit comes the first of the next file.
 * @param {string[]} paths
 * @param {number} at the index of the file that is shown
 * @param {number} chosen
 * @param {number} count of its edits
 */
function neighbours(paths, at, chosen, count) {
  const path = paths[at];
  const previous = chosen > 0 ? editAddress(path, chosen) : at > 0 && editAddress(paths[at - 1], 'last');
  const next =
    chosen + 1 < count ? editAddress(path, chosen + 2) : paths[at + 1] && editAddress(paths[at + 1]);
  return {previous, next};
}

/**
 * @param {Project} project
 * @param {Source} source
 * @param {Difference} difference
 */
export function editStepper(project, {path, former}, {edits, chosen, isFolded}) {
  const paths = project.files
    .filter((file) => file.touched && isInside(file.path, setting('folder')))
    .map((file) => file.path);
  const at = paths.indexOf(path);
  if (at < 0) return null;
  const {previous, next} = neighbours(paths, at, chosen, edits.length);
  return h(
    'nav',
    {class: 'aside stepper', 'aria-label': 'Edits'},
    former && former.path !== path && h('span', '', `Compared with ${former.path}.`),
    former?.text === null && h('span', '', 'Its former text is not in this page.'),
    h('span', '', chosen < 0 ? counted(edits.length, 'edit') : `Edit ${chosen + 1} of ${edits.length}`),
    previous && h('a', {href: previous, id: 'previous-edit', 'aria-keyshortcuts': 'p'}, 'Previous edit'),
    next && h('a', {href: next, id: 'next-edit', 'aria-keyshortcuts': 'n'}, 'Next edit'),
    edits.length > 0 && choice('Lines shown', 'show', MODES, isFolded ? 'edits' : 'all'),
  );
}
