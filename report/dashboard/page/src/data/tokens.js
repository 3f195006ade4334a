// Source text as lines of classified pieces, and the words in which two lines differ.

/** Longer text, or text with a longer line, is left plain: patterns can take very long on it. */
const MOST_CHARACTERS = 600_000;
const LONGEST_LINE = 2000;
const MOST_WORDS = 300;
const STYLES = new Map(
  Object.entries({
    comment: 'comment',
    string: 'string char regex triple-quoted-string template-string string-literal heredoc-string',
    keyword: 'keyword directive directive-hash boolean annotation decorator',
    literal: 'number constant symbol',
    name: 'function class-name function-definition',
  }).flatMap(([style, types]) => types.split(' ').map((type) => [type, style])),
);

/**
 * @param {Token[][]} lines
 * @param {import('prismjs').TokenStream} stream
 * @param {string} style
 */
function append(lines, stream, style) {
  if (Array.isArray(stream)) {
    for (const part of stream) append(lines, part, style);
  } else if (typeof stream !== 'string') {
    append(lines, stream.content, STYLES.get(stream.type) ?? style);
  } else {
    stream.split('\n').forEach((text, index) => {
      if (index) lines.push([]);
      if (text) lines[lines.length - 1].push([text, style]);
    });
  }
}

/**
 * @param {string} text
 * @param {string} language
 * @returns {Token[][]}
 */
export function tokenLines(text, language) {
  const grammar = Prism.languages[language];
  const isPlain =
    !grammar || text.length > MOST_CHARACTERS || text.split('\n').some((line) => line.length > LONGEST_LINE);
  /** @type {Token[][]} */
  const lines = [[]];
  append(lines, isPlain ? text : Prism.tokenize(text, grammar), '');
  return text.endsWith('\n') ? lines.slice(0, -1) : lines;
}

/**
 * @param {Token[]} line
 * @returns {Token[]}
 */
function wordsOf(line) {
  return line.flatMap(([text, style]) =>
    Array.from(text.matchAll(/[\p{L}\p{N}_$]+|\s+|./gu), ([word]) => /** @type {Token} */ ([word, style])),
  );
}

/**
 * For each pair of positions, the length of the longest common subsequence of what follows.
 * @param {Token[]} left
 * @param {Token[]} right
 */
function tabulate(left, right) {
  const table = Array.from({length: left.length + 1}, () => new Uint16Array(right.length + 1));
  for (let i = left.length; i-- > 0;) {
    for (let j = right.length; j-- > 0;) {
      table[i][j] =
        left[i][0] === right[j][0] ? table[i + 1][j + 1] + 1 : Math.max(table[i + 1][j], table[i][j + 1]);
    }
  }
  return table;
}

/**
 * Both lines, with the class `differs` on each word that the other lacks.
 * @param {Token[]} leftLine
 * @param {Token[]} rightLine
 * @returns {Token[][]}
 */
export function markDifferences(leftLine, rightLine) {
  const [left, right] = [leftLine, rightLine].map(wordsOf);
  if (Math.max(left.length, right.length) > MOST_WORDS) return [leftLine, rightLine];
  const table = tabulate(left, right);
  const shared = new Set();
  for (let i = 0, j = 0; i < left.length && j < right.length;) {
    if (left[i][0] === right[j][0]) shared.add(left[i++]).add(right[j++]);
    else if (table[i + 1][j] >= table[i][j + 1]) i++;
    else j++;
  }
  return [left, right].map((words) =>
    words.map((word) => (shared.has(word) || !word[0].trim() ? word : [word[0], `${word[1]} differs`])),
  );
}
