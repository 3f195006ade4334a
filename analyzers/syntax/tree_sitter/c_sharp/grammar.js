const { conflicts } = require('../edit.js');

module.exports = grammar(require('tree-sitter-c-sharp/grammar.js').default, {
  name: 'c_sharp',
  conflicts: conflicts(`
    modifier _lambda_expression_init anonymous_method_expression _reserved_identifier
    modifier _lambda_expression_init _reserved_identifier
    extension_declaration _reserved_identifier
  `),
  rules: {
    // where T : allows ref struct
    type_parameter_constraint: (_, pinned) => choice(pinned, seq('allows', 'ref', 'struct')),
    // These words are names too, as in `Read(bool async)`.
    _reserved_identifier: (_, pinned) => choice(pinned, 'async', 'extension', 'partial', 'required'),
  },
});
