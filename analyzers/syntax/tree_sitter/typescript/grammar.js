module.exports = require('./extend.js')(require('tree-sitter-typescript/typescript/grammar'), 'typescript');
