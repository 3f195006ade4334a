#include "rules/bugs/inspection.h"

#include "analyzers/semantic/flow/flow.h"
#include "analyzers/semantic/scopes.h"
#include "rules/bugs/interface.h"
#include "rules/bugs/survey.h"
#include "rules/match_identity.h"

enum { LONGEST_QUOTE = 48, KIND_BITS = 64, MOST_BUGS = 1000 };

typedef Array(const Rule *) RuleList;

typedef struct {
    Inspection inspection;
    RuleList by_kind[KIND_BITS];
    Flow *flow;
} Inspector;

uint32_t term_line(const Inspection *inspection, const Term *term) {
    return outline_line(inspection->code->outline, term->span.start);
}

const char *spelt(const Inspection *inspection, const Term *term) {
    Str text = text_of(inspection, term);
    for (size_t i = 0; i < text.size; i++)
        if (i == LONGEST_QUOTE || is_among(text.data[i], "\"'`\n"))
            return "this value";
    return str_copy(inspection->arena, text);
}

static Str unquoted(Str text) {
    size_t start = 0;
    while (start < text.size && !is_among(text.data[start], "\"'`"))
        start++;
    size_t quotes = text.size - start >= 6 && text.data[start + 1] == text.data[start] &&
                            text.data[start + 2] == text.data[start]
                        ? 3
                        : 1;
    return text.size - start >= 2 * quotes ? str_slice(text, start + quotes, text.size - quotes) : (Str){0};
}

Str string_content(const Inspection *inspection, const Term *term) {
    if (term->kind != TERM_JOINED)
        return term_is(term, TERM_LITERAL, OP_STRING) && !term->first ? unquoted(text_of(inspection, term))
                                                                      : (Str){0};
    Buffer joined = {.arena = inspection->arena};
    for (const Term *part = term->first; part; part = part->next) {
        Str content = string_content(inspection, part);
        if (!content.data)
            return content;
        buffer_add(&joined, content);
    }
    return buffer_str(&joined);
}

void report_bug(const Inspection *inspection, const Term *term, const char *message) {
    const Outline *outline = inspection->code->outline;
    Facts *facts = inspection->facts;
    Span span = term->span;
    span.end = span.start + (uint32_t)str_find(outline_text(outline, span), "\n");
    BugFacts bug = {term->hash,
                    term->hash,
                    facts_add_text(facts, str_of(inspection->rule->id), inspection->arena),
                    facts_add_text(facts, str_of(message), inspection->arena),
                    outline_line(outline, span.start),
                    column_at(inspection, span.start)};
    bug.end_line = bug.line;
    bug.end_column = column_at(inspection, span.end);
    array_push(inspection->arena, facts->bugs, bug);
}

void report_bug_by_line(const Inspection *inspection, Span span, const char *message) {
    report_bug(inspection, &(Term){.span = span}, message);
    array_last(inspection->facts->bugs).body = match_body(inspection->code->outline, span);
    array_last(inspection->facts->bugs).signature =
        match_signature(outline_text(inspection->code->outline, span));
}

Span sign_of(const Inspection *inspection, const Term *binary) {
    const Outline *outline = inspection->code->outline;
    uint32_t first = outline_token_at(outline, binary->first->span.end),
             end = outline_token_at(outline, binary->last->span.start);
    while (first + 1 < end && str_is(outline_token_text(outline, first), ")"))
        first++;
    while (first + 1 < end && str_is(outline_token_text(outline, end - 1), "("))
        end--;
    return first < end
               ? (Span){outline->tokens.items[first].span.start, outline->tokens.items[end - 1].span.end}
               : binary->span;
}

uint32_t column_at(const Inspection *inspection, uint32_t offset) {
    return outline_column(inspection->code->outline, &inspection->survey->cursor, offset);
}

static bool has_directive_between(const Outline *outline, uint32_t a, uint32_t b) {
    for (uint32_t at = outline_token_at(outline, (uint32_t)min_size(a, b)),
                  end = outline_token_at(outline, (uint32_t)max_size(a, b));
         at < end; at++)
        if (outline->tokens.items[at].kind == TOKEN_DIRECTIVE &&
            outline->text.data[outline->tokens.items[at].span.start] == '#')
            return true;
    return false;
}

