module.exports = require('../typescript/extend.js')(require('tree-sitter-typescript/tsx/grammar'), 'tsx');
