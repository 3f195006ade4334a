#include "rules/bugs/inspection.h"

/* In Java and C#, only the platform's own errors are sure to be for throwing. */
static bool names_exception(const Inspection *inspection, Str name) {
    bool is_error = is_in(inspection, "java csharp") ? str_in(name, "Error AssertionError InternalError")
                                                     : str_ends(name, "Error");
    return (is_error || str_ends(name, "Exception")) && is_upper(name.data[0]);
}

static bool makes_error(const Inspection *inspection, const Term *call) {
    Str name = name_of(inspection, call), callee = text_of(inspection, term_first(call));
    if (is_in(inspection, "go"))
        return str_in(
            callee,
            "errors.New errors.Errorf errors.Wrap errors.Wrapf errors.WithMessage errors.WithStack fmt.Errorf");
    if (!names_exception(inspection, name))
        return false;
    if (!is_in(inspection, "python dart"))
        return call->op == OP_NEW;
    /* A function may be named in the same way, as in `PrintError`. */
    return !str_starts(callee, "self.") && survey_callee(inspection, call) == no_term &&
           !name_starts_with(name, "print log raise handle report show set on write add check throw") &&
           (term_first(call)->kind == TERM_NAME || !str_is(name, "Error"));
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *call = term_first(term);
    if (call->kind != TERM_CALL || term->parent->op == OP_ARROW || !makes_error(inspection, call))
        return;
    if (is_in(inspection, "go")) {
        report_bug(inspection, call, "this error is made and dropped. Return it.");
        return;
    }
    report_bug(inspection, call, "this exception is made and never thrown");
    offer_insertion(inspection, call, term->span.start, is_in(inspection, "python") ? "raise " : "throw ");
}

const Rule rule_exception_not_thrown = {
    .id = "exception-not-thrown",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "An error is made, and neither thrown nor returned.",
    .why = "The code goes on as if all were well.",
    .bad = "--- age.py\n"
           "def check(age):\n"
           "    if age < 0:\n"
           "        ValueError(\"negative\")\n",
    .good = "--- age.py\n"
            "def check(age):\n"
            "    if age < 0:\n"
            "        raise ValueError(\"negative\")\n",
    .inspect = inspect,
    .kinds = ON(STATEMENT),
    .languages = "python javascript typescript go java csharp php dart",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
