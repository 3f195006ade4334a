#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    report_bug_with(
        inspection, term,
        SAY("%s is not released on this path", spelt(inspection, term_part(term->origin, AS_TARGET))),
        term->origin, "it is acquired here");
}

const Rule rule_resource_leak = {
    .id = "resource-leak",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A function returns without releasing what it acquired.",
    .why = "Each time that path is taken, memory or a handle is lost.",
    .notes = "Beside those of the C library, it learns a pair from the function itself: one call's result "
             "is given to another that releases it.",
    .bad = "--- load.c\n"
           "int load(void) {\n"
           "    Page *page = page_acquire();\n"
           "    if (!is_ready()) return -1;\n"
           "    page_release(page);\n"
           "    return 0;\n"
           "}\n",
    .good = "--- load.c\n"
            "int load(void) {\n"
            "    if (!is_ready()) return -1;\n"
            "    Page *page = page_acquire();\n"
            "    page_release(page);\n"
            "    return 0;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(LEAK),
    .languages = "c cpp",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
