const { allow, conflicts, replace } = require('../edit.js');

module.exports = grammar(require('tree-sitter-rust/grammar'), {
  name: 'rust',
  conflicts: conflicts(`
    foreign_mod_item function_modifiers
    macro_invocation _item_macro_name
    function_modifiers impl_item
    function_modifiers trait_item
    _token_pattern token_repetition_pattern
  `),
  rules: {
    // unsafe extern "C" { pub safe fn abs(x: i32) -> i32; safe static LIMIT: i32; }
    foreign_mod_item: ($, pinned) =>
      replace(pinned, $.extern_modifier, seq(optional('unsafe'), $.extern_modifier)),
    function_modifiers: (_, pinned) => allow(pinned, 'unsafe', 'safe'),
    static_item: (_, pinned) => replace(pinned, 'static', seq(optional(choice('safe', 'unsafe')), 'static')),
    _reserved_identifier: (_, pinned) => allow(pinned, 'gen', 'auto', 'raw', 'safe'),
    // Options { #[cfg(unix)] mode, .. }
    field_pattern: ($, pinned) => seq(repeat($.attribute_item), pinned),
    // shift::<-1>()
    type_arguments: ($, pinned) => allow(pinned, $._literal, $.negative_literal),
    // where (): Holds<T>
    where_predicate: ($, pinned) => allow(pinned, $.tuple_type, $.unit_type),
    // dyn 'a + Send
    dynamic_type: ($, pinned) => allow(pinned, $.tuple_type, $.lifetime, $.removed_trait_bound),
    // char @ '('
    captured_pattern: ($, pinned) =>
      allow(pinned, $.identifier, $._reserved_identifier, alias(choice('bool', 'char', 'str'), $.identifier)),
    // Pair { 0: first, #[cfg(a)] .. }, and Point { x, .. } = point
    struct_pattern: ($, pinned) =>
      replace(
        pinned,
        $.remaining_field_pattern,
        choice(
          seq(repeat($.attribute_item), $.remaining_field_pattern),
          seq($.integer_literal, ':', $._pattern),
        ),
      ),
    base_field_initializer: ($, pinned) => replace(pinned, $._expression, optional($._expression)),
    parameters: ($, pinned) => replace(pinned, optional($.attribute_item), repeat($.attribute_item)),
    // try!(read()), from before the 2018 edition
    macro_invocation: ($, pinned) => allow(pinned, $._reserved_identifier, alias('try', $.identifier)),
    // Nightly: default impl, impl const, auto trait, const trait, trait aliases, [const] bounds and macro items.
    impl_item: (_, pinned) =>
      seq(optional('default'), replace(pinned, optional('!'), optional(choice('!', 'const')))),
    trait_item: ($, pinned) =>
      replace(
        replace(pinned, 'trait', seq(optional(choice('auto', 'const')), 'trait')),
        field('body', $.declaration_list),
        choice(field('body', $.declaration_list), seq('=', $._type, optional($.where_clause), ';')),
      ),
    trait_bounds: ($, pinned) =>
      replace(pinned, $._type, seq(optional(choice('[const]', '~const')), $._type)),
    _declaration_statement: ($, pinned) => choice(pinned, $.macro_item),
    macro_item: $ =>
      seq(
        optional($.visibility_modifier),
        'macro',
        $.identifier,
        optional(seq('(', repeat($._delim_tokens), ')')),
        '{',
        repeat($._delim_tokens),
        '}',
      ),
    // Macros may use these, though the language does not.
    _non_special_token: (_, pinned) => choice(pinned, '~'),
    _token_pattern: (_, pinned) => choice(pinned, '$'),

    // Where an item may stand, the braces of a macro are read both as items and as tokens. Items win if they parse.
    source_file: ($, pinned) => allow(pinned, $._statement, $._item_macro),
    declaration_list: ($, pinned) => allow(pinned, $._declaration_statement, $._item_macro),
    _item_macro: $ => alias($._macro_with_items, $.macro_invocation),
    _macro_with_items: $ =>
      prec.dynamic(1, seq($._item_macro_name, alias($._macro_items, $.declaration_list))),
    _item_macro_name: $ => seq(field('macro', choice($.scoped_identifier, $.identifier)), '!'),
    _macro_items: $ => seq('{', repeat(choice($._declaration_statement, $._item_macro, $.cfg_branch)), '}'),
    // The branches of cfg_if! and cfg_select!.
    cfg_branch: $ =>
      seq(
        choice(
          seq(optional('else'), 'if', $.attribute_item),
          'else',
          seq(
            choice('_', $.identifier),
            optional(choice(seq('=', $.string_literal), alias($.delim_token_tree, $.token_tree))),
            '=>',
          ),
        ),
        alias($._macro_items, $.declaration_list),
      ),
  },
});
