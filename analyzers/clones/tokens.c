/* The per-file half of clone detection: the tokens that can be duplication, in a form that renaming
 * does not change, and their fingerprints. */
#include "analyzers/analyzer.h"
#include "analyzers/clones/inert.h"
#include "analyzers/clones/winnow.h"
#include "analyzers/metrics/line_walk.h"
#include "base/hash.h"
#include "base/map.h"
#include "model/token_code.h"

typedef struct {
    Facts *facts;
    const Outline *outline;
    Map last_use;         /* from a name's hash to its latest position plus one */
    uint32_t scope_start; /* where the latest named function began; its variables are its own */
    uint32_t next_function;
    uint32_t folded; /* a hash of the text that awaits the next literal, or 0 */
    Arena *arena;
} Encoder;

static bool names_function(const Outline *outline, const Token *token) {
    return token->function != NO_INDEX &&
           outline->functions.items[token->function].name_offset == token->span.start;
}

static CodeClass class_of(const Outline *outline, uint32_t index) {
    const Token *token = &outline->tokens.items[index];
    Str text = outline_text(outline, token->span);
    if (token->kind == TOKEN_LITERAL)
        return CODE_LITERAL;
    if (token->kind == TOKEN_OPERATOR)
        return is_among(text.data[0], ")]};,") ? CODE_CLOSER : CODE_OPERATOR;
    if (names_function(outline, token))
        return CODE_VARIABLE;
    if (token->kind == TOKEN_NAME || (text.size > 2 && str_is_shouted(text)))
        return CODE_FIXED;
    return outline_token_is(outline, index + 1, '(') ? CODE_CALLEE : CODE_VARIABLE;
}

static TokenCode make_code(CodeClass class, uint32_t hash) {
    return (uint32_t) class << CODE_CLASS_SHIFT | hash >> (32 - CODE_CLASS_SHIFT);
}

static TokenCode encode(Encoder *encoder, uint32_t index) {
    uint32_t hash = encoder->outline->tokens.items[index].hash;
    TokenCode code = make_code(class_of(encoder->outline, index), hash);
    if (!code_is_name(code))
        return code;
    uint32_t position = (uint32_t)encoder->facts->tokens.count + 1;
    uint32_t *last = map_at(&encoder->last_use, hash);
    uint32_t reach = code_class(code) == CODE_CALLEE ? 0 : encoder->scope_start;
    uint32_t distance = *last > reach && position - *last <= CODE_DISTANCE_MASK ? position - *last : 0;
    *last = position;
    return (code & ~(uint32_t)CODE_DISTANCE_MASK) | distance;
}

static void add_code(Encoder *encoder, const Token *token, TokenCode code) {
    Facts *facts = encoder->facts;
    if (facts->token_lines.count == 0 || array_last(facts->token_lines).line != token->line)
        array_push(encoder->arena, facts->token_lines,
                   (TokenLine){token->line, (uint32_t)facts->tokens.count});
    if (facts->inert_lines.count && array_last(facts->inert_lines).line == token->line)
        facts->inert_lines.count--;
    array_push(encoder->arena, facts->tokens, code);
}

/* Records the lines of the token that no coded token is on. */
static void add_inert_lines(Encoder *encoder, const Token *token) {
    Facts *facts = encoder->facts;
    uint32_t coded_line = facts->token_lines.count ? array_last(facts->token_lines).line : 0;
    for (LineWalk walk = line_walk(encoder->outline, token->span, token->line); line_walk_next(&walk);) {
        if (walk.line == coded_line)
            continue;
        if (facts->inert_lines.count == 0 || array_last(facts->inert_lines).line != walk.line)
            array_push(encoder->arena, facts->inert_lines, (InertLine){walk.line, 0});
        InertLine *line = &array_last(facts->inert_lines);
        line->hash = (uint32_t)hash_mix(line->hash, hash_str(walk.text));
    }
}

static void enter_functions(Encoder *encoder, const Token *token) {
    const Outline *outline = encoder->outline;
    uint32_t position = (uint32_t)encoder->facts->tokens.count;
    for (; encoder->next_function < outline->functions.count; encoder->next_function++) {
        const OutlineFunction *function = &outline->functions.items[encoder->next_function];
        if (function->span.start > token->span.start)
            break;
        FunctionFacts *facts = &encoder->facts->functions.items[encoder->next_function];
        facts->first_token = facts->end_token = position;
        if (!function->is_lambda || function->parent == NO_INDEX)
            encoder->scope_start = position;
    }
}

