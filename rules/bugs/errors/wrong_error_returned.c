#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    report_bug_with(inspection, term,
                    SAY("%s is nil here, so the error that was just found is lost", spelt(inspection, term)),
                    term->origin, "it is tested here");
}

const Rule rule_wrong_error_returned = {
    .id = "wrong-error-returned",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "After one error is found, another is returned that is known to be nil.",
    .why = "The caller is told that all went well.",
    .bad = "--- save.go\n"
           "package save\n"
           "func Save() error {\n"
           "    err := write()\n"
           "    if err != nil { return err }\n"
           "    if closeErr := finish(); closeErr != nil { return err }\n"
           "    return nil\n"
           "}\n",
    .good = "--- save.go\n"
            "package save\n"
            "func Save() error {\n"
            "    err := write()\n"
            "    if err != nil { return err }\n"
            "    return finish()\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(NIL_ERROR),
    .languages = "go",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
