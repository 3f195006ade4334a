#include "rules/bugs/inspection.h"

/* A value that is still of use after the check fails, such as a count of bytes, has no fields. */
static const Term *find_field_use(const Term *statement, const Term *result) {
    const Term *use = term_find(statement, result);
    return use && use->slot == AS_OBJECT && use->parent->kind == TERM_MEMBER &&
                   use->parent->slot != AS_CALLEE &&
                   term_enclosing(use, TERM_FUNCTION) == term_enclosing(result, TERM_FUNCTION)
               ? use
               : NULL;
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *result = term_first(term), *error = term_next(result), *next = term_next(term),
               *check = term_next(next);
    if (term_count(term, AS_TARGET) != 2 || term_last(term)->kind != TERM_CALL || result->kind != TERM_NAME ||
        !str_is(text_of(inspection, error), "err") || term_find(next, error))
        return;
    const Term *test = term_part(check, AS_CONDITION), *use = find_field_use(next, result);
    if (use && test->op == OP_UNEQUAL && test->first->variable == error->variable &&
        !term_find(term_part(check, AS_BODY), result))
        report_bug_with(inspection, use,
                        SAY("%s is used before its error is checked", spelt(inspection, use)), test,
                        "it is checked here");
}

const Rule rule_used_before_error_check = {
    .id = "used-before-error-check",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A result is used before the error that came with it is checked.",
    .why = "When the call fails the result is nil, and the program panics before it gets to the check.",
    .bad = "--- get.go\n"
           "package get\n"
           "func Get(url string) error {\n"
           "    reply, err := http.Get(url)\n"
           "    defer reply.Body.Close()\n"
           "    if err != nil { return err }\n"
           "    return nil\n"
           "}\n",
    .good = "--- get.go\n"
            "package get\n"
            "func Get(url string) error {\n"
            "    reply, err := http.Get(url)\n"
            "    if err != nil { return err }\n"
            "    return reply.Body.Close()\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(DECLARE) | ON(ASSIGN),
    .languages = "go",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
