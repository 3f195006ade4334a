const { allow, conflicts, list, replace } = require('../edit.js');

const anyWord = rule => reserved('none', rule);
const trailingComma = (rule, closer) => replace(rule, closer, seq(optional(','), closer));

const kotlin = require('@tree-sitter-grammars/tree-sitter-kotlin/grammar');

module.exports = grammar(kotlin, {
  name: 'kotlin',
  // The scanner gives an identifier for a soft keyword that is used as a name.
  externals: ($, pinned) =>
    pinned.concat([$._soft_name, $._context, $._dollar_string, '!', $._before_accessor, $._error_sentinel]),
  // Without these, `data class Box` could be read as a call of an infix function named `class`.
  reserved: {
    global: _ => ['class', 'else', 'fun', 'if', 'interface', 'object', 'typealias', 'val', 'var'],
    none: _ => [],
  },
  conflicts: conflicts(`
    modifiers type_modifiers
    variable_declaration _simple_user_type
    variable_declaration _simple_user_type primary_expression
    parenthesized_type
    parameter variable_declaration
    if_expression parenthesized_expression
  `),
  rules: {
    _reserved_identifier: ($, pinned) => choice(pinned, alias($._soft_name, $.identifier)),
    enum_entry: ($, pinned) => allow(pinned, $.identifier, alias($._soft_name, $.identifier)),
    // An annotation on an accessor does not belong to the expression on the line before it.
    property_declaration: ($, pinned) =>
      [$.getter, $.setter].reduce(
        (rule, part) => replace(rule, part, seq(optional($._before_accessor), part)),
        pinned,
      ),
    // @file:JvmMultifileClass @file:JvmName("Flows")
    file_annotation: ($, pinned) => replace(pinned, $._semi, choice($._semi, $.file_annotation)),
    // insert { } get Users.id
    infix_expression: ($, pinned) => allow(pinned, $.identifier, alias($._soft_name, $.identifier)),
    // String?::plus
    navigation_expression: ($, pinned) =>
      replace(allow(pinned, '::', '?::'), $.identifier, anyWord($.identifier)),
    // A script may import after its first statements.
    source_file: ($, pinned) =>
      replace(pinned, seq($.statement, $._semi), seq($.statement, $._semi, repeat($.import))),
    // context(log: Logger) fun note()
    context_parameters: $ => seq(alias($._context, 'context'), '(', list(choice($.parameter, $.type)), ')'),
    modifiers: ($, pinned) => allow(pinned, $.annotation, $.context_parameters),
    type_modifiers: ($, pinned) => allow(pinned, $.annotation, $.context_parameters),
    // The arguments of an annotation are not the expression that it annotates.
    _unescaped_annotation: ($, pinned) =>
      replace(pinned, $.constructor_invocation, prec.dynamic(2, $.constructor_invocation)),
    use_site_target: (_, pinned) => allow(pinned, 'field', 'all'),
    // is String if x.isEmpty() -> 0
    when_entry: ($, pinned) => replace(pinned, '->', seq(optional($.guard_condition), '->')),
    guard_condition: $ => seq('if', $.expression),
    // if (a) for (b in c) d()
    if_expression: ($, pinned) =>
      allow(
        pinned,
        $.assignment,
        alias($._for_branch, $.for_statement),
        alias($._while_branch, $.while_statement),
      ),
    _for_branch: $ =>
      replace(
        kotlin.grammar.rules.for_statement,
        optional(choice($.block, $.statement)),
        choice($.block, $.expression, $.assignment),
      ),
    _while_branch: $ =>
      replace(kotlin.grammar.rules.while_statement, optional(choice($.block, $.statement, ';')), $.block),
    // val items: List<Int>, then on the next line: field = mutableListOf()
    class_member_declaration: ($, pinned) => choice(pinned, $.backing_field),
    backing_field: $ => seq('field', optional(seq(':', $.type)), optional(seq('=', $.expression))),
    // In `{ (handler)(call) }` the brackets may hold an expression.
    variable_declaration: (_, pinned) => prec.dynamic(1, pinned.content),
    // suspend ((Header) -> Unit)
    parenthesized_type: ($, pinned) => choice(pinned, prec.dynamic(-1, seq($.type_modifiers, pinned))),
    // $$"${not_a_template}"
    string_literal: ($, pinned) => choice(pinned, alias($._dollar_string, $.string_content)),
    multiline_string_literal: (_, pinned) => replace(pinned, '""""', alias(/"""+"/, '""""')),
    collection_literal: (_, pinned) => choice(pinned, seq('[', ']')),
    type_parameters: (_, pinned) => trailingComma(pinned, '>'),
    type_arguments: (_, pinned) => trailingComma(pinned, '>'),
    index_expression: (_, pinned) => trailingComma(pinned, ']'),
    catch_block: (_, pinned) => trailingComma(pinned, ')'),
  },
});
