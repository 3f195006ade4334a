#include <stdlib.h>

#include "rules/bugs/inspection.h"

enum { LONGEST_CHAIN = 16 };

static bool is_constant(const Term *term) {
    return term->kind == TERM_LITERAL && !term->first && (term->op == OP_STRING || term->op == OP_NUMBER);
}

/* Whether `strtold` read all but a suffix. A 0 in front may mean octal. */
static bool is_plain_number(const char *text, const char *end) {
    return end > text && !(text[0] == '0' && is_digit(text[1])) && !end[strspn(end, "dDfFlLmMnuU")];
}

/* 16 and 0x10 are spelt differently, and are equal. */
static bool differ(const Inspection *inspection, const Term *a, const Term *b) {
    if (a->op != b->op || terms_are_alike(a, b))
        return false;
    const char *one = spelt(inspection, a), *other = spelt(inspection, b);
    if (a->op == OP_STRING || (one[0] == '\'' && other[0] == '\''))
        return true;
    char *one_end = NULL, *other_end = NULL;
    return strtold(one, &one_end) != strtold(other, &other_end) && is_plain_number(one, one_end) &&
           is_plain_number(other, other_end);
}

/* Under `||`, one value cannot equal both. Under `&&`, it cannot fail to differ from one. */
static bool contradict(const Inspection *inspection, const Term *a, const Term *b, Operator op) {
    return term_is(a, TERM_BINARY, op) && term_is(b, TERM_BINARY, op) &&
           terms_are_alike(a->first, b->first) && term_is_place(a->first) && is_constant(a->last) &&
           is_constant(b->last) && differ(inspection, a->last, b->last);
}

static void inspect_pair(const Inspection *inspection, const Term *term) {
    Operator op = term->op == OP_OR ? OP_UNEQUAL : OP_EQUAL;
    const Term *left = term->first;
    for (int i = 0; i < LONGEST_CHAIN; i++, left = left->first) {
        const Term *earlier = term_is(left, TERM_BINARY, term->op) ? left->last : left;
        if (contradict(inspection, earlier, term->last, op))
            report_bug_with(inspection, term->last,
                            SAY("one of these two tests is always %s. Was %s meant?",
                                op == OP_UNEQUAL ? "true" : "false", op == OP_UNEQUAL ? "`and`" : "`or`"),
                            earlier, "this is the other");
        if (earlier == left || (earlier->flags & TERM_HAS_EFFECT))
            return;
    }
}

static void inspect_sign(const Inspection *inspection, const Term *term) {
    const Term *name = term_is(term->first, TERM_ASSIGN, OP_ASSIGN) ? term->first->first : term->first;
    const Term *declaration = name->variable ? name->variable->declaration->parent : no_term;
    /* Beside a test of the upper end, it only spells out the range. */
    bool is_range = term_is_logical(term->parent) &&
                    term_find(term->parent->first == term ? term->parent->last : term->parent->first, name);
    if ((declaration->flags & TERM_IS_UNSIGNED) && str_is(text_of(inspection, term->last), "0") && !is_range)
        report_bug_with(inspection, term,
                        SAY("%s is unsigned, so it is never below 0", spelt(inspection, name)), declaration,
                        "it is declared here");
}

static void inspect(const Inspection *inspection, const Term *term) {
    if (term_is_logical(term))
        inspect_pair(inspection, term);
    else if (term->op == OP_LESS)
        inspect_sign(inspection, term);
}

const Rule rule_impossible_comparison = {
    .id = "impossible-comparison",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A comparison comes out the same for every value.",
    .why = "Mostly `and` was taken for `or`, or an error code is kept in a type that cannot be negative,"
           " so the test does nothing.",
    .bad = "--- state.py\n"
           "def is_done(state): return state != \"pending\" or state != \"retry\"\n",
    .good = "--- state.py\n"
            "def is_done(state): return state != \"pending\" and state != \"retry\"\n",
    .inspect = inspect,
    .kinds = ON(BINARY),
    .languages = EVERY_LANGUAGE_WITH_TERMS,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
