#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *body = term_part(term, AS_BODY), *other = term_part(term, AS_ELSE);
    /* The last test of a chain often spells out the case that the default is for. */
    if (term->slot != AS_ELSE && terms_are_alike(body, other) && term_last_statement(body) != no_term &&
        term_last_statement(body)->kind != TERM_WORD)
        report_bug_with(inspection, other, "this branch does the same as the first", body,
                        "this is the first");
}

const Rule rule_identical_branches = {
    .id = "identical-branches",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "Both branches of a choice do the same.",
    .why = "Either the test is needless, or one branch was pasted and not changed.",
    .bad = "--- sign.js\n"
           "export const step = (isUp) => isUp ? 1 : 1;\n",
    .good = "--- sign.js\n"
            "export const step = (isUp) => isUp ? 1 : -1;\n",
    .inspect = inspect,
    .kinds = ON(IF) | ON(CONDITIONAL),
    .languages = EVERY_LANGUAGE_WITH_TERMS,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
