module.exports = grammar(require('tree-sitter-go/grammar'), {
  name: 'go',
  rules: {
    // `new(1)` as of Go 1.26, and calls of functions that shadow `new` or `make`.
    special_argument_list: $ =>
      seq(
        '(',
        optional(
          seq(
            choice(prec.dynamic(2, $._type), $._expression, $.variadic_argument),
            repeat(seq(',', choice($._expression, $.variadic_argument))),
            optional(','),
          ),
        ),
        ')',
      ),
  },
});
