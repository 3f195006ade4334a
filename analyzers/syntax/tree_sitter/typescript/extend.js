// What TypeScript 5.9 adds to the pinned grammar, in all three dialects.
const { allow, conflicts, replace } = require('../edit.js');

// These settle for the expression too early, as in `load<typeof import("./clock")>()`.
const isPremature = level =>
  level.some(entry => /^_type_query_(call|member)_expression/.test(entry.name ?? '')) &&
  level.some(entry => /^(call|member)_expression$/.test(entry.name ?? ''));

const importedType = $ => alias($._type_query_member_expression_in_type_annotation, $.member_expression);

module.exports = (pinnedGrammar, name) =>
  grammar(pinnedGrammar, {
    name,
    precedences: (_, pinned) => pinned.filter(level => !isPremature(level)),
    conflicts: conflicts(`
    optional_tuple_parameter predefined_type
    call_expression _type_query_call_expression_in_type_annotation
    _type_query_call_expression_in_type_annotation index_type_query
    _type_query_member_expression_in_type_annotation index_type_query
    call_expression _type_query_call_expression
    member_expression _type_query_member_expression_in_type_annotation
  `),
    rules: {
      // import("./m").Box<string> and import("./m").Box[]
      generic_type: ($, pinned) => allow(pinned, $.nested_type_identifier, importedType($)),
      array_type: ($, pinned) => allow(pinned, $.primary_type, importedType($)),
      lookup_type: ($, pinned) => allow(pinned, $.primary_type, importedType($)),
      index_type_query: ($, pinned) => allow(pinned, $.primary_type, importedType($)),
      // protected abstract override readonly sides: number; static accessor total = 0
      public_field_definition: ($, pinned) =>
        replace(
          replace(
            pinned,
            seq(optional('abstract'), optional('readonly')),
            seq(optional('abstract'), optional($.override_modifier), optional('readonly')),
          ),
          optional('accessor'),
          seq(optional(choice('static', 'abstract')), optional($.override_modifier), 'accessor'),
        ),
      // for (await using one of all)
      _for_header: ($, pinned) =>
        choice(
          pinned,
          seq(
            '(',
            field('kind', seq(optional('await'), 'using')),
            field('left', $.identifier),
            field('operator', 'of'),
            field('right', $._expressions),
            ')',
          ),
        ),
      // interface Pipe<in T, out U>
      type_parameter: (_, pinned) => seq(optional('in'), optional('out'), pinned),
      // sql<User[]>`select 1`
      call_expression: ($, pinned) =>
        choice(
          pinned,
          prec(
            'call',
            seq(
              field('function', $.expression),
              field('type_arguments', $.type_arguments),
              field('arguments', $.template_string),
            ),
          ),
        ),
      // export type * from "./a"; export { c } from "./c.json" with { type: "json" }
      export_statement: ($, pinned) =>
        replace(
          choice(
            pinned,
            seq('export', 'type', choice('*', $.namespace_export), $._from_clause, $._semicolon),
          ),
          $._from_clause,
          seq($._from_clause, optional($.import_attribute)),
        ),
      // String.raw`\u{`
      template_string: ($, pinned) => allow(pinned, $.escape_sequence, token.immediate(/\\[ux]/)),
      // import defer * as heavy from "./heavy"
      namespace_import: (_, pinned) => seq(optional(alias(token(seq('defer', /\s+/)), 'defer')), pinned),
      // [symbol: string, price?: number]
      tuple_parameter: ($, pinned) =>
        allow(pinned, $.identifier, alias($._reserved_identifier, $.identifier)),
      optional_tuple_parameter: ($, pinned) =>
        allow(pinned, $.identifier, alias($._reserved_identifier, $.identifier)),
      // These words are names too, as in `i < unique.length`.
      _reserved_identifier: (_, pinned) =>
        choice(pinned, 'abstract', 'accessor', 'never', 'unique', 'unknown'),
    },
  });
