const { conflicts } = require('../edit.js');

module.exports = grammar(require('tree-sitter-dart-orchard/grammar.js').default, {
  name: 'dart_orchard',
  conflicts: conflicts(`
    _primary label
    _postfix_expression method_invocation
  `),
  rules: {
    // outer: for (...)
    _statement: ($, pinned) => choice(pinned, $.labeled_statement),
    labeled_statement: $ => seq($.label, choice($.for_statement, $.while_statement, $.do_statement, $.switch_statement)),
    // onChanged!(value), and integer().nullable()()
    method_invocation: ($, pinned) =>
      choice(
        pinned,
        seq(
          field('function', choice(alias($._mi_null_assertion, $.null_assertion_expression), $.method_invocation)),
          field('arguments', $.argument_part),
        ),
      ),
    // (Event event) { ... }.toJS
    _mi_receiver: ($, pinned) => choice(pinned, prec.dynamic(-1, alias($._invocable_closure, $.function_expression))),
  },
});
