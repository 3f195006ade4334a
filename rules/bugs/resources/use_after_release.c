#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    report_bug_with(inspection, term,
                    SAY("%s was released on a path that leads here", spelt(inspection, term)), term->origin,
                    "it is released here");
}

const Rule rule_use_after_release = {
    .id = "use-after-release",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "Memory is used or released after it was released.",
    .why = "It may hold anything by then, and attackers build on that.",
    .bad = "--- list.c\n"
           "Node *pop(Node *node) {\n"
           "    free(node);\n"
           "    return node->next;\n"
           "}\n",
    .good = "--- list.c\n"
            "Node *pop(Node *node) {\n"
            "    Node *next = node->next;\n"
            "    free(node);\n"
            "    return next;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(RELEASED),
    .languages = "c cpp",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
