const { allow, replace } = require('../edit.js');

const anyWord = rule => reserved('properties', rule);

module.exports = grammar(require('tree-sitter-javascript/grammar'), {
  name: 'javascript',
  rules: {
    // <label class="wide" for="name">
    _jsx_identifier: ($, pinned) =>
      replace(
        pinned,
        choice(alias($.jsx_identifier, $.identifier), $.identifier),
        choice(alias($.jsx_identifier, $.identifier), anyWord($.identifier)),
      ),
    // export { remove as delete }
    _module_export_name: ($, pinned) => replace(pinned, $.identifier, anyWord($.identifier)),
    // export { default } from "./data.json" with { type: "json" }
    export_statement: ($, pinned) =>
      replace(pinned, $._from_clause, seq($._from_clause, optional($.import_attribute))),
    // Node 16 to 20 spell it `assert`.
    import_attribute: (_, pinned) => allow(pinned, 'with', 'assert'),
    // String.raw`\u{`
    template_string: ($, pinned) => allow(pinned, $.escape_sequence, token.immediate(/\\[ux]/)),
    // import defer * as heavy from "./heavy"
    namespace_import: (_, pinned) => seq(optional(alias(token(seq('defer', /\s+/)), 'defer')), pinned),
  },
});
