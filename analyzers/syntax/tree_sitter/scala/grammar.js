const { allow, conflicts, replace } = require('../edit.js');

module.exports = grammar(require('tree-sitter-scala/grammar'), {
  name: 'scala',
  conflicts: conflicts(`
  `),
  rules: {
    // class Shop @Inject() (till: Till)
    _class_constructor: ($, pinned) => replace(pinned, $.annotation, alias($._constructor_annotation, $.annotation)),
    _constructor_annotation: $ => prec.right(seq('@', field('name', $._simple_type), optional(field('arguments', $.arguments)))),
    // { implicit request: Request[Text] => ... }
    lambda_expression: ($, pinned) =>
      allow(pinned, $.wildcard, seq('implicit', $._identifier, ':', $._annotated_type)),
    // { implicit connection => }
    block: ($, pinned) => choice(pinned, prec.dynamic(-1, seq('{', optional('implicit'), $._identifier, '=>', '}'))),
    // extends Eq[A]()(order) with Hash[A]
    extends_clause: ($, pinned) =>
      replace(pinned, optional($.arguments), optional(seq(repeat1($.arguments), repeat(seq('with', $._annotated_type))))),
    // trait Sized { _: Chain[A] =>
    self_type: ($, pinned) => allow(pinned, $._identifier, $.wildcard),
    // type ⊥
    operator_identifier: (_, pinned) => token(choice(pinned.content, /[\u2200-\u22FF]/)),
  },
});
