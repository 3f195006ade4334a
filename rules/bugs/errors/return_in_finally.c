#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    if (term->parent->slot == AS_FINALLY)
        report_bug_by_line(inspection,
                           (Span){term->span.start, term->span.start + (uint32_t)strlen("return")},
                           "this return discards the exception that is being thrown");
}

const Rule rule_return_in_finally = {
    .id = "return-in-finally",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A `finally` block returns.",
    .why = "That discards any exception on its way out, and any value that was being returned.",
    .bad = "--- save.js\n"
           "export function save(file) { try { file.write(); } finally { return file.close(); } }\n",
    .good = "--- save.js\n"
            "export function save(file) { try { file.write(); } finally { file.close(); } }\n",
    .inspect = inspect,
    .kinds = ON(RETURN),
    .languages = "python javascript typescript java php dart scala",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
