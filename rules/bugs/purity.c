#include "rules/bugs/purity.h"

static bool only_asks(const Inspection *inspection, const Term *call) {
    Str name = name_of(inspection, call);
    bool is_getter = name_starts_with(name, "get") && !str_is(name, "get") && call->first == call->last &&
                     !name_has_word(name, "next char byte int token random and time");
    return is_getter ||
           name_starts_with(name, "is has equals contains starts ends startswith endswith isinstance") ||
           str_in(name, "strcmp strncmp strcasecmp memcmp strlen len size length");
}

bool is_repeatable(const Inspection *inspection, const Term *term) {
    if (!(term->flags & TERM_HAS_EFFECT))
        return true;
    if (term->kind == TERM_CALL
            ? !only_asks(inspection, term)
            : term->kind != TERM_BINARY && term->kind != TERM_MEMBER && term->op != OP_NOT)
        return false;
    for (const Term *child = term->first; child; child = child->next)
        if (!is_repeatable(inspection, child))
            return false;
    return true;
}

bool follows_label(const Term *statement) {
    for (const Term *sibling = statement->parent->flags & TERM_HAS_LABEL ? statement->parent->first : NULL;
         sibling && sibling != statement; sibling = sibling->next)
        if (sibling->kind == TERM_LABEL)
            return true;
    return false;
}
