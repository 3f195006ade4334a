#include "rules/bugs/inspection.h"

/* Another return ends with the variable, so the last result is an error and the function means to pass those
 * on. */
static const Term *find_passed_on(const Inspection *inspection, const Term *function) {
    for (const Term *term = term_part(function, AS_BODY); term;
         term = term->kind == TERM_FUNCTION ? term_after(term, function) : term_following(term, function))
        if (term->kind == TERM_RETURN &&
            (str_is(text_of(inspection, term_last(term)), "err") ||
             str_in(name_of(inspection, term_last(term)), "Errorf New Wrap Wrapf")))
            return term;
    return NULL;
}

/* A value beside the nil is an answer for that case, as in `return false, nil`. */
static bool returns_nothing(const Term *jump) {
    for (const Term *value = jump->first; value; value = value->next)
        if (value->op != OP_NULL && !(value->kind == TERM_MAP && !value->first))
            return false;
    return jump->kind == TERM_RETURN && term_last(jump)->op == OP_NULL;
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *test = term_part(term, AS_CONDITION), *body = term_part(term, AS_BODY),
               *jump = term_first(body);
    if (test->op != OP_UNEQUAL || !str_is(text_of(inspection, test), "err != nil") ||
        !returns_nothing(jump) || str_contains(text_of(inspection, term), "//") ||
        test->first->variable == NULL || test->first->variable->declaration->slot == AS_PARAMETER)
        return;
    const Term *other = find_passed_on(inspection, term_enclosing(term, TERM_FUNCTION));
    if (other)
        report_bug_with(inspection, jump, "this returns nil for the error that was just found", other,
                        "other errors are passed on, as here");
}

const Rule rule_swallowed_error = {
    .id = "swallowed-error",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A function finds an error, and at once returns nil in its place.",
    .why = "The caller is told that all went well.",
    .bad = "--- save.go\n"
           "package a\n"
           "func save() error {\n"
           "    if err := write(); err != nil {\n"
           "        return nil\n"
           "    }\n"
           "    if err := flush(); err != nil {\n"
           "        return err\n"
           "    }\n"
           "    return sync()\n"
           "}\n",
    .good = "--- save.go\n"
            "package a\n"
            "func save() error {\n"
            "    if err := write(); err != nil {\n"
            "        return err\n"
            "    }\n"
            "    if err := flush(); err != nil {\n"
            "        return err\n"
            "    }\n"
            "    return sync()\n"
            "}\n",
    .notes = "It is off by default, since a function often means to pass over what it cannot handle.",
    .is_off = true,
    .inspect = inspect,
    .kinds = ON(IF),
    .languages = "go",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
