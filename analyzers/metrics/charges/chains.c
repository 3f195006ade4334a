#include "analyzers/metrics/charges/chains.h"

#include "base/hash.h"

enum { LONGEST_SUBJECT = 24 };

typedef struct {
    uint32_t function, level, end;
    uint32_t last;   /* its latest test */
    IndexList links; /* of decisions */
    bool holds_decision;
} Chain;

static bool compares(const Outline *outline, size_t token) {
    Str text = outline_token_text(outline, token);
    return str_in(text,
                  "== === < <= > >= = =~ -eq , is in instanceof equals Equals equalsIgnoreCase is_a?") ||
           (outline->tokens.items[token].kind == TOKEN_LITERAL && outline_token_is(outline, token - 1, '(') &&
            outline_token_is(outline, token - 3, '.'));
}

static size_t condition_start(const Outline *outline, const Decision *test) {
    size_t at = outline_token_at(outline, test->span.start);
    while (str_in(outline_token_text(outline, at), "else if elif elsif elseif ( [ [[ ! \""))
        at++;
    return at;
}

/* A hash of what the test compares with something, as in `x == 1`, `strcmp(x, "a")` and `"a".equals(x)`. 0 if
 * it is no such test. */
static uint64_t subject_of(const Outline *outline, const Decision *test) {
    size_t start = condition_start(outline, test),
           end = min_size(start + LONGEST_SUBJECT, outline->tokens.count);
    bool is_reversed = start < end && outline->tokens.items[start].kind == TOKEN_LITERAL;
    uint64_t subject = 0;
    int depth = 0;
    for (size_t at = start + is_reversed; at < end; at++) {
        depth += outline_bracket_step(outline, at);
        if (depth < 0 || str_in(outline_token_text(outline, at), "&& || and or { : ; then"))
            return is_reversed ? subject : 0;
        if (!is_reversed && compares(outline, at))
            return subject;
        subject = hash_mix(subject, outline->tokens.items[at].hash);
    }
    return 0;
}

static void extend(Chain *chain, const Outline *outline, uint32_t index, Arena *arena) {
    const Decision *decision = &outline->decisions.items[index];
    chain->end = (uint32_t)max_size(chain->end, decision->span.end);
    bool is_link = chain->links.count && array_last(chain->links) == chain->last;
    if (decision->kind == DECISION_ELSE_IF) {
        uint64_t subject = subject_of(outline, decision);
        is_link = subject && subject == subject_of(outline, &outline->decisions.items[chain->last]);
    }
    if (is_link)
        array_push(arena, chain->links, index);
    chain->last = index;
}

static bool goes_on(const Chain *chain, const Decision *decision) {
    return (decision->kind == DECISION_ELSE_IF || decision->kind == DECISION_ELSE) &&
           decision->function == chain->function && decision->level == chain->level;
}

static void take_in(Chain *chain, const Outline *outline, uint32_t index, Arena *arena) {
    const Decision *decision = &outline->decisions.items[index];
    if (goes_on(chain, decision))
        extend(chain, outline, index, arena);
    else
        chain->holds_decision |= decision->function == chain->function && decision->level > chain->level;
}

static void close_chain(ChainLink *links, const Chain *chain) {
    for (size_t i = 0; i < chain->links.count; i++)
        links[chain->links.items[i]] = chain->holds_decision ? LINK_OF_CHAIN : LINK_OF_FLAT_CHAIN;
}

const ChainLink *chains_find(const Outline *outline, Arena *arena) {
    ChainLink *links = arena_new(arena, ChainLink, outline->decisions.count);
    Array(Chain) open = {0};
    for (uint32_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        while (open.count && decision->span.start >= array_last(open).end &&
               !goes_on(&array_last(open), decision))
            close_chain(links, &open.items[--open.count]);
        if (open.count)
            take_in(&array_last(open), outline, i, arena);
        if (decision->kind == DECISION_IF)
            array_push(arena, open, (Chain){decision->function, decision->level, decision->span.end, i});
    }
    while (open.count)
        close_chain(links, &open.items[--open.count]);
    return links;
}
