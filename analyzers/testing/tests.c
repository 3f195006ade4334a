/* What each test checks, so that two versions of it can be compared. */
#include "analyzers/analyzer.h"
#include "analyzers/testing/reading.h"
#include "base/map.h"

#define SKIPS                                                                                                \
    "skip skipif skipIf skipUnless skipTest xfail expectedFailure Skip Skipf SkipNow Disabled Ignore ignore xit xtest xspecify xdescribe xcontext todo pending failing fails markTestSkipped markTestIncomplete GTEST_SKIP importorskip"

static bool names_a_skip(const Outline *outline, uint32_t at) {
    return is_among(outline->text.data[outline->tokens.items[at].span.start], "sxeSDIitpfmG") &&
           (!at || outline->tokens.items[at - 1].kind == TOKEN_OPERATOR || token_starts_line(outline, at)) &&
           token_is_one_of(outline, at, SKIPS);
}

static bool is_skip(const Outline *outline, uint32_t at) {
    if (!names_a_skip(outline, at))
        return false;
    if (at && outline_token_is(outline, at - 1, '.'))
        return at < 2 ||
               token_is_one_of(
                   outline, at - 2,
                   "it test describe context suite mark pytest unittest self this t b tb concurrent");
    return (token_starts_line(outline, at) && !token_is_one_of(outline, at + 1, "= := : , .")) ||
           token_is_one_of(outline, at - 1, "@ [ ->");
}

static uint16_t count_skips(const Outline *outline, Span tokens) {
    uint16_t count = 0;
    for (uint32_t at = tokens.start; at < tokens.end; at++)
        count += is_skip(outline, at);
    return count;
}

/* The names of the functions that assert. */
static Map find_helpers(const TestReading *reading) {
    const Outline *outline = reading->outline;
    Map helpers = {.arena = reading->arena};
    for (size_t i = 0; i < outline->functions.count; i++) {
        const OutlineFunction *function = &outline->functions.items[i];
        if (function->parent != NO_INDEX || !function->name.size)
            continue;
        uint32_t name = outline_token_at(outline, function->name_offset),
                 end = outline_token_at(outline, function->span.end), at = name + 1;
        while (at < end && !assertion_end(reading, at, end))
            at++;
        if (at < end)
            *map_at(&helpers, outline->tokens.items[name].hash) = 1;
    }
    return helpers;
}

/* A call of a helper stands for the assertions in it. */
static void record_helper_calls(const TestReading *reading, const Map *helpers, Span tokens) {
    const Outline *outline = reading->outline;
    for (uint32_t at = tokens.start; helpers->count && at < tokens.end; at++) {
        if (!outline_token_is(outline, at + 1, '(') || !map_get(helpers, outline->tokens.items[at].hash) ||
            assertion_end(reading, at, tokens.end))
            continue;
        uint32_t end = end_of_statement(outline, at, tokens.end);
        array_push(reading->arena, reading->facts->checks,
                   (CheckFacts){tokens_hash(outline, (Span){at, end}), outline->tokens.items[at].line,
                                CHECKS_VALUE});
        at = (uint32_t)max_size(at, end - 1);
    }
}

static void record_test(const TestReading *reading, const TestPlace *place, const Map *helpers,
                        bool is_repeat) {
    const Outline *outline = reading->outline;
    Facts *facts = reading->facts;
    Span body = {place->body, place->tokens.end};
    TestFacts test = {facts_add_text(facts, place->name, reading->arena),
                      place->key,
                      tokens_hash(outline, body),
                      outline->tokens.items[place->body - 1].line,
                      (uint32_t)facts->checks.count,
                      .skips = count_skips(outline, place->tokens),
                      .is_shadowing = is_repeat && str_in(reading->language, "python"),
                      .is_overlooked = place->is_overlooked};
    assertions_record(reading, body);
    record_helper_calls(reading, helpers, body);
    rows_record(reading, place->tokens, true);
    test.end_check = (uint32_t)facts->checks.count;
    array_push(reading->arena, facts->tests, test);
}

static void record_rest(const TestReading *reading, TestPlaceList places) {
    Facts *facts = reading->facts;
    TestFacts rest = {.line = 1, .first_check = (uint32_t)facts->checks.count};
    for (uint32_t i = 0, start = 0; i <= places.count; i++) {
        Span gap = {start, i < places.count ? places.items[i].tokens.start
                                            : (uint32_t)reading->outline->tokens.count};
        assertions_record(reading, gap);
        if (places.count)
            rows_record(reading, gap, false);
        rest.skips += count_skips(reading->outline, gap);
        start = i < places.count ? (uint32_t)max_size(start, places.items[i].tokens.end) : 0;
    }
    rest.end_check = (uint32_t)facts->checks.count;
    array_push(reading->arena, facts->tests, rest);
}

/* A script or a helper may assert with no test in it. In C that is any source file. */
static bool may_check_without_tests(const TestReading *reading) {
    Str text = reading->outline->text;
    if (str_in(reading->language, "c cpp"))
        return str_contains(text, " main(") && str_contains(text, "assert");
    return str_contains(text, "assert") || str_contains(text, "expect(") ||
           str_contains(text, "import pytest") || str_contains(text, "*testing.");
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    TestReading reading = {outline, facts,
                           str_of(str_copy(arena, str_of(facts_text(facts, facts->file.language)))),
                           .arena = arena};
    TestPlaceList places = tests_locate(&reading);
    if (!places.count && !may_check_without_tests(&reading))
        return;
    Map helpers = {0}, seen = {.arena = arena};
    if (places.count) {
        reading.muted = muted_spans(outline, arena);
        helpers = find_helpers(&reading);
    }
    for (size_t i = 0; i < places.count; i++)
        record_test(&reading, &places.items[i], &helpers, (*map_at(&seen, places.items[i].key))++ > 0);
    record_rest(&reading, places);
}

const Analyzer analyzer_tests = {.measure = measure};
