#include "analyzers/languages/terms/terms.h"

static const TermRule rules[] = {
    {TERM_NAME, "identifier self"},
    {TERM_WORD, "field_identifier scoped_identifier boolean_literal"},
    {TERM_LITERAL, "integer_literal float_literal char_literal", .op = OP_NUMBER},
    {TERM_LITERAL, "string_literal raw_string_literal", "*=nothing", .op = OP_STRING},
    {LOWER_AWAY, "use_declaration attribute_item macro_definition type_parameters self_parameter"},
    {LOWER_THROUGH, "arguments parameters else_clause"},
    {LOWER_THROUGH, "parenthesized_expression", .flags = TERM_IS_BRACKETED},
    {TERM_MEMBER, "field_expression", "value=object field=field"},
    {TERM_INDEX, "index_expression", "1=object 2=value"},
    {TERM_CALL, "call_expression", "function=callee *=argument"},
    {TERM_UNARY, "unary_expression"},
    {TERM_BINARY, "binary_expression"},
    {TERM_ASSIGN, "assignment_expression compound_assignment_expr", "left=target right=value"},
    {TERM_DECLARE, "let_declaration parameter", "pattern=target value=value type=nothing"},
    {TERM_FUNCTION, "function_item closure_expression",
     "name=key parameters=parameter body=body return_type=nothing"},
    {TERM_BLOCK, "block"},
    {TERM_STATEMENT, "expression_statement"},
    {TERM_IF, "if_expression", "condition=condition consequence=body alternative=else"},
    {TERM_RETURN, "return_expression"},
    {TERM_OPAQUE, "macro_invocation await_expression let_condition", .flags = TERM_HAS_EFFECT},
    {0},
};

const Lowering lowering_rust = {DIALECT_OVERLOADS_OPERATORS | DIALECT_TAIL_IS_VALUE, rules};
