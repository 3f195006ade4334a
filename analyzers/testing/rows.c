/* Finds the rows of the tables that drive tests. */
#include "analyzers/semantic/words.h"
#include "analyzers/testing/reading.h"

enum { LOOK_BACK = 6 };

static void add_row(const TestReading *reading, Span tokens) {
    if (tokens.end > tokens.start)
        array_push(reading->arena, reading->facts->checks,
                   (CheckFacts){tokens_hash(reading->outline, tokens),
                                reading->outline->tokens.items[tokens.start].line, CHECKS_VALUE, true});
}

/* Returns the token after the closing bracket. */
static uint32_t add_rows(const TestReading *reading, uint32_t open, uint32_t limit) {
    const Outline *outline = reading->outline;
    uint32_t start = open + 1, at = start;
    for (int depth = 0; at < limit && (depth += outline_bracket_step(outline, at)) >= 0; at++) {
        if (depth > 0 || !outline_token_is(outline, at, ','))
            continue;
        add_row(reading, (Span){start, at});
        start = at + 1;
    }
    add_row(reading, (Span){start, at});
    return at + 1;
}

/* Go writes the type between the name and the rows: `tests := []struct{...}{`. */
static uint32_t before_type(const Outline *outline, uint32_t open, uint32_t floor) {
    uint32_t at = open;
    if (at > floor && outline_token_is(outline, at - 1, '}'))
        for (int depth = outline_bracket_step(outline, --at); at > floor && depth < 0;)
            depth += outline_bracket_step(outline, --at);
    return at;
}

static bool is_named_as_table(const Outline *outline, uint32_t open, uint32_t floor, bool is_in_test) {
    uint32_t end = before_type(outline, open, floor);
    if (end != open)
        return end > floor && token_is_one_of(outline, end - 1, "struct");
    for (uint32_t at = end; at-- > floor && end - at <= LOOK_BACK &&
                            outline->tokens.items[at].line + 1 >= outline->tokens.items[end].line;) {
        Str word = outline_token_text(outline, at);
        bool is_name = outline->tokens.items[at].kind != TOKEN_LITERAL;
        if (is_name &&
            (name_has_word(word, "parametrize each cases testcases tests table vectors examples scenarios") ||
             (is_in_test && str_in(word, "range in of"))))
            return true;
    }
    return false;
}

/* Not a call, an index or a block. */
static bool opens_collection(const TestReading *reading, uint32_t at) {
    const Outline *outline = reading->outline;
    if (at == 0 || outline_bracket_step(outline, at) <= 0)
        return false;
    if (str_is(reading->language, "go") && outline_token_is(outline, at, '{'))
        return outline->tokens.items[at - 1].span.end == outline->tokens.items[at].span.start &&
               !token_is_one_of(outline, at - 1, "struct interface");
    return !str_is(reading->language, "go") && token_is_one_of(outline, at - 1, "= , ( in of ! &") &&
           !outline_token_is(outline, at + 1, ']');
}

static bool is_row_mark(const Outline *outline, uint32_t at) {
    return token_is_one_of(outline, at, "InlineData TestCase DataRow case") &&
           token_is_one_of(outline, at - 1, "[") && outline_token_is(outline, at + 1, '(');
}

void rows_record(const TestReading *reading, Span tokens, bool is_in_test) {
    const Outline *outline = reading->outline;
    for (uint32_t at = tokens.start; at < tokens.end;) {
        uint32_t end = assertion_end(reading, at, tokens.end);
        if (!end && is_row_mark(outline, at))
            add_row(reading, (Span){at, end = end_of_statement(outline, at, tokens.end)});
        if (!end && opens_collection(reading, at) && is_named_as_table(outline, at, tokens.start, is_in_test))
            end = add_rows(reading, at, tokens.end);
        at = (uint32_t)max_size(end, at + 1);
    }
}
