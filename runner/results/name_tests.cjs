// Node loads this before any program, and it has a test runner name each test.
const program = (process.argv[1] ?? '').split('/').slice(-3).join('/');
const words = process.argv;

/** @param {string[]} names of an option that takes a value */
function drop(names) {
  for (let at = words.length - 1; at > 1; at--) {
    const word = words[at] ?? '';
    if (names.includes(word)) words.splice(at, 2);
    else if (names.some((name) => word.startsWith(`${name}=`))) words.splice(at, 1);
  }
}

/** @param {string} option goes before any `--`, after which words are paths */
function add(option) {
  words.splice(words.includes('--') ? words.indexOf('--') : words.length, 0, option);
}

if (/(^|\/)jest(\.js)?$/.test(program)) {
  add('--verbose');
} else if (/(^|\/)vitest(\.mjs)?$/.test(program)) {
  drop(['--reporter']);
  add('--reporter=verbose');
} else if (/(\.bin|mocha\/bin)\/_?mocha(\.js)?$/.test(program)) {
  drop(['-R', '--reporter']);
  add('--reporter=tap');
}
