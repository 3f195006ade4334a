#include "rules/bugs/inspection.h"

static bool only_fills_branch(const Term *assignment) {
    const Term *block = assignment->parent->parent;
    return block->first == block->last && block->parent->kind == TERM_IF && block->parent->slot == AS_ELSE;
}

/* In C it quiets a warning about an unused name, and another object's setter may be called for its effect. */
static bool is_meant(const Inspection *inspection, const Term *assignment, const Term *target) {
    bool has_macros = inspection->code->dialect & DIALECT_HAS_MACROS;
    if (target->kind == TERM_NAME)
        return has_macros || (assignment->slot == AS_ARGUMENT && is_in(inspection, "scala")) ||
               assignment->parent->kind == TERM_LIST || assignment->parent->kind == TERM_OPAQUE ||
               only_fills_branch(assignment);
    return !has_macros && !str_in(text_of(inspection, term_first(target)), "this self $this");
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *target = term_part(term, AS_TARGET), *value = term_part(term, AS_VALUE);
    if (term->op != OP_ASSIGN || !terms_are_alike(target, value) || term_count(term, AS_TARGET) > 1 ||
        !term_is_place(target))
        return;
    /* Outside a function, it copies a name from an outer scope. */
    if (term_enclosing(term, TERM_FUNCTION) != no_term && term->parent->parent->parent->kind != TERM_CLASS &&
        !is_meant(inspection, term, target))
        report_bug(inspection, term, SAY("%s is assigned to itself", spelt(inspection, target)));
}

const Rule rule_self_assignment = {
    .id = "self-assignment",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "Something is assigned to itself.",
    .why = "One of the two sides was meant to be something else, such as a field or a parameter.",
    .bad = "--- Box.java\n"
           "class Box { int size; Box(int size) { size = size; } }\n",
    .good = "--- Box.java\n"
            "class Box { int size; Box(int size) { this.size = size; } }\n",
    .inspect = inspect,
    .kinds = ON(ASSIGN),
    .languages = EVERY_LANGUAGE_WITH_TERMS,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
