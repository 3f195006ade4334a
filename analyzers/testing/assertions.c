/* Finds assertions, and tells how much each pins down. */
#include "analyzers/semantic/term.h"
#include "analyzers/semantic/words.h"
#include "analyzers/testing/reading.h"

enum { FARTHEST_GUARD = 200 };

/* `t.Errorf(...)` and `fail(...)` assert that the `if` around them is false. */
static bool reports_failure(const Outline *outline, uint32_t token) {
    if (token_is_one_of(outline, token, "fail FAIL fail_msg XCTFail") &&
        outline_token_is(outline, token + 1, '('))
        return true;
    return token >= 2 && token_is_one_of(outline, token, "Error Errorf Fatal Fatalf Fail FailNow") &&
           token_is_one_of(outline, token - 2, "t b tb tt f");
}

static bool follows(const Outline *outline, uint32_t token, const char *words) {
    return token && token_is_one_of(outline, token - 1, words);
}

static bool is_used_as_assertion(const Outline *outline, uint32_t token) {
    Str word = outline_token_text(outline, token);
    if (follows(outline, token, "def function func fn fun void import"))
        return false;
    if (follows(outline, token, "#"))
        return str_in(word, "expect require");
    if (str_in(word, "require is t"))
        return outline_token_is(outline, token + 1, '.') && token_starts_line(outline, token) &&
               (word.size > 1 ||
                token_is_one_of(outline, token + 2,
                                "is not true false ok equal same deepEqual throws truthy falsy"));
    if (name_starts_with(word, "assert refute") &&
        (token_starts_line(outline, token) || token_is_one_of(outline, token - 1, ": ;")))
        return !token_is_one_of(outline, token + 1, "= , : }");
    return token_is_one_of(outline, token + 1, "( ! . < {");
}

static bool has_prefix_of_harness(Str word) {
    return str_contains(word, "_ASSERT") || str_starts(word, "BOOST_CHECK") ||
           str_starts(word, "BOOST_REQUIRE") || str_starts(word, "ck_assert") ||
           str_starts(word, "g_assert") || str_starts(word, "XCTAssert") || str_is(word, "XCTUnwrap");
}

/* C's harnesses put a prefix first, as in `TEST_ASSERT` and `ck_assert`. With a body, `TEST(...)` is a test.
 */
static bool is_macro_of_harness(const Outline *outline, uint32_t token) {
    Str word = outline_token_text(outline, token);
    if (!outline_token_is(outline, token + 1, '('))
        return false;
    return has_prefix_of_harness(word) ||
           (str_in(word, "TEST TEST_CHECK") && outline_token_indent(outline, token) &&
            token_starts_line(outline, token) && !outline_token_is(outline, token + 3, ','));
}

static bool starts_assertion(const Outline *outline, uint32_t token) {
    const Token *own = &outline->tokens.items[token];
    Str word = outline_token_text(outline, token);
    if (own->kind == TOKEN_LITERAL || !is_among(word.data[0], "aAeErRmsScCvVFfwitTBgX"))
        return false;
    if (is_macro_of_harness(outline, token))
        return true;
    bool has_name = name_starts_with(word, "assert refute should must verify check") ||
                    str_starts(word, "EXPECT") || str_starts(word, "REQUIRE") ||
                    str_in(word, "expect expectException expectThrows raises warns require is t");
    return has_name ? is_used_as_assertion(outline, token) : reports_failure(outline, token);
}

uint32_t assertion_end(const TestReading *reading, uint32_t token, uint32_t limit) {
    return starts_assertion(reading->outline, token)
               ? (uint32_t)max_size(end_of_statement(reading->outline, token, limit), token + 1)
               : 0;
}

/* The condition of the `if` that the token stands in, or an empty span. */
static Span guard_of(const Outline *outline, uint32_t token, uint32_t floor) {
    uint32_t start = token, end = 0;
    while (start > floor && token - start < FARTHEST_GUARD && !token_is_one_of(outline, start, "if"))
        start--;
    for (end = start; end < token && outline->tokens.items[end].line == outline->tokens.items[start].line;)
        end++;
    return token_is_one_of(outline, start, "if") && end_of_statement(outline, start, token) == token
               ? (Span){start, end}
               : (Span){0};
}

typedef struct {
    bool equals, differs, is_loose, is_vague, has_nothing;
} Signs;

static void note_verb(Signs *signs, Str name) {
    signs->equals |= name_has_word(name, "equal equals eq eql same streq snapshot");
    signs->differs |= name_has_word(name, "not ne refute");
    signs->is_loose |= name_has_word(name, "approx almost close near containing subset anything any");
    signs->is_vague |= name_has_word(name, "defined truthy instance");
    signs->has_nothing |= name_has_word(name, "none null nil empty");
}

static void note_sign(Signs *signs, const Outline *outline, uint32_t at, bool is_first) {
    Str text = outline_token_text(outline, at);
    signs->equals |= str_in(text, "== === is toBe");
    signs->differs |= str_in(text, "!= !== not") || str_is(text, "is not");
    signs->is_vague |= str_in(text, "isinstance instanceof Exception BaseException");
    signs->has_nothing |= str_in(text, "None null nil NULL undefined");
    if (outline->tokens.items[at].kind != TOKEN_LITERAL &&
        (is_first || outline_token_is(outline, at - 1, '.') || token_is_one_of(outline, at - 1, "to not_to")))
        note_verb(signs, text);
}

