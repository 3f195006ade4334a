const { allow, list, replace } = require('../edit.js');

const word = spelling => new RegExp(spelling, 'i');

module.exports = grammar(require('tree-sitter-php/php/grammar'), {
  name: 'php',
  rules: {
    // __construct(final public private(set) int $id)
    property_promotion_parameter: ($, pinned) => {
      const [visibility, readonly] = [field('visibility', $.visibility_modifier), $.readonly_modifier];
      const modifiers = repeat1(choice(visibility, field('readonly', readonly), $.final_modifier));
      return replace(replace(pinned, field('readonly', optional(readonly)), blank()), visibility, modifiers);
    },
    // clone($this, ['x' => 1])
    clone_expression: ($, pinned) =>
      allow(pinned, $.primary_expression, alias($._clone_arguments, $.arguments)),
    _clone_arguments: $ => seq('(', $.expression, ',', list($.argument), ')'),
    // (void) flush();
    cast_type: (_, pinned) => choice(pinned, word('void')),
    // use Shop\{Cart, Order,};
    namespace_use_group: (_, pinned) => replace(pinned, '}', seq(optional(','), '}')),
    // const MIXED = 1; const NAMESPACE = 2;
    _class_const_element: ($, pinned) => choice(pinned, seq($._type_word, '=', $.expression)),
    _type_word: $ =>
      alias(
        choice(
          'array',
          'bool',
          'float',
          'int',
          'null',
          'object',
          'string',
          ...['callable', 'false', 'iterable', 'mixed', 'namespace', 'never', 'true', 'void'].map(word),
        ),
        $.name,
      ),
  },
});
