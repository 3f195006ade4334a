#include "analyzers/languages/terms/terms.h"

static const TermRule rules[] = {
    {TERM_NAME, "identifier"},
    {TERM_LITERAL, "null_literal", .op = OP_NULL},
    {TERM_LITERAL, "integer_literal floating_point_literal character_literal", .op = OP_NUMBER},
    {TERM_LITERAL, "string interpolated_string_expression xml_literal", "*=nothing", .op = OP_STRING},
    {LOWER_AWAY, "import_declaration modifiers annotation type_parameters"},
    {LOWER_THROUGH, "arguments"},
    {LOWER_THROUGH, "parenthesized_expression", .flags = TERM_IS_BRACKETED},
    {TERM_MEMBER, "field_expression", "value=object field=field"},
    {TERM_CALL, "call_expression", "function=callee arguments=argument"},
    {TERM_UNARY, "prefix_expression"},
    {LOWER_INFIX, "infix_expression"},
    {TERM_ASSIGN, "assignment_expression", "left=target right=value"},
    {TERM_FUNCTION, "function_definition lambda_expression", "name=key"},
    {TERM_BLOCK, "block indented_block"},
    {TERM_IF, "if_expression", "condition=condition consequence=body alternative=else"},
    {TERM_TRY, "try_expression", "body=body"},
    {LOWER_THROUGH, "finally_clause", "*=finally"},
    {TERM_RETURN, "return_expression"},
    {TERM_THROW, "throw_expression"},
    {TERM_OPAQUE, "instance_expression postfix_expression", .flags = TERM_HAS_EFFECT},
    {0},
};

const Lowering lowering_scala = {DIALECT_OVERLOADS_OPERATORS | DIALECT_TAIL_IS_VALUE, rules,
                                 "|| | , ^ , && & , == != , < <= > >= << >> >>> , + - , * / %"};
