// Runs inside the sandbox. Lets `require` load TypeScript, without checking its types.
const {existsSync, readFileSync} = require('node:fs');
const Module = require('node:module');
const {dirname, join, resolve} = require('node:path');
const {runInNewContext} = require('node:vm');
const babel = require('./babel.cjs');

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts'];

/** The lines stay where they are, so that an error's place is right. */
function compile(source, path) {
  return babel.transform(source, {
    filename: path,
    presets: [
      ['typescript', {allowDeclareFields: true}],
      ...(path.endsWith('x') ? [['react', {runtime: 'automatic'}]] : []),
    ],
    plugins: ['transform-export-namespace-from', 'transform-dynamic-import', 'transform-modules-commonjs'],
    retainLines: true,
  }).code;
}

for (const extension of EXTENSIONS)
  require.extensions[extension] = (own, path) =>
    own._compile(compile(readFileSync(path, 'utf8'), path), path);

/** The `paths` and the `baseUrl` of a tsconfig.json, with those that it inherits. */
function readAliases(file) {
  // It may have comments, as an expression may.
  const config = runInNewContext(`(${readFileSync(file, 'utf8')}\n)`);
  const parents = [config.extends ?? []]
    .flat()
    .map((name) => resolve(dirname(file), name.replace(/(\.json)?$/, '.json')));
  const {baseUrl, paths} = config.compilerOptions ?? {};
  return Object.assign(
    {},
    ...parents.filter(existsSync).map(readAliases),
    paths && {paths, folder: dirname(file)},
    baseUrl && {base: resolve(dirname(file), baseUrl)},
  );
}

function aliasesIn(folder) {
  const file = join(folder, 'tsconfig.json');
  if (existsSync(file)) return readAliases(file);
  return folder === dirname(folder) ? {} : aliasesIn(dirname(folder));
}

/** Where else TypeScript looks for what `importer` asks for. */
function alternatives(request, importer) {
  if (request.startsWith('.') || !importer) return [request];
  const {paths = {}, folder, base} = aliasesIn(dirname(importer));
  const aliased = Object.entries(paths).flatMap(([pattern, targets]) => {
    const [start, end] = pattern.split('*');
    const fits = end === undefined ? request === start : request.startsWith(start) && request.endsWith(end);
    const starred = request.slice(start.length, request.length - (end ?? '').length);
    return fits ? targets.map((target) => resolve(base ?? folder, target.split('*').join(starred))) : [];
  });
  return base ? [...aliased, resolve(base, request)] : aliased;
}

const locate = Module._resolveFilename;
Module._resolveFilename = (request, importer, ...rest) => {
  try {
    return locate.call(Module, request, importer, ...rest);
  } catch (error) {
    for (const path of alternatives(request, importer?.filename)) {
      try {
        // An import of "./a.js" means a.ts, where that is all there is.
        return locate.call(Module, path.replace(/\.[cm]?jsx?$/, ''), importer, ...rest);
      } catch {
        // The first error names what the code asked for.
      }
    }
    throw error;
  }
};

module.exports = {compile};
