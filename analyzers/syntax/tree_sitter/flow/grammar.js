const { allow, conflicts, list, list1, replace } = require('../edit.js');

// JavaScript with Flow's types, which are close enough to TypeScript's to extend those.
const variance = choice('+', '-');

module.exports = grammar(require('../tsx/grammar.js'), {
  name: 'flow',
  conflicts: conflicts(`
    arrow_function primary_type
    arrow_function predefined_type
    type function_type
    _type_member _member_name
    index_type_query function_type
    lexical_declaration primary_type
    _property_name _member_name
    _property_name _type_member _member_name
    primary_expression pattern _named_parameter
    pattern _named_parameter
    formal_parameters _typed_parameters
    primary_expression _parameter_name _named_parameter
    _parameter_name _named_parameter
    parenthesized_type _typed_parameters
    rest_pattern primary_type
    rest_pattern literal_type
    rest_pattern predefined_type
    function_type
  `),
  rules: {
    // Parameters in a type need no names: (string, ...Array<T>) => void, and string => void.
    _typed_parameters: $ =>
      seq('(', list(choice(alias($._named_parameter, $.required_parameter), $.rest_type, $.type)), ')'),
    _named_parameter: $ =>
      seq(
        optional('...'),
        field('pattern', choice($.identifier, $.this, alias($._reserved_identifier, $.identifier))),
        optional('?'),
        field('type', $.type_annotation),
      ),
    _typed_signature: $ =>
      seq(
        field('type_parameters', optional($.type_parameters)),
        field('parameters', alias($._typed_parameters, $.formal_parameters)),
        field('return_type', choice($.type_annotation, $.type_predicate_annotation)),
      ),
    function_type: ($, pinned) =>
      prec.dynamic(
        -1,
        replace(
          pinned,
          $.formal_parameters,
          choice(alias($._typed_parameters, $.formal_parameters), $.primary_type),
        ),
      ),
    flow_maybe_type: ($, pinned) => allow(pinned, $.primary_type, $.function_type),
    type_predicate: (_, pinned) => seq(optional('implies'), pinned),
    type_annotation: (_, pinned) => prec.right(seq(pinned, optional('%checks'))),
    // Box<>, and Config?.['port']
    type_arguments: (_, pinned) => choice(pinned, seq('<', '>')),
    lookup_type: (_, pinned) => replace(pinned, '[', seq(optional('?.'), '[')),
    // [string, ...], and for (const key: string in all)
    _tuple_type_member: (_, pinned) => choice(pinned, '...'),
    _for_header: ($, pinned) =>
      choice(
        pinned,
        seq(
          '(',
          field('kind', choice('let', 'const')),
          field('left', $.identifier),
          $.type_annotation,
          field('operator', choice('in', 'of')),
          field('right', $._expressions),
          ')',
        ),
      ),
    primary_type: ($, pinned) => choice(pinned, $.inline_interface),
    inline_interface: $ => seq('interface', optional($.extends_type_clause), $.object_type),

    // {+name: string, [string]: number, ...Other, ...}
    object_type: $ =>
      seq(
        choice('{', '{|'),
        repeat(seq($._type_member, choice(',', $._semicolon))),
        optional($._type_member),
        choice('}', '|}'),
      ),
    _type_member: $ =>
      choice(
        '...',
        $.rest_type,
        seq(
          optional('static'),
          choice(
            seq(optional(choice(variance, 'readonly')), choice($.property_signature, $.index_signature)),
            $.call_signature,
            $.method_signature_type,
          ),
        ),
      ),
    property_signature: $ =>
      seq(field('name', $._member_name), optional('?'), field('type', $.type_annotation)),
    method_signature_type: $ =>
      seq(optional(choice('get', 'set')), field('name', $._member_name), optional('?'), $._typed_signature),
    _member_name: $ =>
      choice(
        alias(choice($.identifier, $._reserved_identifier, /@@\w+/), $.property_identifier),
        $.string,
        $.number,
      ),
    call_signature: $ => $._typed_signature,
    index_signature: $ =>
      seq(
        '[',
        choice($._named_parameter, $.mapped_type_clause, $.type),
        ']',
        field('type', choice($.type_annotation, $.opting_type_annotation)),
      ),
    type_parameter: (_, pinned) => seq(optional(variance), pinned),
    public_field_definition: ($, pinned) =>
      replace(
        pinned,
        field('name', $._property_name),
        seq(optional(variance), field('name', $._property_name)),
      ),

    // opaque type Id: string = string
    type_alias_declaration: ($, pinned) =>
      choice(
        pinned,
        seq(
          'opaque',
          'type',
          field('name', $._type_identifier),
          field('type_parameters', optional($.type_parameters)),
          optional($.type_annotation),
          optional(seq('=', field('value', $.type))),
          $._semicolon,
        ),
      ),
    // enum Status of string {On, Off, ...}
    enum_declaration: ($, pinned) =>
      replace(
        pinned,
        field('body', $.enum_body),
        seq(optional(seq('of', $.type)), field('body', $.enum_body)),
      ),
    enum_body: (_, pinned) => replace(pinned, '}', seq(optional('...'), '}')),
    // What is declared has types in place of bodies.
    ambient_declaration: $ =>
      prec.right(
        seq(
          'declare',
          choice(
            seq('module', choice($.string, $.identifier), $.statement_block),
            seq('module', '.', alias($.identifier, $.property_identifier), $.type_annotation, $._semicolon),
            seq('namespace', $.identifier, $.statement_block),
            seq('export', choice('*', $.export_clause), optional($._from_clause), $._semicolon),
            seq('export', 'default', $.type, $._semicolon),
            seq(
              optional(seq('export', optional('default'))),
              choice(
                seq(
                  optional('async'),
                  choice('function', 'hook'),
                  $.identifier,
                  $._typed_signature,
                  $._semicolon,
                ),
                seq(
                  'class',
                  $._type_identifier,
                  optional($.type_parameters),
                  optional($.extends_type_clause),
                  optional(seq('mixins', list1($.type))),
                  optional($.implements_clause),
                  $.object_type,
                ),
                $.lexical_declaration,
                $.variable_declaration,
                $.type_alias_declaration,
                $.interface_declaration,
                $.enum_declaration,
              ),
            ),
          ),
        ),
      ),

    // component Title(text: string) renders Text {}, and hook useTitle() {}
    function_declaration: ($, pinned) =>
      choice(
        pinned,
        prec.right(
          'declaration',
          seq(
            choice('component', 'hook'),
            field('name', $.identifier),
            $._call_signature,
            optional(seq(choice('renders', 'renders?', 'renders*'), $.type)),
            field('body', $.statement_block),
            optional($._automatic_semicolon),
          ),
        ),
      ),
    _reserved_identifier: (_, pinned) => choice(pinned, 'component', 'hook', 'opaque'),
  },
});
