const { allow, conflicts, replace } = require('../edit.js');

module.exports = grammar(require('tree-sitter-scala/grammar'), {
  name: 'scala',
  conflicts: conflicts(`
  `),
  rules: {
    // class Shop @Inject() (till: Till)
    _class_constructor: ($, pinned) => replace(pinned, $.annotation, alias($._constructor_annotation, $.annotation)),
    _constructor_annotation: $ => prec.right(seq('@', field('name', $._simple_type), optional(field('arguments', $.arguments)))),
    // extends Eq[A]()(order)
    _constructor_application: ($, pinned) =>
      prec.right(pinned.value, replace(pinned.content, field('arguments', $.arguments), repeat1(field('arguments', $.arguments)))),
    // { implicit request: Request[Text] => ... }
    lambda_expression: ($, pinned) =>
      allow(pinned, $.wildcard, seq('implicit', $._identifier, ':', $._annotated_type)),
    // { implicit connection => }
    block: ($, pinned) => choice(pinned, prec.dynamic(-1, seq('{', optional('implicit'), $._identifier, '=>', '}'))),
    // type ⊥
    operator_identifier: (_, pinned) => token(choice(pinned.content, /[\u2200-\u22FF]/)),
  },
});
