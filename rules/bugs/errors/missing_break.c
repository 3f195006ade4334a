#include "rules/bugs/inspection.h"

static const Term *assigned_by(const Term *statement) {
    return statement->kind == TERM_STATEMENT && term_is(term_first(statement), TERM_ASSIGN, OP_ASSIGN)
               ? statement->first->first
               : no_term;
}

static void inspect(const Inspection *inspection, const Term *term) {
    if (term->kind != TERM_CASE || term->op == OP_ARROW)
        return;
    const Term *target = assigned_by(term_last_statement(term_last(term))), *next = term_next(term);
    while (next != no_term && term_part(next, AS_PART) == no_term)
        next = term_next(next);
    const Term *again = assigned_by(term_part(next, AS_PART));
    if (terms_are_alike(target, again) && (term_is_place(target) || target->kind == TERM_CALL) &&
        !term_find(again->parent->last, target))
        report_bug_with(inspection, target->parent,
                        "this case falls into the next, which overwrites the value. Is a break missing?",
                        again, "it is overwritten here");
}

const Rule rule_missing_break = {
    .id = "missing-break",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A case sets something, and falls into a case that sets it again.",
    .why = "The first value is lost, so the `break` between them was forgotten.",
    .bad = "--- unit.c\n"
           "void set(int unit) {\n"
           "    switch (unit) {\n"
           "    case KM: factor = 1000;\n"
           "    case M: factor = 1; break;\n"
           "    }\n"
           "}\n",
    .good = "--- unit.c\n"
            "void set(int unit) {\n"
            "    switch (unit) {\n"
            "    case KM: factor = 1000; break;\n"
            "    case M: factor = 1; break;\n"
            "    }\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(FALLS_OUT),
    .languages = "c cpp javascript typescript java",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
