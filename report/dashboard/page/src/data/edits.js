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
 * The text of a notebook has empty lines in place of all that is not code.
 * @param {Source} source
 */
export function isNotebook({path}) {
  return path.toLowerCase().endsWith('.ipynb');
}

/**
 * @param {string[]} lines of a notebook
 * @returns {{code: string[], span: (first: number, count: number) => number[]}} the lines to compare, and
 * the way from a run of those to its first line and its length in the file
 */
function codeOf(lines) {
  const numbers = lines.flatMap((line, index) => (line ? [index + 1] : []));
  return {
    code: numbers.map((number) => lines[number - 1].replace(/^# Cell \d+/, '# Cell')),
    span(first, count) {
      const start = numbers[first - 1] ?? lines.length + 1;
      return [start, count && numbers[first + count - 2] - start + 1];
    },
  };
}

/**
 * Nothing if the former text is not known.
 * @param {Source} source of a file that the change touched
 * @returns {Edit[]}
 */
export function editsOf(source) {
  if (source.former?.text === null) return [];
  const texts = [splitLines(source.former?.text ?? ''), splitLines(source.text)];
  if (!isNotebook(source)) return compare(texts[0], texts[1]);
  const [before, after] = texts.map(codeOf);
  return compare(before.code, after.code).map((edit) => {
    const [line, added] = after.span(edit.line, edit.added);
    const [former, removed] = before.span(edit.former, edit.removed);
    return {line, added, former, removed};
  });
}

/**
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Edit[]}
 */
function compare(before, after) {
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
