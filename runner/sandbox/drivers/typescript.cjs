// Runs inside the sandbox. Lets `require` load TypeScript, without checking its types.
const {readFileSync} = require('node:fs');
const Module = require('node:module');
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

// An import of "./a.js" means a.ts, where that is all there is.
const resolve = Module._resolveFilename;
Module._resolveFilename = (request, ...rest) => {
  try {
    return resolve.call(Module, request, ...rest);
  } catch (error) {
    if (!/^\..*\.[cm]?jsx?$/.test(request)) throw error;
    return resolve.call(Module, request.replace(/\.[^.]+$/, ''), ...rest);
  }
};

module.exports = {compile};
