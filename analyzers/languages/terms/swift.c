#include "analyzers/languages/terms/terms.h"

static const TermRule rules[] = {
    {TERM_NAME, "simple_identifier self_expression"},
    {TERM_LITERAL, "integer_literal real_literal hex_literal oct_literal bin_literal", .op = OP_NUMBER},
    {TERM_LITERAL, "line_string_literal multi_line_string_literal raw_string_literal", "*=nothing",
     .op = OP_STRING},
    {LOWER_AWAY,
     "import_declaration modifiers attribute type_parameters type_annotation value_argument_label else"},
    {LOWER_OPERATOR, "bang"},
    {LOWER_THROUGH,
     "call_suffix value_arguments value_argument navigation_suffix directly_assignable_expression function_body"},
    {TERM_MEMBER, "navigation_expression", "target=object suffix=field"},
    {TERM_CALL, "call_expression", "1=callee *=argument"},
    {TERM_LIST, "tuple_expression"},
    {TERM_MAP, "dictionary_literal"},
    {TERM_PAIR, "pair", "key=key value=value"},
    {TERM_UNARY, "prefix_expression"},
    {LOWER_INFIX,
     "additive_expression multiplicative_expression comparison_expression equality_expression conjunction_expression disjunction_expression bitwise_operation nil_coalescing_expression infix_expression range_expression"},
    {TERM_CONDITIONAL, "ternary_expression", "condition=condition if_true=body if_false=else"},
    {TERM_ASSIGN, "assignment", "target=target result=value"},
    {TERM_FUNCTION, "function_declaration init_declaration lambda_literal computed_property"},
    {TERM_BLOCK, "statements"},
    {TERM_IF, "if_statement"},
    {TERM_OPAQUE, "await_expression macro_invocation constructor_expression directive",
     .flags = TERM_HAS_EFFECT},
    {0},
};

const Lowering lowering_swift = {DIALECT_OVERLOADS_OPERATORS | DIALECT_TAIL_IS_VALUE |
                                     DIALECT_LISTS_CONDITIONS,
                                 rules, "|| , && , == != === !== < <= > >= , ?? , + - | ^ , * / % & , << >>"};
