#include "rules/bugs/inspection.h"

static bool is_bare(const Term *term) {
    return !(term->flags & TERM_IS_BRACKETED);
}

static bool is_truth(const Term *term) {
    return term_is_comparison(term) || term_is_logical(term) || term->op == OP_NOT ||
           term->kind == TERM_CALL ||
           (term->kind == TERM_BINARY && term->op >= OP_BIT_AND && term->op <= OP_BIT_XOR &&
            is_truth(term->last));
}

/* `a != null & a.b` */
static bool guards_nothing(const Term *term) {
    const Term *test = term->first, *use = test->op == OP_UNEQUAL && term_last(test)->op == OP_NULL
                                               ? term_find(term->last, test->first)
                                               : NULL;
    return use && use->slot == AS_OBJECT;
}

static const char *slip_in_bits(const Inspection *inspection, const Term *term) {
    if (guards_nothing(term))
        return "& evaluates both sides, so the test for null guards nothing. Use &&.";
    if (is_in(inspection, "python java") || is_truth(term->first) == is_truth(term->last))
        return NULL;
    if (term_is_comparison(term->last) && is_bare(term->last))
        return "the comparison is made before the &. Put the & in brackets.";
    return term->first->op == OP_NOT && is_bare(term->first) && term_first(term->first)->op != OP_NOT
               ? "the ! applies before the &. Put the & in brackets."
               : NULL;
}

static bool breaks_line_after(const Inspection *inspection, const Term *operand) {
    return str_contains(
        str_slice(inspection->code->outline->text, operand->span.end, operand->next->span.start), "\n");
}

/* A line that ends at the `&&` makes the `||` within the line before look the tighter. */
static const char *slip_in_layout(const Inspection *inspection, const Term *term) {
    const Term *right = term->last;
    return term->slot == AS_CONDITION && term_is(right, TERM_BINARY, OP_AND) && is_bare(right) &&
                   !term_is_logical(term->first) && !breaks_line_after(inspection, term->first) &&
                   breaks_line_after(inspection, right->first)
               ? "`and` applies before `or`, against what the lines suggest. Add brackets."
               : NULL;
}

static const char *slip_in_or(const Inspection *inspection, const Term *term) {
    if (term->slot == AS_CONDITION && term->first->op == OP_EQUAL &&
        term_last(term->first)->op == OP_STRING && term->last->op == OP_STRING)
        return "the right side is a constant, not a comparison, so this is always true";
    return slip_in_layout(inspection, term);
}

/* `1 << n + 1` is often meant. A longer sum is not. */
static bool is_long_shift(const Inspection *inspection, Str sign, const Term *term) {
    return str_is(sign, "<<") && !is_in(inspection, "cpp") && term_is(term, TERM_BINARY, OP_PLUS) &&
           is_bare(term) && term_is(term->first, TERM_BINARY, OP_PLUS);
}

static const char *slip_in_binary(const Inspection *inspection, const Term *term) {
    if (term->op == OP_OR || term->op == OP_BIT_AND)
        return (term->op == OP_OR ? slip_in_or : slip_in_bits)(inspection, term);
    const Term *left = term->first, *right = term->last;
    Str sign = str_trim(str_slice(inspection->code->outline->text, left->span.end, right->span.start));
    if (left->op == OP_NOT && is_bare(left) && str_in(sign, "in instanceof") &&
        is_in(inspection, "javascript typescript"))
        return "the ! applies to the left side alone. Put the test in brackets.";
    return is_long_shift(inspection, sign, right)
               ? "the + applies before the shift. Put the shift in brackets."
               : NULL;
}

static const char *slip_in_assignment(const Term *term) {
    const Term *value = term_last(term);
    bool is_tested = term->slot == AS_CONDITION || term_is_logical(term->parent);
    return is_tested && term->op == OP_ASSIGN && term_is_comparison(value) && is_bare(value) &&
                   value->first->kind == TERM_CALL && (value->op == OP_LESS || value->last->op == OP_NULL)
               ? "this assigns the result of the comparison. Put the assignment in brackets."
               : NULL;
}

static const char *slip_in_choice(const Term *term) {
    const Term *test = term_part(term, AS_CONDITION);
    if (term_is_comparison(test) && is_bare(test) && test->last->op == OP_NULL)
        test = test->first;
    return term_is(test, TERM_BINARY, OP_PLUS) && is_bare(test) &&
                   (test->first->op == OP_STRING || term_last(test->first)->op == OP_STRING)
               ? "the + applies before the choice, which then tests the whole text. Put the choice in brackets."
               : NULL;
}

static void inspect(const Inspection *inspection, const Term *term) {
    const char *slip = term->kind == TERM_BINARY   ? slip_in_binary(inspection, term)
                       : term->kind == TERM_ASSIGN ? slip_in_assignment(term)
                                                   : slip_in_choice(term);
    if (slip)
        report_bug(inspection, term, slip);
}

const Rule rule_surprising_precedence = {
    .id = "surprising-precedence",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "Operators bind in another order than the line suggests.",
    .why = "The code compiles, and tests something else than it seems to.",
    .bad = "--- mode.c\n"
           "int is_set(int flags) { return flags & MASK == MASK; }\n",
    .good = "--- mode.c\n"
            "int is_set(int flags) { return (flags & MASK) == MASK; }\n",
    .inspect = inspect,
    .kinds = ON(BINARY) | ON(ASSIGN) | ON(CONDITIONAL),
    .languages = "c cpp python javascript typescript java php",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