static void add_literal(Encoder *encoder, const Token *token) {
    uint32_t hash = encoder->folded ? (uint32_t)hash_mix(encoder->folded, token->hash) : token->hash;
    encoder->folded = 0;
    add_code(encoder, token, make_code(CODE_LITERAL, hash));
}

static void add_kept(Encoder *encoder, uint32_t index) {
    const Token *token = &encoder->outline->tokens.items[index];
    if (token->kind == TOKEN_LITERAL) {
        add_literal(encoder, token);
    } else if (str_is(outline_text(encoder->outline, token->span), ">>")) { /* C++ can also write `> >` */
        TokenCode half = make_code(CODE_OPERATOR, (uint32_t)hash_str(str_of(">")));
        add_code(encoder, token, half);
        add_code(encoder, token, half);
    } else {
        add_code(encoder, token, encode(encoder, index));
    }
}

static bool extends_literal(const uint8_t *fates, uint32_t index) {
    return fates[index] == FATE_JOINED ||
           (fates[index] == FATE_DATA && index > 0 && fates[index - 1] == FATE_DATA);
}

static void encode_token(Encoder *encoder, const uint8_t *fates, uint32_t index) {
    const Token *token = &encoder->outline->tokens.items[index];
    Facts *facts = encoder->facts;
    if (fates[index] == FATE_KEPT)
        add_kept(encoder, index);
    else if (extends_literal(fates, index))
        array_last(facts->tokens) =
            make_code(CODE_LITERAL, (uint32_t)hash_mix(array_last(facts->tokens), token->hash));
    else if (fates[index] == FATE_FOLDED)
        encoder->folded = (uint32_t)hash_mix(encoder->folded, token->hash);
    else if (fates[index] != FATE_DROPPED)
        add_literal(encoder, token);
    if (fates[index] != FATE_KEPT || token_spans_lines(encoder->outline, token))
        add_inert_lines(encoder, token);
    if (token->function != NO_INDEX)
        facts->functions.items[token->function].end_token = (uint32_t)facts->tokens.count;
}

/* Whether going from the token before to this one leaves a function for good. How many blocks end
 * there depends on where the function stands, not on what it does. */
static bool leaves_function(const Outline *outline, uint32_t token) {
    uint32_t from = outline->tokens.items[token - 1].function;
    const Token *next = &outline->tokens.items[token];
    if (from == NO_INDEX || from == next->function)
        return false;
    const OutlineFunction *left = &outline->functions.items[from];
    return next->function == NO_INDEX || (left->parent == NO_INDEX && next->span.start >= left->span.end);
}

/* For each token, how many indented blocks end just before it. */
static uint32_t *count_block_ends(const Outline *outline, const uint8_t *fates, Arena *arena) {
    uint32_t *ends = arena_new(arena, uint32_t, outline->tokens.count);
    for (size_t i = 0; i < outline->regions.count; i++) {
        Region region = outline->regions.items[i];
        uint32_t next = region.kind == REGION_INDENTED ? outline_token_at(outline, region.span.end) : 0;
        if (next > 0 && next < outline->tokens.count && !leaves_function(outline, next) &&
            !extends_literal(fates, next))
            ends[next]++;
    }
    return ends;
}

/* Each stands where a closing brace would, on the line before. */
static void add_block_ends(Encoder *encoder, uint32_t count) {
    for (; count > 0 && encoder->facts->tokens.count; count--)
        array_push(encoder->arena, encoder->facts->tokens, make_code(CODE_CLOSER, 0));
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Encoder encoder = {.facts = facts, .outline = outline, .last_use = {.arena = arena}, .arena = arena};
    const uint8_t *fates = inert_tokens(outline, arena);
    const uint32_t *block_ends = count_block_ends(outline, fates, arena);
    for (uint32_t i = 0; i < outline->tokens.count; i++) {
        add_block_ends(&encoder, block_ends[i]);
        enter_functions(&encoder, &outline->tokens.items[i]);
        encode_token(&encoder, fates, i);
    }
    for (size_t i = facts->functions.count; i-- > 0;) {
        const FunctionFacts *inner = &facts->functions.items[i];
        if (inner->parent != NO_INDEX && facts->functions.items[inner->parent].end_token < inner->end_token)
            facts->functions.items[inner->parent].end_token = inner->end_token;
    }
    facts->fingerprints = winnow(facts, STORED_GUARANTEE, arena);
}

const Analyzer analyzer_clone_tokens = {.measure = measure};
