#include "analyzers/languages/terms/terms.h"

static const TermRule rules[] = {
    {TERM_NAME, "identifier constant instance_variable class_variable global_variable self"},
    {TERM_LITERAL, "nil", .op = OP_NULL},
    {TERM_LITERAL, "integer float", .op = OP_NUMBER},
    {TERM_LITERAL, "string simple_symbol hash_key_symbol", "*=nothing", .op = OP_STRING},
    {LOWER_THROUGH, "argument_list"},
    {LOWER_THROUGH, "pattern", "*=value"},
    {TERM_INDEX, "element_reference", "object=object *=value"},
    {TERM_CALL, "call", "receiver=object method=field arguments=argument"},
    {TERM_UNARY, "unary"},
    {TERM_BINARY, "binary"},
    {TERM_CONDITIONAL, "conditional", "condition=condition consequence=body alternative=else"},
    {TERM_ASSIGN, "assignment operator_assignment", "left=target right=value"},
    {TERM_MAP, "hash"},
    {TERM_PAIR, "pair", "key=key value=value"},
    {TERM_FUNCTION, "method singleton_method", "name=key body=body"},
    {TERM_BLOCK, "then else body_statement"},
    {TERM_IF, "if elsif", "condition=condition consequence=body alternative=else"},
    {TERM_SWITCH, "case", "value=value"},
    {TERM_CASE, "when"},
    {TERM_RETURN, "return"},
    {TERM_OPAQUE, "yield heredoc_beginning super subshell", .flags = TERM_HAS_EFFECT},
    {0},
};

const Lowering lowering_ruby = {DIALECT_OVERLOADS_OPERATORS | DIALECT_TAIL_IS_VALUE, rules};