void report_bug_with(const Inspection *inspection, const Term *term, const char *message, const Term *other,
                     const char *other_message) {
    bool is_in_one_function = term_enclosing(term, TERM_FUNCTION) == term_enclosing(other, TERM_FUNCTION);
    if (!term->anomaly && is_in_one_function &&
        has_directive_between(inspection->code->outline, term->span.start, other->span.start))
        return;
    report_bug(inspection, term, message);
    TextId text = facts_add_text(inspection->facts, str_of(other_message), inspection->arena);
    array_last(inspection->facts->bugs).related_line = term_line(inspection, other);
    array_last(inspection->facts->bugs).related_message = text;
}

void offer_insertion(const Inspection *inspection, const Term *term, uint32_t offset, const char *text) {
    Facts *facts = inspection->facts;
    if (facts->bugs.count == 0 || array_last(facts->bugs).body != term->hash ||
        array_last(facts->bugs).insertion)
        return;
    array_last(facts->bugs).insertion = facts_add_text(facts, str_of(text), inspection->arena);
    array_last(facts->bugs).insertion_offset = offset;
}

static void list_rules(Inspector *inspector) {
    for (size_t i = 0; i < builtin_rule_count; i++) {
        const Rule *rule = builtin_rules[i];
        uint64_t kinds = rule->inspect && is_in(&inspector->inspection, rule->languages) ? rule->kinds : 0;
        for (size_t bit = 0; kinds; bit++, kinds >>= 1)
            if (kinds & 1)
                array_push(inspector->inspection.arena, inspector->by_kind[bit], rule);
    }
}

static void apply(Inspector *inspector, RuleList rules, const Term *term) {
    for (size_t i = 0; i < rules.count; i++) {
        inspector->inspection.rule = rules.items[i];
        rules.items[i]->inspect(&inspector->inspection, term);
    }
}

/* `*next` moves through the sorted errors as the terms go by. */
static bool holds_error(const Outline *outline, const Term *term, size_t *next) {
    while (*next < outline->errors.count && outline->errors.items[*next].end < term->span.start)
        ++*next;
    return *next < outline->errors.count && outline->errors.items[*next].start <= term->span.end;
}

static void visit(Inspector *inspector, Term *term) {
    if (term->kind == TERM_FUNCTION)
        flow_follow(inspector->flow, term);
    apply(inspector, inspector->by_kind[term->kind], term);
    if (term->anomaly)
        apply(inspector, inspector->by_kind[TERM_KIND_COUNT + term->anomaly], term);
}

static void visit_all(Inspector *inspector, const Code *code) {
    size_t next_error = 0;
    for (Term *term = code->top; term && inspector->inspection.facts->bugs.count < MOST_BUGS;) {
        bool is_broken = code->outline->errors.count && holds_error(code->outline, term, &next_error);
        if (is_broken && term->kind == TERM_FUNCTION) {
            inspector->inspection.facts->file.uninspected++;
            term = term_after(term, code->top);
            continue;
        }
        if (!is_broken)
            visit(inspector, term);
        term = term_following(term, code->top);
    }
}

void inspect_outline(Facts *facts, const Outline *outline, Arena *arena) {
    if (!outline->code) {
        facts->file.uninspected = (uint32_t)facts->functions.count;
        return;
    }
    Code code = *outline->code;
    code.outline = outline;
    code.arena = arena;
    Survey survey = {.callees = callees_of(&code)};
    const char *language = str_copy(arena, str_of(facts_text(facts, facts->file.language)));
    Inspector inspector = {{&code, NULL, language, facts, arena, &survey},
                           .flow = flow_open(&code, &survey.callees)};
    list_rules(&inspector);
    scopes_resolve(&code);
    visit_all(&inspector, &code);
    if (is_in(&inspector.inspection, "python javascript typescript")) {
        exports_record(&inspector.inspection);
        uses_record(&inspector.inspection);
    }
}
