const { allow, conflicts, list, list1, replace } = require('../edit.js');

module.exports = grammar(require('tree-sitter-rust/grammar'), {
  name: 'rust',
  conflicts: conflicts(`
    foreign_mod_item function_modifiers
    macro_invocation _item_macro_name
  `),
  rules: {
    // unsafe extern "C" { pub safe fn abs(x: i32) -> i32; safe static LIMIT: i32; }
    foreign_mod_item: ($, pinned) => replace(pinned, $.extern_modifier, seq(optional('unsafe'), $.extern_modifier)),
    function_modifiers: (_, pinned) => allow(pinned, 'unsafe', 'safe'),
    static_item: (_, pinned) => replace(pinned, 'static', seq(optional(choice('safe', 'unsafe')), 'static')),
    _reserved_identifier: (_, pinned) => allow(pinned, 'gen', 'raw', 'safe'),
    // Options { #[cfg(unix)] mode, .. }
    field_pattern: ($, pinned) => seq(repeat($.attribute_item), pinned),
    // shift::<-1>()
    type_arguments: ($, pinned) => allow(pinned, $._literal, $.negative_literal),
    // where (): Holds<T>
    where_predicate: ($, pinned) => allow(pinned, $.tuple_type, $.unit_type),
    // Macros may use these, though the language does not.
    _non_special_token: (_, pinned) => choice(pinned, '~'),

    // Where an item may stand, the braces of a macro are read both as items and as tokens. Items win if they parse.
    source_file: ($, pinned) => allow(pinned, $._statement, $._item_macro),
    declaration_list: ($, pinned) => allow(pinned, $._declaration_statement, $._item_macro),
    _item_macro: $ => alias($._macro_with_items, $.macro_invocation),
    _macro_with_items: $ => prec.dynamic(1, seq($._item_macro_name, alias($._macro_items, $.declaration_list))),
    _item_macro_name: $ => seq(field('macro', choice($.scoped_identifier, $.identifier)), '!'),
    _macro_items: $ => seq('{', repeat(choice($._declaration_statement, $._item_macro, $.cfg_branch)), '}'),
    // The branches of cfg_if! and cfg_select!.
    cfg_branch: $ => seq(
      choice(
        seq(optional('else'), 'if', $.attribute_item),
        'else',
        seq(choice('_', $.identifier), optional(choice(seq('=', $.string_literal), alias($.delim_token_tree, $.token_tree))), '=>'),
      ),
      alias($._macro_items, $.declaration_list),
    ),
  },
});
