#include "rules/bugs/inspection.h"

static bool is_pointer(const Term *name) {
    const Term *declaration = name->variable ? name->variable->declaration->parent : no_term;
    return (declaration->flags & TERM_IS_POINTER) ||
           ((declaration->flags & TERM_IS_ARRAY) && declaration->slot == AS_PARAMETER);
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *name = term_first(term), *call = term->parent;
    if (term->op != OP_TYPEOF || call->kind != TERM_CALL || !is_pointer(name))
        return;
    Str callee = name_of(inspection, call);
    const Term *receiver = term_part((call->parent->op == OP_CAST ? call->parent : call)->parent, AS_TARGET);
    bool fills_it = str_in(callee, "memset memcpy memmove memcmp bzero strncpy strlcpy snprintf fgets") &&
                    term_without_casts(term_part(call, AS_ARGUMENT))->variable == name->variable;
    if (fills_it || (str_ends(callee, "alloc") && receiver->variable == name->variable &&
                     term_count(call, AS_ARGUMENT) == 1))
        report_bug_with(
            inspection, term,
            SAY("this is the size of the pointer %s, not of what it points to", spelt(inspection, name)),
            name->variable->declaration, "it is declared here");
}

const Rule rule_sizeof_pointer = {
    .id = "sizeof-pointer",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "`sizeof` of a pointer stands for the size of what it points to.",
    .why = "It is 4 or 8, so too little is cleared, copied or allocated.",
    .bad = "--- user.c\n"
           "void clear(User *user) { memset(user, 0, sizeof(user)); }\n",
    .good = "--- user.c\n"
            "void clear(User *user) { memset(user, 0, sizeof(*user)); }\n",
    .inspect = inspect,
    .kinds = ON(UNARY),
    .languages = "c cpp",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
