#include "rules/bugs/inspection.h"
#include "rules/bugs/purity.h"

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *condition = term_part(term, AS_CONDITION);
    for (const Term *link = term; link->slot == AS_ELSE && link->parent->kind == TERM_IF;
         link = link->parent) {
        const Term *earlier = term_part(link->parent, AS_CONDITION);
        if (term_part(link, AS_INIT) != no_term ||
            (earlier->flags & TERM_HAS_EFFECT && !is_repeatable(inspection, earlier)))
            return;
        if (terms_are_alike(earlier, condition) && earlier->kind != TERM_LITERAL) {
            report_bug_with(inspection, condition,
                            "this condition was tested already, so its branch never runs", earlier,
                            "it is tested here");
            return;
        }
    }
}

const Rule rule_repeated_condition = {
    .id = "repeated-condition",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "An `else if` repeats an earlier condition of its chain.",
    .why = "Its branch can never run.",
    .bad = "--- unit.py\n"
           "def factor(unit):\n"
           "    if unit == \"km\": return 1000\n"
           "    elif unit == \"km\": return 1\n",
    .good = "--- unit.py\n"
            "def factor(unit):\n"
            "    if unit == \"km\": return 1000\n"
            "    elif unit == \"m\": return 1\n",
    .inspect = inspect,
    .kinds = ON(IF),
    .languages = EVERY_LANGUAGE_WITH_TERMS,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
