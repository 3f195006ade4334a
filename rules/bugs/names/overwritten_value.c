#include "analyzers/semantic/scopes.h"
#include "rules/bugs/inspection.h"

static const Term *statement_of(const Term *assignment) {
    const Term *outer = assignment->parent;
    return outer->kind == TERM_STATEMENT || outer->kind == TERM_GROUP ? outer : assignment;
}

static const Term *next_mention(const Term *name) {
    size_t next = mentions_before(name->variable, name->parent->span.end);
    return next < name->variable->mentions.count ? name->variable->mentions.items[next] : no_term;
}

static bool may_jump(const Term *term) {
    return term->kind == TERM_BREAK || term->kind == TERM_CONTINUE || term->kind == TERM_GOTO ||
           term->kind == TERM_OPAQUE;
}

static bool runs_straight(const Term *first, const Term *second) {
    enum { FARTHEST = 400 };
    const Term *term = term_after(first, first->parent);
    for (int steps = 0; term && term != second && steps < FARTHEST;
         steps++, term = term_following(term, first->parent))
        if (may_jump(term))
            return false;
    return term && term == second && first->parent == second->parent && first->parent->kind == TERM_BLOCK;
}

static bool is_private(const Term *name) {
    const Variable *variable = name->variable;
    return variable && variable->function != no_term && !variable->is_captured && !variable->is_shared &&
           !variable->is_addressed && term_enclosing(name, TERM_TRY) == no_term;
}

/* Of several results, some are always of no use. */
static bool matters(const Inspection *inspection, const Term *name) {
    Str text = text_of(inspection, name);
    return term_count(name->parent, AS_TARGET) == 1
               ? !name_has_word(text, "dummy unused ignore ignored junk") && !str_is(text, "_")
               : str_is(text, "err");
}

static void inspect_target(const Inspection *inspection, const Term *name) {
    const Term *later = next_mention(name), *assignment = later->parent;
    bool overwrites =
        later->slot == AS_TARGET && assignment->op != OP_UPDATE && !term_find(term_last(assignment), name);
    if (overwrites && matters(inspection, name) &&
        runs_straight(statement_of(name->parent), statement_of(assignment)))
        report_bug_with(inspection, name, SAY("this value of %s is never read", spelt(inspection, name)),
                        later, "it is overwritten here");
}

static void inspect(const Inspection *inspection, const Term *term) {
    if (term_part(term, AS_VALUE)->kind != TERM_CALL || term->op == OP_UPDATE)
        return;
    for (const Term *name = term->first; name; name = name->next) {
        if (name->slot == AS_TARGET && is_private(name))
            inspect_target(inspection, name);
    }
}

const Rule rule_overwritten_value = {
    .id = "overwritten-value",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "The result of a call is stored, and overwritten before anything reads it.",
    .why = "It is mostly an error that nobody checks, or a second line that was meant for another "
           "variable.",
    .bad = "--- save.go\n"
           "package save\n"
           "func Save() error {\n"
           "    err := write()\n"
           "    err = flush()\n"
           "    return err\n"
           "}\n",
    .good = "--- save.go\n"
            "package save\n"
            "func Save() error {\n"
            "    if err := write(); err != nil { return err }\n"
            "    return flush()\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(ASSIGN) | ON(DECLARE),
    .languages = EVERY_LANGUAGE_WITH_FLOW,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
