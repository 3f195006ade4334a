const { allow, replace } = require('../edit.js');

const inBrackets = (...parts) => seq(token.immediate('('), ...parts, ')');

module.exports = grammar(require('tree-sitter-swift/grammar'), {
  name: 'swift',
  rules: {
    // throws(ParseError)
    throws: ($, pinned) => choice(pinned, seq($._throws_keyword, inBrackets($._type))),
    do_statement: ($, pinned) => replace(pinned, 'do', seq('do', optional($.throws))),
    // nonisolated(unsafe) var count
    member_modifier: (_, pinned) => choice(pinned, 'nonisolated(unsafe)', 'nonisolated(nonsending)'),
    // func `adds two numbers`()
    simple_identifier: (_, pinned) => replace(pinned, /`[^\r\n` ]*`/, /`[^\r\n`]*`/),
    // .success(())
    tuple_expression: (_, pinned) => choice(pinned, prec.dynamic(-1, prec(-1, seq('(', ')')))),
    // #isolation
    special_literal: (_, pinned) => allow(pinned, 'dsohandle', 'isolation', '_sourceLocation', 'bundle'),
    // case .a where b, .c where d:
    switch_entry: ($, pinned) =>
      replace(pinned, seq(',', $.switch_pattern), seq(',', $.switch_pattern, optional(seq($.where_keyword, $._expression)))),
    // case a; func b() {};
    enum_class_body: ($, pinned) => replace(pinned, $._type_level_declaration, seq($._type_level_declaration, optional(';'))),
  },
});
