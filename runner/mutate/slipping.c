/* The slips that people make: a boundary, a negation, an operator, a constant, a dropped call. */
#include "analyzers/semantic/term.h"
#include "analyzers/semantic/words.h"
#include "base/map.h"
#include "runner/log/match.h"
#include "runner/mutate/mutant.h"

typedef struct {
    MutantList *list;
    const char *path;
    const Code *code;
    SpanList changed;
    Map ranks; /* by line */
    Arena *arena;
} Mutator;

static const char *const swaps[][2] = {
    {"<", "<="},       {"<=", "<"},       {">", ">="},    {">=", ">"},       {"==", "!="},
    {"!=", "=="},      {"===", "!=="},    {"!==", "==="}, {"is", "is not"},  {"is not", "is"},
    {"not in", "in"},  {"&&", "||"},      {"||", "&&"},   {"and", "or"},     {"or", "and"},
    {"+", "-"},        {"-", "+"},        {"*", "/"},     {"/", "*"},        {"//", "*"},
    {"%", "*"},        {"+=", "-="},      {"-=", "+="},   {"true", "false"}, {"false", "true"},
    {"True", "False"}, {"False", "True"}, {"min", "max"}, {"max", "min"},
};

static const char *swap_of(Str text) {
    for (size_t i = 0; i < COUNT(swaps); i++)
        if (str_is(text, swaps[i][0]))
            return swaps[i][1];
    return NULL;
}

static bool is_changed(const Mutator *mutator, uint32_t line) {
    for (size_t i = 0; i < mutator->changed.count; i++)
        if (span_holds(mutator->changed.items[i], line))
            return true;
    return false;
}

static void add(Mutator *mutator, Span span, const char *replacement) {
    const Outline *outline = mutator->code->outline;
    uint32_t line = outline_line(outline, span.start);
    if (replacement && span.end > span.start && is_changed(mutator, line) &&
        outline_line(outline, span.end - 1) == line)
        array_push(
            mutator->arena, *mutator->list,
            (Mutant){mutator->path, span, str_of(replacement), line, ++*map_at(&mutator->ranks, line)});
}

/* Text has no minus, and a slip in it would only fail to run. */
static void slip_in_operator(Mutator *mutator, const Term *term) {
    const char *text = mutator->code->outline->text.data;
    Span sign = {term->first->span.end, term->last->span.start};
    while (sign.start < sign.end && is_among(text[sign.start], ") \t\r\n"))
        sign.start++;
    while (sign.start < sign.end && is_among(text[sign.end - 1], "( \t\r\n"))
        sign.end--;
    if (term_is_comparison(term) || (term->first->op != OP_STRING && term->last->op != OP_STRING))
        add(mutator, sign, swap_of(outline_text(mutator->code->outline, sign)));
}

static void slip_in_leaf(Mutator *mutator, const Term *term) {
    Str text = term_text(mutator->code, term);
    Match found;
    if (term->op == OP_NUMBER && text.size < 9 && match(&found, text, "%d"))
        add(mutator, term->span, arena_printf(mutator->arena, "%u", number_of(text) + 1));
    else if (term->op != OP_STRING &&
             (text.size > 3 || term->slot == AS_CALLEE || term->parent->slot == AS_CALLEE))
        add(mutator, term->span, swap_of(text));
}

static bool is_python(const Mutator *mutator) {
    return mutator->code->dialect & DIALECT_ASSIGNMENT_DECLARES;
}

/* A comparison has a slip of its own. */
static void slip_in_test(Mutator *mutator, const Term *test) {
    if (!term_is_comparison(test) && test->kind != TERM_LITERAL && test->kind != TERM_OPAQUE)
        add(mutator, test->span,
            arena_printf(mutator->arena, "%s(%.*s)", is_python(mutator) ? "not " : "!",
                         STR_ARG(term_text(mutator->code, test))));
}

/* Tests seldom look at a log or a message, and nobody wants them to. */
static bool only_reports(const Mutator *mutator, const Term *term) {
    return term->kind == TERM_ASSERT ||
           (term->kind == TERM_CALL && name_has_word(term_text(mutator->code, term_first(term)),
                                                     "log logger logging debug trace assert warn"));
}

static bool stands_alone(const Mutator *mutator, const Term *call) {
    return call->parent->kind == TERM_STATEMENT ||
           (call->parent->kind == TERM_BLOCK && (mutator->code->dialect & DIALECT_TAIL_IS_VALUE) &&
            call->next);
}

static void visit(Mutator *mutator, const Term *term) {
    if (term->slot == AS_CONDITION)
        slip_in_test(mutator, term);
    if ((term->kind == TERM_BINARY || term_is(term, TERM_ASSIGN, OP_UPDATE)) && term->first != term->last)
        slip_in_operator(mutator, term);
    else if (!term->first)
        slip_in_leaf(mutator, term);
    else if (term->kind == TERM_CALL && stands_alone(mutator, term))
        add(mutator, term->span, is_python(mutator) ? "pass" : "");
}

static bool is_marked_test(const Outline *outline, const Term *term) {
    for (size_t i = 0; term->kind == TERM_FUNCTION && i < outline->tests.count; i++)
        if (span_holds(outline->tests.items[i], term->span.start))
            return true;
    return false;
}

void mutants_slipping(MutantList *list, SpanList changed, const char *path, const Outline *outline,
                      Arena *arena) {
    if (!outline->code)
        return;
    Code code = *outline->code;
    code.outline = outline;
    Mutator mutator = {list, path, &code, changed, {.arena = arena}, arena};
    for (const Term *term = code.top; term;) {
        bool is_passed_over = only_reports(&mutator, term) || is_marked_test(outline, term);
        if (!is_passed_over)
            visit(&mutator, term);
        term = is_passed_over ? term_after(term, code.top) : term_following(term, code.top);
    }
}
