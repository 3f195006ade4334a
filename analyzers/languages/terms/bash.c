#include "analyzers/languages/terms/terms.h"

/* Only tests and cases are more than words to a shell. */
static const TermRule rules[] = {
    {TERM_NAME, "simple_expansion"},
    {TERM_LITERAL, "word number string raw_string extglob_pattern", .op = OP_STRING},
    {LOWER_AWAY, "string_content"},
    {LOWER_THROUGH, "test_command"},
    {TERM_BINARY, "binary_expression"},
    {TERM_FUNCTION, "function_definition", "name=key body=body"},
    {TERM_SWITCH, "case_statement", "value=value"},
    {TERM_CASE, "case_item", "value=value"},
    {TERM_OPAQUE, "command command_substitution process_substitution arithmetic_expansion",
     .flags = TERM_HAS_EFFECT},
    {0},
};

const Lowering lowering_bash = {DIALECT_TAIL_IS_VALUE, rules};
