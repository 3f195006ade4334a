#include "rules/bugs/inspection.h"

static const Term *started_by(const Term *loop) {
    const Term *start = term_part(loop, AS_INIT);
    while (start->kind == TERM_GROUP && start->first == start->last)
        start = term_first(start);
    return term_count(loop, AS_INIT) == 1 ? term_part(start, AS_TARGET) : no_term;
}

static bool is_written_in(const Term *within, const Term *name) {
    for (const Term *term = within; term; term = term_following(term, within))
        if (term->variable == name->variable &&
            ((term->flags & TERM_IS_WRITTEN) || term->parent->op == OP_BIT_AND))
            return true;
    return false;
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *own = started_by(term), *outer = started_by(term_enclosing(term, TERM_LOOP));
    const Term *step = term_part(term, AS_STEP), *test = term_part(term, AS_CONDITION),
               *body = term_part(term, AS_BODY);
    if (!own->variable || !outer->variable || own->variable == outer->variable || !term_is_comparison(test) ||
        step->op != OP_STEP || term_count(term, AS_STEP) > 1)
        return;
    bool steps_outer = step->first->variable == outer->variable && test->first->variable == own->variable &&
                       !is_written_in(body, own);
    bool tests_outer = step->first->variable == own->variable && test->first->variable == outer->variable &&
                       !term_find(test, own) && !is_written_in(body, outer);
    if (steps_outer || tests_outer)
        report_bug_with(inspection, steps_outer ? step : test,
                        SAY("this loop counts with %s, and not with %s", spelt(inspection, own),
                            spelt(inspection, outer)),
                        outer, "that is the variable of this loop");
}

const Rule rule_wrong_loop_variable = {
    .id = "wrong-loop-variable",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A loop starts one variable, and steps or tests that of the loop around it.",
    .why = "It never ends, or ends too soon.",
    .bad = "--- grid.c\n"
           "void clear(void) {\n"
           "    for (int i = 0; i < 8; i++)\n"
           "        for (int j = 0; j < 8; i++) grid[i][j] = 0;\n"
           "}\n",
    .good = "--- grid.c\n"
            "void clear(void) {\n"
            "    for (int i = 0; i < 8; i++)\n"
            "        for (int j = 0; j < 8; j++) grid[i][j] = 0;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(LOOP),
    .languages = "c cpp javascript typescript go java csharp",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
