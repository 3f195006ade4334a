#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    report_bug_with(inspection, term, SAY("%s is null on a path that leads here", spelt(inspection, term)),
                    term->origin,
                    term->origin->kind == TERM_ASSIGN || term->origin->kind == TERM_DECLARE
                        ? "it is set to null here"
                        : "it is tested for null here");
}

const Rule rule_null_dereference = {
    .id = "null-dereference",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A value is used where a path knows it to be null.",
    .why = "The program crashes on exactly the input that the test was written for.",
    .bad = "--- user.c\n"
           "int age(User *user) {\n"
           "    if (!user) log_miss();\n"
           "    return user->age;\n"
           "}\n",
    .good = "--- user.c\n"
            "int age(User *user) {\n"
            "    if (!user) return -1;\n"
            "    return user->age;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(NULL),
    .languages = EVERY_LANGUAGE_WITH_FLOW,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
