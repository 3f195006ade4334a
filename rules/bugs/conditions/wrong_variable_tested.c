#include "rules/bugs/inspection.h"

enum { REMEMBERED = 4 };

/* A call's result is stored, and the next statement tests one place. */
typedef struct {
    const Term *target, *call, *test, *tested;
} CheckedCall;

static const Term *tested_by(const Term *test) {
    bool is_plain = term_is(test, TERM_UNARY, OP_NOT) ||
                    (term_is_comparison(test) && test->last->height <= 2 && !test->last->variable);
    const Term *place = is_plain ? term_first(test) : test;
    return term_is_place(place) ? place : no_term;
}

static CheckedCall checked_call(const Term *statement) {
    const Term *assignment = statement, *choice = term_next(statement);
    while ((assignment->kind == TERM_STATEMENT || assignment->kind == TERM_GROUP) &&
           assignment->first == assignment->last)
        assignment = term_first(assignment);
    const Term *call = term_without_casts(term_part(assignment, AS_VALUE)),
               *test = term_part(choice, AS_CONDITION);
    if (choice->kind != TERM_IF || call->kind != TERM_CALL || assignment->op == OP_UPDATE ||
        term_count(assignment, AS_TARGET) != 1)
        return (CheckedCall){no_term, no_term, no_term, no_term};
    return (CheckedCall){term_part(assignment, AS_TARGET), call, test, tested_by(test)};
}

static bool is_stale_copy(const CheckedCall *own, const CheckedCall *earlier) {
    return terms_are_alike(own->test, earlier->test) &&
           terms_are_alike(own->call->first, earlier->call->first) &&
           !term_find(own->test->parent, own->target);
}

static void inspect(const Inspection *inspection, const Term *term) {
    CheckedCall recent[REMEMBERED] = {{0}};
    size_t count = 0;
    for (const Term *statement = term->first; statement; statement = statement->next) {
        CheckedCall own = checked_call(statement);
        if (terms_are_alike(own.target, own.tested)) {
            recent[count++ % REMEMBERED] = own;
            continue;
        }
        size_t i = 0, known = own.tested == no_term ? 0 : min_size(count, REMEMBERED);
        while (i < known && !is_stale_copy(&own, &recent[i]))
            i++;
        if (i < known)
            report_bug_with(inspection, own.tested,
                            SAY("this tests %s again, and not %s", spelt(inspection, own.tested),
                                spelt(inspection, own.target)),
                            recent[i].test, "this is the original");
    }
}

const Rule rule_wrong_variable_tested = {
    .id = "wrong-variable-tested",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A test that was copied still looks at the variable of the original.",
    .why = "The value that it was meant for goes unchecked.",
    .bad = "--- copy.c\n"
           "int copy(void) {\n"
           "    char *from = load(1);\n"
           "    if (!from) return -1;\n"
           "    char *to = load(2);\n"
           "    if (!from) return -1;\n"
           "    return join(from, to);\n"
           "}\n",
    .good = "--- copy.c\n"
            "int copy(void) {\n"
            "    char *from = load(1);\n"
            "    if (!from) return -1;\n"
            "    char *to = load(2);\n"
            "    if (!to) return -1;\n"
            "    return join(from, to);\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(BLOCK),
    .languages = EVERY_LANGUAGE_WITH_FLOW,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
