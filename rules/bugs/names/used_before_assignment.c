#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    report_bug_with(
        inspection, term, SAY("%s has no value yet on a path that leads here", spelt(inspection, term)),
        term->origin,
        is_in(inspection, "python") ? "it is assigned here" : "it is declared here, with no value");
}

const Rule rule_used_before_assignment = {
    .id = "used-before-assignment",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A variable is read where some path has given it no value.",
    .why = "In C that is garbage, and in Python an `UnboundLocalError`.",
    .bad = "--- send.c\n"
           "int send_all(Queue *queue) {\n"
           "    int status;\n"
           "    if (queue->size) status = flush(queue);\n"
           "    return status;\n"
           "}\n",
    .good = "--- send.c\n"
            "int send_all(Queue *queue) {\n"
            "    int status = 0;\n"
            "    if (queue->size) status = flush(queue);\n"
            "    return status;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(UNSET),
    .languages = "c cpp python",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
