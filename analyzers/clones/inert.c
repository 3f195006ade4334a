#include "analyzers/clones/inert.h"

#include "analyzers/clones/literals.h"

enum { TABLE_TOKENS = 40, RUN_CALLS = 4, RUN_TOKENS = 50, LONGEST_CALLEE = 12 };

/* Running totals over the tokens, to answer for any range at once. */
typedef struct {
    uint32_t logic; /* decisions, and functions of more than a line */
    uint32_t functions;
    uint32_t literals, names, calls;
} Counts;

typedef struct {
    uint32_t begin, end;
} Range;

typedef struct {
    const Outline *outline;
    Counts *before;
    uint8_t *fates;
    Range run, run_callee; /* the latest statements in a row that call the same thing */
    uint32_t run_calls;
} InertScan;

static bool opens_call(const Outline *outline, uint32_t token) {
    if (token == 0 || !outline_token_is(outline, token, '('))
        return false;
    TokenKind before = outline->tokens.items[token - 1].kind;
    return before == TOKEN_VARIABLE || before == TOKEN_NAME || outline_token_is(outline, token - 1, '!');
}

static Counts *count_tokens(const Outline *outline, Arena *arena) {
    Counts *before = arena_new(arena, Counts, outline->tokens.count + 2);
    for (size_t i = 0; i < outline->decisions.count; i++)
        before[outline_token_at(outline, outline->decisions.items[i].span.start) + 1].logic = 1;
    for (size_t i = 0; i < outline->functions.count; i++) {
        Span span = outline->functions.items[i].span;
        Counts *at = &before[outline_token_at(outline, span.start) + 1];
        at->functions = 1;
        at->logic |= outline_line(outline, span.start) != outline_line(outline, span.end - 1);
    }
    for (uint32_t i = 0; i < outline->tokens.count; i++) {
        TokenKind kind = outline->tokens.items[i].kind;
        before[i + 1] =
            (Counts){before[i].logic + before[i + 1].logic, before[i].functions + before[i + 1].functions,
                     before[i].literals + (kind == TOKEN_LITERAL), before[i].names + (kind == TOKEN_VARIABLE),
                     before[i].calls + opens_call(outline, i)};
    }
    return before;
}

static Counts counts_in(const InertScan *scan, Range range) {
    Counts a = scan->before[range.begin], b = scan->before[range.end];
    return (Counts){b.logic - a.logic, b.functions - a.functions, b.literals - a.literals, b.names - a.names,
                    b.calls - a.calls};
}

static void set_fate(const InertScan *scan, Range range, TokenFate fate) {
    memset(scan->fates + range.begin, fate, range.end - range.begin);
}

static bool is_outside_functions(const InertScan *scan, Range range) {
    return scan->outline->tokens.items[range.begin].function == NO_INDEX;
}

static bool is_table(const InertScan *scan, Range range) {
    Counts counts = counts_in(scan, range);
    if (counts.logic || range.end - range.begin < TABLE_TOKENS)
        return false;
    if (counts.functions)
        return counts.literals >= counts.names && counts.literals >= counts.functions;
    return is_outside_functions(scan, range) || counts.calls == 0 || counts.literals >= counts.names;
}

/* The `add` of `add(1)`, or the `models.Field` of `name = models.Field(1)`. Empty if it is no call. */
static Range callee_of(const InertScan *scan, Range statement) {
    Range callee = {statement.begin, statement.begin};
    for (uint32_t i = statement.begin; i < statement.end && i < callee.begin + LONGEST_CALLEE; i++) {
        if (opens_call(scan->outline, i))
            return (Range){callee.begin, i};
        if (outline_token_is(scan->outline, i, '='))
            callee.begin = i + 1;
    }
    return (Range){0, 0};
}

static bool same_tokens(const Outline *outline, Range a, Range b) {
    bool same = a.end - a.begin == b.end - b.begin;
    for (uint32_t i = 0; same && i < a.end - a.begin; i++)
        same = outline->tokens.items[a.begin + i].hash == outline->tokens.items[b.begin + i].hash;
    return same;
}

static void finish_run(InertScan *scan) {
    if (scan->run_calls >= RUN_CALLS && scan->run.end - scan->run.begin >= RUN_TOKENS)
        set_fate(scan, scan->run, FATE_DATA);
    scan->run_calls = 0;
}

/* An attribute or a directive between two calls does not end the run. */
static bool adjoins_run(const InertScan *scan, Range statement) {
    uint32_t at = statement.begin;
    while (at > scan->run.end &&
           (scan->fates[at - 1] == FATE_DROPPED || outline_token_is(scan->outline, at - 1, ';')))
        at--;
    return at == scan->run.end;
}

static void follow_run(InertScan *scan, Range statement) {
    Range callee = callee_of(scan, statement);
    if (statement.begin < scan->run.end || callee.end == 0)
        return;
    if (!adjoins_run(scan, statement) || !same_tokens(scan->outline, callee, scan->run_callee)) {
        finish_run(scan);
        scan->run.begin = statement.begin;
        scan->run_callee = callee;
    }
    scan->run.end = statement.end;
    scan->run_calls++;
}

static void sift_statement(InertScan *scan, Range statement) {
    Counts counts = counts_in(scan, statement);
    if (counts.logic || counts.functions)
        return;
    if (counts.calls == 0 && is_outside_functions(scan, statement))
        set_fate(scan, statement, FATE_DROPPED); /* a constant or a field */
    else
        follow_run(scan, statement);
}

static void sift_region(InertScan *scan, Region region) {
    Range range = {outline_token_at(scan->outline, region.span.start),
                   outline_token_at(scan->outline, region.span.end)};
    if (region.kind == REGION_INDENTED || range.begin == range.end || scan->fates[range.end - 1] != FATE_KEPT)
        return;
    if (region.kind == REGION_DECLARATION)
        set_fate(scan, range, FATE_DROPPED);
    else if (region.kind == REGION_STATEMENT)
        sift_statement(scan, range);
    else if (is_table(scan, range))
        set_fate(scan, range, FATE_DATA);
}

static void join_literals(const InertScan *scan) {
    for (uint32_t i = 0; i < scan->outline->tokens.count; i++) {
        if (scan->fates[i] != FATE_KEPT)
            continue;
        TokenFate fate = literal_fate(scan->outline, i);
        TokenFate before = fate == FATE_JOINED ? scan->fates[i - 1] : FATE_KEPT;
        if (before != FATE_DROPPED && before != FATE_DATA)
            scan->fates[i] = (uint8_t)(before == FATE_FOLDED ? FATE_FOLDED : fate);
    }
}

const uint8_t *inert_tokens(const Outline *outline, Arena *arena) {
    InertScan scan = {.outline = outline,
                      .before = count_tokens(outline, arena),
                      .fates = arena_new(arena, uint8_t, outline->tokens.count)};
    for (size_t i = 0; i < outline->tokens.count; i++)
        if (outline->tokens.items[i].kind == TOKEN_DIRECTIVE)
            scan.fates[i] = FATE_DROPPED;
    for (size_t i = 0; i < outline->regions.count; i++)
        sift_region(&scan, outline->regions.items[i]);
    finish_run(&scan);
    join_literals(&scan);
    return scan.fates;
}
