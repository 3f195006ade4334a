// Runs inside the sandbox: call.cjs PROJECT FILE CALL. Writes the call's value to the channel.
const {readFileSync, writeFileSync} = require('node:fs');
const Module = require('node:module');
const {dirname} = require('node:path');
const {pathToFileURL} = require('node:url');
const {inspect} = require('node:util');
const {compileFunction} = require('node:vm');

const CHANNEL_OUT = 4;
const LONGEST_VALUE = 65536;
const NO_EXPORTS = {};
/** Lets the call see what the file does not export. */
const OPENING = '\n;globalThis[Symbol.for("assay")] = (assay$call) => eval(assay$call);\n';
const HOOKS = `let file;
export function initialize(data) { file = data; }
export function load(url, context, next) {
  return url === file.url ? {format: 'module', source: file.source, shortCircuit: true} : next(url, context);
}`;

function isCommonJs(path, source) {
  try {
    compileFunction(source, ['exports', 'require', 'module']);
    return !path.endsWith('.mjs');
  } catch {
    return path.endsWith('.cjs');
  }
}

function readText(path) {
  const bytes = readFileSync(path);
  return new TextDecoder({0xff: 'utf-16le', 0xfe: 'utf-16be'}[bytes[0]] ?? 'utf-8').decode(bytes);
}

async function load(path) {
  const isTypeScript = /\.[cm]?tsx?$/.test(path);
  const source =
    (isTypeScript ? require('./typescript.cjs').compile(readText(path), path) : readText(path)) + OPENING;
  const url = pathToFileURL(path).href;
  if (isTypeScript || isCommonJs(path, source)) {
    const own = (require.cache[path] = new Module(path));
    Object.assign(own, {filename: path, paths: Module._nodeModulePaths(dirname(path))});
    own._compile(source, path);
  } else {
    if (!Module.register) throw new Error('calling into an ES module needs Node.js 18.19 or later');
    Module.register(`data:text/javascript,${encodeURIComponent(HOOKS)}`, {data: {url, source}});
    await import(url);
  }
  return globalThis[Symbol.for('assay')];
}

/** `exports.f = ...` declares no `f`. The call may still use that name, unless the file has its own. */
function evaluate(call, inScope, exported) {
  const isFree = (name) => {
    try {
      return inScope(`(${name}) => {}, typeof ${name} === 'undefined' || ${name} === globalThis.${name}`);
    } catch {
      return false; // a keyword
    }
  };
  const words = new Set(call.match(/[\p{ID_Start}_$][\p{ID_Continue}$]*/gu));
  const isItself = (name) => typeof exported === 'function' && exported.name === name;
  const names = [...words].filter((name) => Object.hasOwn(exported, name) || isItself(name)).filter(isFree);
  const values = names.map((name) => (isItself(name) ? exported : exported[name]));
  // The file's own `exports` is left behind by `module.exports = ...`.
  if (exported !== NO_EXPORTS && !names.includes('exports')) {
    names.push('exports');
    values.push(exported);
  }
  return inScope(`(assay$call, ${names}) => eval(assay$call)`)(call, ...values);
}

async function main(project, path, call) {
  process.chdir(project);
  const inScope = await load(path);
  const text = inspect(await evaluate(call, inScope, require.cache[path]?.exports ?? NO_EXPORTS), {depth: 6});
  writeFileSync(CHANNEL_OUT, text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text);
}

for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
// What a promise that is never settled leaves. A timer that the file has started does not delay the end.
process.exitCode = 1;
main(...process.argv.splice(2)).then(
  () => process.exit(0),
  (error) => {
    console.error(
      inspect(error)
        .replace(/^\s+at .*(node:|\/(snippet|typescript|babel)\.cjs).*\n?/gm, '')
        .trimEnd(),
    );
    process.exit(1);
  },
);
