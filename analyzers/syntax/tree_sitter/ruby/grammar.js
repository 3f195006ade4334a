const { list1, replace } = require('../edit.js');

module.exports = grammar(require('tree-sitter-ruby/grammar'), {
  name: 'ruby',
  rules: {
    // def greet = puts "hello"
    _statement: ($, pinned) =>
      choice(
        pinned,
        alias($._command_method, $.method),
        alias($._command_singleton_method, $.singleton_method),
      ),
    _command_method: $ => seq('def', $._command_method_rest),
    _command_singleton_method: $ =>
      seq('def', field('object', $._variable), choice('.', '::'), $._command_method_rest),
    _command_method_rest: $ =>
      seq(
        field('name', $._method_name),
        optional(field('parameters', alias($.parameters, $.method_parameters))),
        '=',
        field('body', alias($.command_call, $.call)),
      ),
    // ->(a; b) { b = a }
    parameters: ($, pinned) =>
      replace(pinned, ')', seq(optional(seq(';', list1(field('locals', $.identifier)))), ')')),
  },
});
