#include "rules/bugs/inspection.h"
#include "rules/bugs/purity.h"

static void inspect(const Inspection *inspection, const Term *term) {
    if (!follows_label(term_enclosing(term, TERM_IF)))
        report_bug_with(inspection, term, "this test for null comes after a use that null would have crashed",
                        term->origin, "it is used here");
}

const Rule rule_null_check_after_use = {
    .id = "null-check-after-use",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A value is tested for null after it was used.",
    .why = "If it can be null, the use has crashed already. If it cannot, the test misleads.",
    .bad = "--- user.c\n"
           "int age(User *user) {\n"
           "    int years = user->age;\n"
           "    return user ? years : -1;\n"
           "}\n",
    .good = "--- user.c\n"
            "int age(User *user) {\n"
            "    return user ? user->age : -1;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(TESTED_LATE),
    .languages = EVERY_LANGUAGE_WITH_FLOW,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
