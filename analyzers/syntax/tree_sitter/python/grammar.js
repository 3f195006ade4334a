const { allow, replace } = require('../edit.js');

module.exports = grammar(require('tree-sitter-python/grammar'), {
  name: 'python',
  rules: {
    // class Box[T = int]
    type_parameter: ($, pinned) =>
      replace(pinned, $.type, seq($.type, optional(seq('=', field('default', $.type))))),
    // In f"{title:=^40}", the `:=` is no assignment.
    format_specifier: (_, pinned) => allow(pinned, ':', alias(token(prec(1, ':=')), ':')),
    // return *(rows), 1
    expression_list: ($, pinned) => allow(pinned, $.expression, alias($._starred_group, $.list_splat)),
    _starred_group: $ =>
      prec.dynamic(
        -1,
        seq(
          '*',
          choice(
            $.parenthesized_expression,
            $.generator_expression,
            $.tuple,
            $.list,
            $.list_comprehension,
            $.set,
            $.set_comprehension,
            $.dictionary,
            $.string,
          ),
        ),
      ),
  },
});
