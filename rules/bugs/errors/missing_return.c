#include "rules/bugs/inspection.h"

static const Term *find_value_returned(const Term *function) {
    const Term *term = function->first;
    while (term && !(term->kind == TERM_RETURN && term->first))
        term = term->kind == TERM_FUNCTION ? term_after(term, function) : term_following(term, function);
    return term;
}

/* A last call or macro may never return, and `return f()` may be in a function that gives nothing. */
static void inspect_c(const Inspection *inspection, const Term *function, const Term *last) {
    const Term *other = find_value_returned(function), *name = term_part(function, AS_KEY);
    Str head = str_slice(inspection->code->outline->text, function->span.start, name->span.start);
    bool surely_ends = last->kind == TERM_IF
                           ? term_part(last, AS_ELSE) == no_term &&
                                 !term_is_jump(term_last_statement(term_part(last, AS_BODY)))
                           : term_first(last)->kind == TERM_ASSIGN;
    if (other && other->first->kind != TERM_CALL && surely_ends && !str_contains(head, "void") &&
        !str_is(text_of(inspection, name), "main"))
        report_bug_with(inspection, name, "this function can end without returning a value", other,
                        "it returns one here");
}

static Str own_name(const Inspection *inspection, const Term *function) {
    const Term *name =
        term_part(function, AS_NAME) != no_term ? term_part(function, AS_NAME) : term_part(function, AS_KEY);
    return name_of(inspection, name != no_term ? name : term_first(function->parent));
}

/* In JavaScript, an argument may be a callback that gets the answer. */
static bool passes_question_on(const Inspection *inspection, const Term *function, const Term *call) {
    Str name = own_name(inspection, function);
    return str_equal(name, name_of(inspection, call)) && name.size > strlen("get") &&
           (name_starts_with(name, "get is has") ||
            str_in(name, "setdefault __getitem__ __contains__ __len__ __iter__ __eq__ __hash__")) &&
           (term_count(call, AS_ARGUMENT) == 0 || is_in(inspection, "python"));
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *body = term_part(term, AS_BODY), *last = term_last_statement(body), *call = term_first(last);
    if (term->kind != TERM_FUNCTION)
        return;
    if (inspection->code->dialect & DIALECT_HAS_MACROS) {
        inspect_c(inspection, term, last);
        return;
    }
    if (last->kind == TERM_STATEMENT && call->kind == TERM_CALL &&
        passes_question_on(inspection, term, call) && !find_value_returned(term))
        report_bug(inspection, call, "the result of this call is not returned");
}

const Rule rule_missing_return = {
    .id = "missing-return",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A function that is meant to give a value ends without one.",
    .why = "Its caller gets garbage, `None` or `undefined`.",
    .bad = "--- theme.js\n"
           "export function getTheme() { renderer.getTheme(); }\n",
    .good = "--- theme.js\n"
            "export function getTheme() { return renderer.getTheme(); }\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(FALLS_OUT),
    .languages = "c cpp python javascript typescript",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
