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

static bool counts_plainly(const Term *loop) {
    return term_is_comparison(term_part(loop, AS_CONDITION)) && term_part(loop, AS_STEP)->op == OP_STEP &&
           term_count(loop, AS_STEP) == 1;
}

/* The step or the test that names `outer` in place of `own`, or NULL. */
static const Term *find_slip(const Term *loop, const Term *own, const Term *outer) {
    const Term *step = term_part(loop, AS_STEP), *test = term_part(loop, AS_CONDITION),
               *body = term_part(loop, AS_BODY);
    const Variable *stepped = term_first(step)->variable, *tested = term_first(test)->variable;
    if (stepped == outer->variable && tested == own->variable)
        return is_written_in(body, own) ? NULL : step;
    return stepped == own->variable && tested == outer->variable && !term_find(test, own) &&
                   !is_written_in(body, outer)
               ? test
               : NULL;
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *own = started_by(term), *outer = started_by(term_enclosing(term, TERM_LOOP));
    bool is_nested = own->variable && outer->variable && own->variable != outer->variable;
    const Term *slip = is_nested && counts_plainly(term) ? find_slip(term, own, outer) : NULL;
    if (slip)
        report_bug_with(inspection, slip,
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
