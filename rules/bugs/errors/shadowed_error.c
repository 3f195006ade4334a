#include "rules/bugs/inspection.h"

static bool is_handled(const Inspection *inspection, const Variable *variable) {
    for (size_t i = 0; i < variable->mentions.count; i++) {
        const Term *name = variable->mentions.items[i], *choice = term_enclosing(name, TERM_IF);
        const Term *last = term_last_statement(term_part(choice, AS_BODY));
        bool leaves = last->kind == TERM_RETURN ||
                      name_has_word(name_of(inspection, term_first(last)), "fatal fatalf panic panicf exit");
        if (term_enclosing(name, TERM_RETURN) != no_term ||
            str_is(name_of(inspection, name->parent), "NoError") ||
            (leaves && span_holds(term_part(choice, AS_CONDITION)->span, name->span.start)))
            return true;
    }
    return false;
}

/* Going by its last mention before the block. */
static bool may_hold_error(const Variable *outer, const Term *before) {
    bool was_given_value =
        (before->flags & TERM_IS_WRITTEN) && term_part(before->parent, AS_VALUE) != no_term;
    return was_given_value || outer->is_shared ||
           (outer->writes > 1 && before != outer->declaration && !term_is_comparison(before->parent));
}

/* The read that follows the block, if the outer variable was given no value that it could be meant for. */
static const Term *read_after(const Variable *outer, const Term *block) {
    size_t next = 0;
    while (next < outer->mentions.count && outer->mentions.items[next]->span.start < block->span.end)
        next++;
    const Term *read = next < outer->mentions.count ? outer->mentions.items[next] : NULL;
    if (!read || next == 0 || (read->flags & TERM_IS_WRITTEN))
        return NULL;
    return may_hold_error(outer, outer->mentions.items[next - 1]) ? NULL : read;
}

/* Inside `if err != nil`, a second error is kept apart on purpose, so that the first is returned. */
static bool is_known_to_be_set(const Variable *outer, const Term *inner) {
    for (size_t i = 0; i < outer->mentions.count; i++) {
        const Term *name = outer->mentions.items[i];
        if (name->slot == AS_PARAMETER ||
            (term_is_comparison(name->parent) && span_holds(name->parent->parent->span, inner->span.start)))
            return true;
    }
    return inner->parent->slot == AS_INIT;
}

static void inspect(const Inspection *inspection, const Term *term) {
    for (const Term *name = term->first; name; name = name->next) {
        const Variable *inner = name->variable;
        if (!inner || inner->declaration != name || !inner->shadows ||
            inner->shadows->function != inner->function || !str_is(text_of(inspection, name), "err") ||
            is_handled(inspection, inner))
            continue;
        const Term *read = read_after(inner->shadows, inner->scope);
        if (read && !is_known_to_be_set(inner->shadows, name))
            report_bug_with(
                inspection, name,
                "this declares a new err, so the one that is read after the block does not get it", read,
                "the outer err is read here");
    }
}

const Rule rule_shadowed_error = {
    .id = "shadowed-error",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "`:=` makes a new error variable, and the code after its block reads the old one.",
    .why = "The failure is never seen.",
    .bad = "--- save.go\n"
           "package save\n"
           "func Save(isNew bool) error {\n"
           "    var err error\n"
           "    if isNew {\n"
           "        id, err := create()\n"
           "        note(id, err)\n"
           "    }\n"
           "    return err\n"
           "}\n",
    .good = "--- save.go\n"
            "package save\n"
            "func Save(isNew bool) error {\n"
            "    var err error\n"
            "    if isNew {\n"
            "        err = create()\n"
            "    }\n"
            "    return err\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(DECLARE),
    .languages = "go",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
