#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    if ((term->op != OP_EQUAL && term->op != OP_UNEQUAL) ||
        !(term_is(term->last, TERM_LITERAL, OP_STRING) || term_is(term->first, TERM_LITERAL, OP_STRING)))
        return;
    /* `assert("why" == NULL)` is meant to fail. */
    if (term->last->op == OP_NULL)
        return;
    Span span = sign_of(inspection, term);
    Str sign = outline_text(inspection->code->outline, span);
    if (!is_in(inspection, "python"))
        report_bug_by_line(inspection, span,
                           SAY("%.*s compares addresses, not text: use %s", STR_ARG(sign),
                               is_in(inspection, "c") ? "strcmp" : "equals"));
    else if (str_starts(sign, "is"))
        report_bug_by_line(inspection, span, "`is` compares objects, not text: use == or !=");
}

const Rule rule_string_identity = {
    .id = "string-identity",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A string literal is compared by address.",
    .why = "Equal strings may or may not be the same object, so the result changes with the compiler and"
           " the input.",
    .bad = "--- User.java\n"
           "class User { boolean isRoot(String name) { return name == \"root\"; } }\n",
    .good = "--- User.java\n"
            "class User { boolean isRoot(String name) { return \"root\".equals(name); } }\n",
    .inspect = inspect,
    .kinds = ON(BINARY),
    .languages = "c python java",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
