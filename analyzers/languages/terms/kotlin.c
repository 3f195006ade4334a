#include "analyzers/languages/terms/terms.h"

static const TermRule rules[] = {
    {TERM_NAME, "identifier this_expression"},
    {TERM_LITERAL, "number_literal float_literal character_literal", .op = OP_NUMBER},
    {TERM_LITERAL, "string_literal multiline_string_literal", "*=nothing", .op = OP_STRING},
    {LOWER_AWAY, "package_header import modifiers type_parameters"},
    {LOWER_THROUGH, "value_arguments function_body"},
    {LOWER_THROUGH, "parenthesized_expression", .flags = TERM_IS_BRACKETED},
    {TERM_MEMBER, "navigation_expression", "1=object 2=field"},
    {TERM_INDEX, "index_expression", "1=object *=value"},
    {TERM_CALL, "call_expression", "1=callee *=argument"},
    {TERM_UNARY, "unary_expression"},
    {TERM_BINARY, "binary_expression"},
    {TERM_ASSIGN, "assignment", "left=target right=value"},
    {TERM_FUNCTION, "function_declaration lambda_literal", "name=key"},
    {TERM_BLOCK, "block"},
    {TERM_IF, "if_expression", "1=condition 2=body 3=else"},
    {TERM_RETURN, "return_expression"},
    {TERM_THROW, "throw_expression"},
    {TERM_OPAQUE, "infix_expression", .flags = TERM_HAS_EFFECT},
    {0},
};

const Lowering lowering_kotlin = {DIALECT_OVERLOADS_OPERATORS | DIALECT_TAIL_IS_VALUE, rules};
