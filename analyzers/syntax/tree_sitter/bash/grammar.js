const { allow } = require('../edit.js');

module.exports = grammar(require('tree-sitter-bash/grammar'), {
  name: 'bash',
  rules: {
    // Any compound command can be a function's body.
    function_definition: ($, pinned) =>
      allow(
        pinned,
        $.if_statement,
        $.for_statement,
        $.c_style_for_statement,
        $.while_statement,
        $.case_statement,
      ),
    // [ \( -n "$1" -o -z "$2" \) -a "$1" \> "$2" ]
    parenthesized_expression: ($, pinned) => choice(pinned, seq(escaped('('), $._expression, escaped(')'))),
    binary_expression: (_, pinned) => allow(allow(pinned, '<', escaped('<')), '>', escaped('>')),
  },
});

function escaped(mark) {
  return alias(token(prec(1, '\\' + mark)), mark);
}
