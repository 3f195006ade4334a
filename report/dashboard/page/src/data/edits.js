// The difference between a file and its former text, as the lines to show.

const CONTEXT = 3;
const DIFF_MILLISECONDS = 1000;

/**
 * Lines that replace others. Either side may be empty.
 * @typedef {object} Edit
 * @property {number} line the first that was added, or the one that follows what was removed
 * @property {number} added how many
 * @property {number} former the first that was removed, in the former text
 * @property {number} removed how many
 */

/** @param {string} text */
function splitLines(text) {
  return text ? text.replace(/\n$/, '').split('\n') : [];
}

/**
 * Nothing if the former text is not known.
 * @param {Source} source of a file that the change touched
 * @returns {Edit[]}
 */
export function editsOf({text, former}) {
  if (former?.text === null) return [];
  const [before, after] = [splitLines(former?.text ?? ''), splitLines(text)];
  const parts = Diff.diffArrays(before, after, {timeout: DIFF_MILLISECONDS});
  if (!parts) return [{line: 1, added: after.length, former: 1, removed: before.length}];
  /** @type {Edit[]} */
  const edits = [];
  let next = {line: 1, added: 0, former: 1, removed: 0};
  for (const {added, removed, count} of parts) {
    if (added || removed) {
      if (edits.at(-1) !== next) edits.push(next);
      next[added ? 'added' : 'removed'] += count;
    } else {
      next = {
        line: next.line + next.added + count,
        added: 0,
        former: next.former + next.removed + count,
        removed: 0,
      };
    }
  }
  return edits;
}

/**
 * The lines of the edits and the others that must be seen, with a few around each. Ascending.
 * @param {Edit[]} edits
 * @param {number[]} others
 * @param {number} count of the file's lines
 */
export function linesAround(edits, others, count) {
  const isShown = new Uint8Array(count + 1);
  for (const {line, added} of [...edits, ...others.map((other) => ({line: other, added: 1}))])
    isShown.fill(1, Math.max(line - CONTEXT, 1), line + added + CONTEXT);
  return [...isShown.keys()].filter((line) => isShown[line]);
}
