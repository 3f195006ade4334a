const { allow, list1, replace } = require('../edit.js');

const inBrackets = (...parts) => seq(token.immediate('('), ...parts, ')');

module.exports = grammar(require('tree-sitter-swift/grammar'), {
  name: 'swift',
  // These are never given. That one is valid tells the scanner where the parser is.
  externals: ($, pinned) => [...pinned, $._awaits_result, $._in_string],
  rules: {
    control_transfer_statement: ($, pinned) => choice(pinned, seq('return', $._awaits_result)),
    _line_string_content: ($, pinned) => choice(pinned, $._in_string),
    _multi_line_string_content: ($, pinned) => choice(pinned, $._in_string),
    // A line of a long string that goes on, as Windows saves it.
    _escaped_identifier: (_, pinned) => token(choice(pinned, /\\[ \t\r]+\n/)),
    // @Option() var name
    attribute: ($, pinned) => choice(pinned, seq('@', $.user_type, token.immediate('()'))),
    // (_: Node) -> Void
    _tuple_type_item_identifier: ($, pinned) => choice(pinned, seq($.wildcard_pattern, ':')),
    // if case 200..<300 = status
    _if_let_binding: ($, pinned) =>
      choice(pinned, seq('case', $._basic_literal, optional(seq($._range_operator, optional($._basic_literal))), $._equal_sign, $._expression)),
    dictionary_literal: ($, pinned) => replace(pinned, $._dictionary_literal_item, alias($._dictionary_literal_item, $.pair)),
    // throws(ParseError)
    throws: ($, pinned) => choice(pinned, seq($._throws_keyword, inBrackets($._type))),
    do_statement: ($, pinned) => replace(pinned, 'do', seq('do', optional($.throws))),
    // nonisolated(unsafe) var count
    member_modifier: (_, pinned) => choice(pinned, 'nonisolated(unsafe)', 'nonisolated(nonsending)'),
    // func `adds two numbers`(), and _$id
    simple_identifier: (_, pinned) => choice(replace(pinned, /`[^\r\n` ]*`/, /`[^\r\n`]*`/), /[a-zA-Z_]\w*\$[\w$]*/),
    // _read { yield item }
    modify_specifier: (_, pinned) => allow(pinned, '_modify', '_read', 'borrow', 'mutate', 'unsafeAddress', 'unsafeMutableAddress'),
    // typealias Pair<T> = (T, T) where T: Equatable
    _modifierless_typealias_declaration: ($, pinned) => prec.right(seq(pinned, optional($.type_constraints))),
    // After a comma the constraints go on, also on the next line.
    type_constraints: $ => prec.right(seq($.where_keyword, list1($.type_constraint))),
    // struct Row<let count: Int>
    type_parameter: ($, pinned) => seq(optional('let'), pinned),
    // case .success():
    _case_pattern: ($, pinned) => allow(pinned, $._tuple_pattern, seq('(', ')')),
    // case .min..<0:
    switch_pattern: ($, pinned) => choice(pinned, seq($._universally_allowed_pattern, $._range_operator, optional($._expression))),
    // InlineArray<4, Int>
    type_arguments: ($, pinned) => allow(pinned, $._type, $.integer_literal),
    // associatedtype Index: Equatable, Hashable
    associatedtype_declaration: ($, pinned) => replace(pinned, field('must_inherit', $._type), list1(field('must_inherit', $._type))),
    // borrowing get { ... }
    getter_specifier: ($, pinned) => allow(pinned, $.mutation_modifier, $._parameter_ownership_modifier),
    // case address(_: Address)
    enum_type_parameters: ($, pinned) => allow(pinned, $.simple_identifier, $.wildcard_pattern),
    // .success(())
    tuple_expression: (_, pinned) => choice(pinned, prec.dynamic(-1, prec(-1, seq('(', ')')))),
    // #isolation
    special_literal: (_, pinned) => allow(pinned, 'dsohandle', 'isolation', '_sourceLocation', 'bundle'),
    // case .a where b, .c where d:
    // Only `@unknown` may stand before a case. Any other attribute, or a word such as `prefix`, belongs to the one above.
    switch_entry: ($, pinned) =>
      replace(
        replace(pinned, $.modifiers, alias('@unknown', $.attribute)),
        seq(',', $.switch_pattern),
        seq(',', $.switch_pattern, optional(seq($.where_keyword, $._expression))),
      ),
    // case a; func b() {};
    enum_class_body: ($, pinned) => replace(pinned, $._type_level_declaration, seq($._type_level_declaration, optional(';'))),
  },
});