static Signs signs_in(const Outline *outline, Span tokens) {
    Signs signs = {0};
    for (uint32_t at = tokens.start; at < tokens.end; at++)
        note_sign(&signs, outline, at, at == tokens.start);
    return signs;
}

static bool names_a_value(Signs signs) {
    return (signs.equals || signs.differs || signs.has_nothing) && !signs.is_loose;
}

static bool repeats_itself(const Outline *outline, Span tokens) {
    for (uint32_t at = tokens.start + 2, depth = 0; at < tokens.end; at++) {
        depth += (uint32_t)outline_bracket_step(outline, at);
        if (depth == 0 && token_is_one_of(outline, at, "== === ,"))
            return tokens_hash(outline, (Span){tokens.start + 1, at}) ==
                   tokens_hash(outline, (Span){at + 1, tokens.end});
    }
    return false;
}

/* `assert True`, `assert x or True` and `expect(1).toBe(1)`. */
static bool cannot_fail(const Outline *outline, Span tokens) {
    bool has_values = false;
    for (uint32_t at = tokens.start + 1; at < tokens.end; at++) {
        if (token_is_one_of(outline, at, "or ||") && token_is_one_of(outline, at + 1, "True true 1"))
            return true;
        TokenKind kind = outline->tokens.items[at].kind;
        has_values |=
            (kind == TOKEN_VARIABLE || kind == TOKEN_NAME) && !outline_token_is(outline, at - 1, '.');
        has_values |= token_is_one_of(outline, at, "False false self this");
    }
    return !has_values || repeats_itself(outline, tokens);
}

static Strength strength_of(const Outline *outline, Span tokens, bool is_guard) {
    Signs signs = signs_in(outline, tokens);
    bool excludes = is_guard ? signs.equals && !signs.differs : signs.differs;
    if (excludes)
        return signs.has_nothing || !signs.equals ? CHECKS_PRESENCE : CHECKS_PART;
    if (names_a_value(signs))
        return CHECKS_VALUE;
    return signs.is_vague || tokens.end - tokens.start <= 2 ? CHECKS_PRESENCE : CHECKS_PART;
}

static bool is_muted(const TestReading *reading, uint32_t token) {
    uint32_t offset = reading->outline->tokens.items[token].span.start;
    for (size_t i = 0; i < reading->muted.count; i++)
        if (span_holds(reading->muted.items[i], offset))
            return true;
    return false;
}

static CheckFacts check_at(const TestReading *reading, Span own, uint32_t floor) {
    const Outline *outline = reading->outline;
    bool is_report = reports_failure(outline, own.start);
    Span guard = is_report ? guard_of(outline, own.start, floor) : (Span){0},
         tokens = guard.end ? guard : own;
    CheckFacts check = {tokens_hash(outline, tokens), outline->tokens.items[tokens.start].line,
                        (uint16_t)strength_of(outline, tokens, guard.end)};
    /* `x.should.equal(1)` has its value before it. */
    bool stands_alone =
        !is_report && !name_starts_with(outline_token_text(outline, own.start), "should must verify check");
    if (is_muted(reading, own.start) || (stands_alone && cannot_fail(outline, own)))
        return (CheckFacts){~check.hash, check.line, CHECKS_NOTHING};
    return check;
}

void assertions_record(const TestReading *reading, Span tokens) {
    for (uint32_t at = tokens.start; at < tokens.end; at++) {
        uint32_t end = assertion_end(reading, at, tokens.end);
        if (!end)
            continue;
        array_push(reading->arena, reading->facts->checks, check_at(reading, (Span){at, end}, tokens.start));
        at = end - 1;
    }
}

/* A handler that takes a failed assertion, and neither throws nor fails. */
static bool swallows(const Code *code, const Term *handler) {
    Str head = str_slice(code->outline->text, handler->span.start, term_last(handler)->span.start),
        body = term_text(code, term_last(handler));
    bool takes_it = str_contains(head, "Assertion") || str_contains(head, "Throwable") ||
                    str_contains(head, "except Exception") || str_contains(head, "BaseException") ||
                    str_starts(head, "except:") || (code->dialect & DIALECT_HAS_TWO_NULLS);
    return handler->kind == TERM_CATCH && takes_it &&
           !name_has_word(body, "throw raise fail assert expect done reject");
}

static bool is_never(const Code *code, const Term *choice) {
    return choice->kind == TERM_IF &&
           str_in(term_text(code, term_part(choice, AS_CONDITION)), "False false 0");
}

SpanList muted_spans(const Outline *outline, Arena *arena) {
    enum { MOST_SPANS = 64 };
    SpanList spans = {0};
    for (size_t i = 0; i < min_size(outline->dead_code.count, MOST_SPANS); i++)
        array_push(arena, spans, outline->dead_code.items[i].span);
    if (!outline->code)
        return spans;
    Code code = *outline->code;
    code.outline = outline;
    for (const Term *term = code.top; term && spans.count < MOST_SPANS;
         term = term_following(term, code.top)) {
        const Term *body =
            term->kind == TERM_TRY || term->kind == TERM_IF ? term_part(term, AS_BODY) : no_term;
        if (is_never(&code, term) || (term->kind == TERM_TRY && swallows(&code, term_next(body))))
            array_push(arena, spans, body->span);
    }
    return spans;
}
