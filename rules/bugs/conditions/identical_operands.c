#include "rules/bugs/inspection.h"
#include "rules/bugs/purity.h"

enum { LONGEST_CHAIN = 32 };

/* `a && test(a) && a` gives the value. */
static bool is_mere_test(const Term *term) {
    return term->op == OP_OR ||
           (term->op == OP_AND &&
            (term->slot == AS_CONDITION || !term_is_logical(term->first) || !term_is_place(term->last)));
}

/* `hash = hash & hash` cuts a number to 32 bits. */
static bool is_idle_bit_operation(const Inspection *inspection, const Term *term) {
    bool truncates = is_in(inspection, "javascript typescript") && term->parent->kind == TERM_ASSIGN &&
                     terms_are_alike(term->parent->first, term->first);
    return term->op >= OP_BIT_AND && term->op <= OP_BIT_XOR && !is_in(inspection, "python") && !truncates;
}

static bool is_pointless_twice(const Inspection *inspection, const Term *term) {
    /* `x != x` asks whether x is not a number, and `x - x` whether it is finite. */
    if (term->op == OP_EQUAL || term->op == OP_UNEQUAL || term->op == OP_MINUS || term->op == OP_DIVIDE)
        return term->first->kind != TERM_NAME && term->op != OP_UNEQUAL;
    return term_is_comparison(term) || is_mere_test(term) || is_idle_bit_operation(inspection, term);
}

static const Term *earlier_twin(const Inspection *inspection, const Term *term) {
    bool is_chain = term_is_logical(term) || term->op == OP_BIT_OR;
    const Term *left = term->first;
    for (int i = 0; is_chain && term_is(left, TERM_BINARY, term->op) && i < LONGEST_CHAIN;
         i++, left = left->first) {
        if (!is_repeatable(inspection, left->last))
            return NULL;
        if (terms_are_alike(left->last, term->last))
            return left->last;
    }
    return terms_are_alike(left, term->last) ? left : NULL;
}

static const Term *twin_in_call(const Inspection *inspection, const Term *call) {
    const Term *callee = term_first(call), *first = term_part(call, AS_ARGUMENT);
    if (terms_are_alike(first, term_next(first)) &&
        str_in(name_of(inspection, call), "strcmp strncmp strcasecmp memcmp min max equals Equal"))
        return first;
    return callee->kind == TERM_MEMBER && terms_are_alike(callee->first, first) && !first->next &&
                   str_in(name_of(inspection, call), "equals Equals Equal compareTo equalsIgnoreCase")
               ? callee->first
               : NULL;
}

static bool is_beyond_telling(const Term *term) {
    return (term->kind == TERM_LITERAL && !term->first) || term->kind == TERM_OPAQUE;
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *twin =
        term->kind == TERM_CALL ? twin_in_call(inspection, term) : earlier_twin(inspection, term);
    if (!twin || is_beyond_telling(twin) || !is_repeatable(inspection, twin) ||
        (term->kind == TERM_BINARY && !is_pointless_twice(inspection, term)))
        return;
    const Term *second = term->kind == TERM_CALL && twin->slot == AS_ARGUMENT ? twin->next : term->last;
    report_bug_with(inspection, second, SAY("%s is on both sides", spelt(inspection, twin)), twin,
                    "this is the first");
}

const Rule rule_identical_operands = {
    .id = "identical-operands",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "Both sides of an operator are the same.",
    .why = "The result is then known beforehand, so one side was meant to be something else.",
    .bad = "--- box.js\n"
           "export const fits = (a, b) => a.width <= b.width && a.width <= b.width;\n",
    .good = "--- box.js\n"
            "export const fits = (a, b) => a.width <= b.width && a.height <= b.height;\n",
    .inspect = inspect,
    .kinds = ON(BINARY) | ON(CALL),
    .languages = EVERY_LANGUAGE_WITH_TERMS " bash",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
