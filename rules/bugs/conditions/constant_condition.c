#include "rules/bugs/inspection.h"
#include "rules/bugs/purity.h"

static const Term *whole_condition(const Term *test) {
    while (term_is_logical(test->parent) || test->parent->op == OP_NOT)
        test = test->parent;
    return test;
}

/* `if (a) ... else if (!a)` and `a || (!a && b)` spell out what the reader could work out. */
static bool is_spelt_out(const Term *test) {
    const Term *own = whole_condition(test), *earlier = whole_condition(test->origin);
    for (const Term *link = own->parent; link->slot == AS_ELSE; link = link->parent)
        if (link->parent == earlier->parent)
            return true;
    return own == earlier;
}

/* A fallback value, a test among a label's clean-ups, or one of a C# property that another thread may set. */
static bool is_only_cautious(const Inspection *inspection, const Term *test) {
    const Term *whole = whole_condition(test);
    return whole->slot != AS_CONDITION || follows_label(whole->parent) ||
           (is_in(inspection, "csharp") && test->kind == TERM_MEMBER);
}

static void inspect(const Inspection *inspection, const Term *term) {
    /* For a number that is not one, `a < b` and `a >= b` are both false. */
    bool relies_on_order = term_is_comparison(term) && term->op > OP_UNEQUAL && term->op != term->origin->op;
    if (relies_on_order || is_only_cautious(inspection, term) || is_spelt_out(term) ||
        term->kind == TERM_LITERAL || str_is_shouted(name_of(inspection, term)))
        return;
    report_bug_with(inspection, term,
                    SAY("%s is always %s here", spelt(inspection, term),
                        term->anomaly == ANOMALY_ALWAYS_TRUE ? "true" : "false"),
                    term->origin, "this test decided it");
}

const Rule rule_constant_condition = {
    .id = "constant-condition",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "An earlier test has already decided this one.",
    .why = "Either it is needless, or it tests the wrong variable, and a check that was meant is "
           "missing.",
    .bad = "--- load.c\n"
           "int load(void) {\n"
           "    char *name = read_name();\n"
           "    if (!name) return -1;\n"
           "    char *path = read_path();\n"
           "    if (!name) return -1;\n"
           "    return open_both(name, path);\n"
           "}\n",
    .good = "--- load.c\n"
            "int load(void) {\n"
            "    char *name = read_name();\n"
            "    if (!name) return -1;\n"
            "    char *path = read_path();\n"
            "    if (!path) return -1;\n"
            "    return open_both(name, path);\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(ALWAYS_TRUE) | ON_ANOMALY(ALWAYS_FALSE),
    .languages = EVERY_LANGUAGE_WITH_FLOW,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
