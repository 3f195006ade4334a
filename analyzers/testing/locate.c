/* Finds a file's tests: functions by their names or marks, and calls such as `it("adds", ...)`. */
#include "analyzers/semantic/words.h"
#include "analyzers/testing/reading.h"
#include "base/hash.h"

enum { LONGEST_HEAD = 400 };

static uint32_t indent_of_line_with(const Outline *outline, uint32_t token) {
    uint32_t first = token;
    while (!token_starts_line(outline, first) && token - first < LONGEST_HEAD)
        first--;
    return outline_token_indent(outline, first);
}

uint32_t end_of_statement(const Outline *outline, uint32_t token, uint32_t limit) {
    uint32_t indent = indent_of_line_with(outline, token);
    int depth = 0;
    for (uint32_t at = token; at < limit; at++) {
        if (at > token && depth == 0 && token_starts_line(outline, at) &&
            outline_token_indent(outline, at) <= indent)
            return at;
        depth += outline_bracket_step(outline, at);
        if (depth < 0 || (depth == 0 && outline_token_is(outline, at, ';')))
            return at;
    }
    return limit;
}

static Str without_quotes(Str text) {
    return text.size >= 2 && is_among(text.data[0], "\"'`") ? str_slice(text, 1, text.size - 1) : text;
}

uint32_t tokens_hash(const Outline *outline, Span tokens) {
    uint64_t hash = 0;
    for (uint32_t at = tokens.start; at < tokens.end; at++) {
        Str text = outline_token_text(outline, at);
        if (text.size != 1 || !is_among(text.data[0], ",;()"))
            hash = hash_mix(hash, hash_str(without_quotes(text)));
    }
    return (uint32_t)hash;
}

/* Rust's attributes stand before the function, and not in it. */
static uint32_t start_of_marks(const Outline *outline, uint32_t token) {
    for (uint32_t at = token;
         at > 0 && outline_token_is(outline, at - 1, ']') && token - at < LONGEST_HEAD;) {
        uint32_t open = at - 1;
        for (int depth = -1; open > 0 && depth < 0;)
            depth += outline_bracket_step(outline, --open);
        if (open == 0 || !outline_token_is(outline, open - 1, '#'))
            break;
        token = at = open - 1;
    }
    return token;
}

static bool has_mark(const Outline *outline, Span head) {
    for (uint32_t at = head.start + 1; at < min_size(head.end, head.start + LONGEST_HEAD); at++)
        if (token_is_one_of(outline, at - 1, "@ [ :: . ,") &&
            token_is_one_of(
                outline, at,
                "Test test ParameterizedTest RepeatedTest TestFactory Fact Theory TestCase TestMethod DataTestMethod rstest"))
            return true;
    return false;
}

static bool is_test_function(const TestReading *reading, const OutlineFunction *function, Span head) {
    if (str_in(reading->language, "java csharp kotlin rust php swift scala") &&
        has_mark(reading->outline, head))
        return true;
    if (function->is_lambda ||
        str_in(reading->language, "javascript typescript rust csharp kotlin scala dart"))
        return false;
    if (str_is(reading->language, "go"))
        return name_starts_with(function->name, "test fuzz example") && is_upper(function->name.data[0]) &&
               !str_is(function->name, "TestMain");
    return str_starts(function->name, "test") ||
           (str_in(reading->language, "c cpp") && str_starts(function->name, "TEST"));
}

/* pytest passes over a nested function and a plain class by another name, and Go over `Testlower`. */
static bool is_overlooked(const TestReading *reading, const OutlineFunction *function) {
    const Outline *outline = reading->outline;
    if (str_is(reading->language, "go"))
        return str_starts(function->name, "Test") && function->name.size > 4 &&
               is_lower(function->name.data[4]);
    if (!str_is(reading->language, "python"))
        return false;
    const Scope *scope = function->scope == NO_INDEX ? NULL : &outline->scopes.items[function->scope];
    return scope ? !scope->is_part && !name_has_word(scope->name, "test tests mixin base case")
                 : function->parent != NO_INDEX;
}

/* GoogleTest's `TEST(Suite, Name)` is known by its arguments. */
static TestPlace place_of(const TestReading *reading, const OutlineFunction *function, Span tokens,
                          uint32_t name) {
    const Outline *outline = reading->outline;
    TestPlace place = {without_quotes(function->name), (uint32_t)hash_str(str_of(function->qualified_name)),
                       tokens, name + 1, is_overlooked(reading, function)};
    if (str_starts(function->name, "TEST") && outline_token_is(outline, name + 3, ',')) {
        place.name = outline_token_text(outline, name + 4);
        place.body = name + 5;
        place.key = tokens_hash(outline, (Span){name, place.body});
    }
    return place;
}

static void find_functions(const TestReading *reading, TestPlaceList *places) {
    const Outline *outline = reading->outline;
    bool has_marks = str_in(reading->language, "java csharp kotlin rust php swift scala");
    for (size_t i = 0; i < outline->functions.count; i++) {
        const OutlineFunction *function = &outline->functions.items[i];
        if (!has_marks && !(function->name.size >= 4 && is_among(function->name.data[0], "tTFE")))
            continue;
        Span tokens = {start_of_marks(outline, outline_token_at(outline, function->span.start)),
                       outline_token_at(outline, function->span.end)};
        uint32_t name = outline_token_at(outline, function->name_offset);
        bool is_inside = places->count && tokens.start < array_last(*places).tokens.end;
        if (is_test_function(reading, function, (Span){tokens.start, name}) &&
            (!is_inside || is_overlooked(reading, function)))
            array_push(reading->arena, *places, place_of(reading, function, tokens, name));
    }
}

static uint32_t after_brackets(const Outline *outline, uint32_t at) {
    for (int depth = outline_bracket_step(outline, at++); depth > 0 && at < outline->tokens.count;)
        depth += outline_bracket_step(outline, at++);
    return at;
}

/* The title of `it.skip.each([...])("title", ...)`, or 0. */
static uint32_t title_after(const Outline *outline, uint32_t at) {
    while (outline_token_is(outline, at, '.')) {
        bool takes_arguments = token_is_one_of(outline, at + 1, "each for skipIf runIf");
        at = takes_arguments ? after_brackets(outline, at + 2) : at + 2;
    }
    at += outline_token_is(outline, at, '(');
    Str title = outline_token_text(outline, at);
    return title.size > 2 && is_among(title.data[0], "\"'`") ? at : 0;
}

static void find_calls(const TestReading *reading, TestPlaceList *places) {
    const Outline *outline = reading->outline;
    for (uint32_t at = 0, count = (uint32_t)outline->tokens.count; at < count; at++) {
        if (!is_among(outline->text.data[outline->tokens.items[at].span.start], "itsxf") ||
            !token_is_one_of(outline, at, "it test testWidgets specify scenario xit xtest xspecify fit"))
            continue;
        uint32_t title = title_after(outline, at + 1);
        /* A regular expression has a method `test`, with one argument. */
        if (!title ||
            (at && outline_token_is(outline, at - 1, '.') && !outline_token_is(outline, title + 1, ',')))
            continue;
        Str name = without_quotes(outline_token_text(outline, title));
        TestPlace place = {
            name, (uint32_t)hash_str(name), {at, end_of_statement(outline, at, count)}, title + 1};
        array_push(reading->arena, *places, place);
        at = place.tokens.end - 1;
    }
}

TestPlaceList tests_locate(const TestReading *reading) {
    TestPlaceList places = {0};
    find_functions(reading, &places);
    if (!places.count && str_in(reading->language, "javascript typescript ruby php scala dart"))
        find_calls(reading, &places);
    return places;
}
