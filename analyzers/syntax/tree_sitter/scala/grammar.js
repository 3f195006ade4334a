const { allow, conflicts, replace } = require('../edit.js');

// scanner.c tells each of these from a name.
const SOFT_KEYWORDS = ['end', 'extension', 'enum', 'export', 'given', 'with', 'inline', 'infix', 'opaque', 'open', 'transparent'];
const soft = word => ($, pinned) => replace(pinned, word, alias($[`_${word}_keyword`], word));

// An indented block goes on past a comma of these lists. Any other comma closes it.
const withCommas = ($, pinned) => allow(pinned, ',', $._awaits_comma);

const indentable = ($, pinned, name) => replace(pinned, field(name, $.expression), field(name, $._indentable_expression));

module.exports = grammar(require('tree-sitter-scala/grammar'), {
  name: 'scala',
  externals: $ => [
    $._automatic_semicolon, $._indent, $._outdent, '{', '}',
    $._string, $._quote, $._triple_quote, $._text, $._last_text, $._long_text, $._last_long_text, $._xml,
    $._before_block_lambda, $._before_colon_lambda, ...SOFT_KEYWORDS.map(word => $[`_${word}_keyword`]),
    'else', 'catch', 'finally', $._awaits_operand, $._awaits_comma, $._awaits_cases, $.error_sentinel,
  ],
  conflicts: conflicts(`
    lambda_expression
  `),
  rules: {
    // What scanner.c reads.
    string: $ => $._string,
    interpolated_string_expression: $ => seq(field('interpolator', $.identifier), $.interpolated_string),
    interpolated_string: $ =>
      choice(
        seq($._quote, repeat(seq($._text, $.interpolation)), $._last_text),
        seq($._triple_quote, repeat(seq($._long_text, $.interpolation)), $._last_long_text),
      ),
    _raw_string: $ => $._string,
    xml_literal: $ => prec.right(repeat1($._xml)),
    _simple_expression: ($, pinned) => choice(pinned, $.xml_literal, alias($._dotted_match, $.match_expression)),
    identifier: $ => choice($._alpha_identifier, $._backquoted_id),
    _end_marker: soft('end'),
    extension_definition: soft('extension'),
    given_definition: soft('given'),
    inline_modifier: soft('inline'),
    infix_modifier: soft('infix'),
    opaque_modifier: soft('opaque'),
    open_modifier: soft('open'),
    transparent_modifier: soft('transparent'),
    enum_definition: ($, pinned) => replace(pinned, 'enum', seq(optional($.modifiers), alias($._enum_keyword, 'enum'))),
    export_declaration: ($, pinned) => withCommas($, soft('export')($, pinned)),
    import_declaration: withCommas,
    derives_clause: withCommas,
    enum_case_definitions: withCommas,
    _constructor_applications: withCommas,
    block_comment: () => seq('/*', repeat(choice(/[^*/]+/, /[*/]/, '//')), '*/'),

    // Indentation means nothing straight inside braces, but it does wherever a body starts.
    _braced_template_body2: $ => $.self_type,
    assignment_expression: ($, pinned) => indentable($, pinned, 'right'),
    for_expression: ($, pinned) =>
      replace(indentable($, pinned, 'body'), seq(field('body', $._indentable_expression)), seq(optional('do'), field('body', $._indentable_expression))),
    while_expression: ($, pinned) => indentable($, pinned, 'body'),
    enumerator: ($, pinned) => replace(pinned, $.expression, $._indentable_expression),
    _expr_case_clause: ($, pinned) => indentable($, pinned, 'body'),
    _enum_block: ($, pinned) => allow(pinned, $._definition, $._end_marker),
    // The right operand may be on the next line.
    infix_expression: ($, pinned) => allow(pinned, seq(':', $.colon_argument), $._awaits_operand),
    // The cases may stand straight below `match` or `catch`.
    match_expression: ($, pinned) => allow(pinned, $.case_block, $._awaits_cases),
    catch_clause: ($, pinned) => allow(pinned, $._expr_case_clause, $._awaits_cases),
    // order.match
    _dotted_match: $ =>
      prec(8, seq(field('value', $._simple_expression), '.', 'match', field('body', choice($.case_block, $.indented_cases, $._awaits_cases)))),

    // { implicit request: Request[Text] => ... }
    block: ($, pinned) => choice(pinned, seq('{', $._before_block_lambda, alias($._block_lambda, $.lambda_expression), '}')),
    _block_lambda: $ =>
      seq(
        field('parameters', choice($.bindings, seq(optional('implicit'), choice($._identifier, $.wildcard)))),
        optional(seq(':', $._infix_type_choice)),
        choice('=>', '?=>'),
        optional(alias($._lambda_body, $.indented_block)),
      ),
    _lambda_body: $ => choice($._block, seq($._before_block_lambda, alias($._block_lambda, $.lambda_expression))),
    // forAll: (count: Int) =>
    colon_argument: $ =>
      seq(
        optional(seq($._before_colon_lambda, field('lambda_start', seq(choice($.bindings, $._identifier, $.wildcard), choice('=>', '?=>'))))),
        choice($.indented_block, $.indented_cases),
      ),

    // class Shop @Inject() (till: Till)
    _class_constructor: ($, pinned) => replace(pinned, $.annotation, alias($._constructor_annotation, $.annotation)),
    _constructor_annotation: $ => prec.right(seq('@', field('name', $._simple_type), optional(field('arguments', $.arguments)))),
    // extends Eq[A]()(order) with Hash[A]
    extends_clause: ($, pinned) =>
      replace(pinned, optional($.arguments), optional(seq(repeat1($.arguments), repeat(seq('with', $._annotated_type))))),
    // trait Sized { _: Chain[A] =>
    self_type: ($, pinned) => allow(pinned, $._identifier, $.wildcard),
    // given Show[Order] with { ... }
    with_template_body: ($, pinned) => choice(pinned, prec(9, seq('{', optional($._block), '}'))),
    // given Show[Order] with Hash[Order] with ...
    _structural_instance: ($, pinned) => replace(pinned, 'with', alias($._with_keyword, 'with')),
    // [A] => (list: List[A]).headOption
    lambda_expression: ($, pinned) => choice(pinned, prec.right(-1, seq($.type_parameters, '=>', $._simple_expression))),
    // case Right(()) =>
    tuple_pattern: ($, pinned) => choice(pinned, seq('(', ')')),
    // $("a"), and '{}
    splice_expression: ($, pinned) => choice(pinned, prec(10, seq('$', $.arguments))),
    quote_expression: ($, pinned) => replace(pinned, $._block, optional($._block)),
    // F[X] forSome { type X }
    _refinement: ($, pinned) => seq(optional('forSome'), pinned),
    // p"/items/${text @ int(id)}"
    interpolation: ($, pinned) => allow(pinned, $.block, seq('{', $.capture_pattern, '}')),
    // type ⊥
    operator_identifier: (_, pinned) => token(choice(pinned.content, /[\u2200-\u22FF]/)),
  },
});
