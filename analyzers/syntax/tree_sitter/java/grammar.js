const { allow, list1, replace } = require('../edit.js');

module.exports = grammar(require('tree-sitter-java/grammar'), {
  name: 'java',
  rules: {
    // Result.Ok(var v)
    record_pattern: ($, pinned) => allow(pinned, $.generic_type, $.scoped_type_identifier),
    // case final String s
    type_pattern: (_, pinned) => seq(optional('final'), pinned),
    record_pattern_component: (_, pinned) => seq(optional('final'), pinned),
    // case Box _, Ball _
    switch_label: ($, pinned) => replace(pinned, $.pattern, list1($.pattern)),
    // import module java.base;
    import_declaration: ($, pinned) => choice(pinned, seq('import', 'module', $._name, ';')),
    // Statements may come before super() and this().
    constructor_body: $ => seq('{', repeat(choice($.statement, $.explicit_constructor_invocation)), '}'),
    // Object @Nullable ... parts
    spread_parameter: ($, pinned) => replace(pinned, '...', seq(repeat($._annotation), '...')),
  },
});
