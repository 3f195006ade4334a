#include "analyzers/change/descent.h"

#include "base/hash.h"
#include "base/map.h"
#include "model/token_code.h"

/* The base's function that gave one of the head's the most tokens. */
typedef struct {
    uint32_t position, tokens;
} Donor;

/* The tokens of one function's lines, by where they came from. */
typedef struct {
    uint32_t total, unmeasured;
    Donor exact; /* counting only lines that are unchanged, but for their variables */
    Donor alike; /* also those with other literals */
} Votes;

typedef struct {
    const Lineage *lineage;
    FunctionHistory history;
    Votes *votes;
    Map exact, alike; /* from a pair of positions to tokens */
} Poll;

static FunctionSide open_side(const Review *review, Arena *arena) {
    return (FunctionSide){.review = review, .first = arena_new(arena, uint32_t, review->files.count)};
}

static void add_file(FunctionSide *side, uint32_t file, Arena *arena) {
    const ReviewFile *source = &side->review->files.items[file];
    side->first[file] = (uint32_t)side->subjects.count;
    for (uint32_t i = 0; i < source->facts->functions.count; i++)
        array_push(arena, side->subjects,
                   (Subject){.identity = function_identity(source, i), .index = file, .partner = NO_INDEX});
}

static uint32_t function_of_token(const Facts *facts, uint32_t token) {
    uint32_t function = facts_function_at(facts, facts_line_of_token(facts, token));
    while (function != NO_INDEX && (token < facts->functions.items[function].first_token ||
                                    token >= facts->functions.items[function].end_token))
        function = facts->functions.items[function].parent;
    return function;
}

static void donate(Donor *best, Map *totals, uint32_t position, Donor gift) {
    gift.tokens = *map_at(totals, (uint64_t)position << 32 | gift.position) += gift.tokens;
    if (gift.tokens > best->tokens)
        *best = gift;
}

static void count_line(Poll *poll, uint32_t file, size_t line) {
    const Lineage *lineage = poll->lineage;
    const Facts *facts = lineage->head->files.items[file].facts;
    uint32_t last = facts_line_end(facts, line) - 1,
             weight = last + 1 - facts->token_lines.items[line].first_token;
    uint32_t middle = last - weight / 2, function = function_of_token(facts, middle);
    if (function == NO_INDEX)
        return;
    uint32_t position = poll->history.head.first[file] + function;
    Votes *votes = &poll->votes[position];
    Origin origin = lineage->files[file].origins[middle];
    votes->total += weight;
    if (origin.file == NO_INDEX)
        return;
    const Facts *source = lineage->base->files.items[origin.file].facts;
    uint32_t source_function = function_of_token(source, origin.token);
    bool is_exact = lineage_line(lineage, file, line) != LINE_EDITED;
    if (is_exact && (source_function == NO_INDEX || source->file.parse_errors > facts->file.parse_errors))
        votes->unmeasured += weight;
    if (source_function == NO_INDEX)
        return;
    Donor gift = {poll->history.base.first[origin.file] + source_function, weight};
    donate(&votes->alike, &poll->alike, position, gift);
    if (is_exact)
        donate(&votes->exact, &poll->exact, position, gift);
}

static uint32_t majority(Donor donor, uint32_t total) {
    return donor.tokens > 0 && donor.tokens * 2 >= total ? donor.position : NO_INDEX;
}

/* Whether the head's function holds nearly all that its ancestor did. */
static bool is_successor(const Poll *poll, uint32_t position) {
    uint32_t ancestor = poll->history.descents[position].ancestor;
    const FunctionFacts *before = ancestor == NO_INDEX ? NULL : side_function(&poll->history.base, ancestor);
    return before && poll->votes[position].exact.tokens * 5 >= (before->end_token - before->first_token) * 4;
}

static void pair_with_ancestors(Poll *poll, bool only_successors) {
    SubjectList *base = &poll->history.base.subjects, *head = &poll->history.head.subjects;
    for (uint32_t i = 0; i < head->count; i++) {
        uint32_t ancestor = poll->history.descents[i].ancestor;
        if (head->items[i].partner != NO_INDEX || ancestor == NO_INDEX ||
            base->items[ancestor].partner != NO_INDEX || (only_successors && !is_successor(poll, i)))
            continue;
        head->items[i].partner = ancestor;
        base->items[ancestor].partner = i;
    }
}

/* A hash of the function's keywords, punctuation and literals, in their places among its names. */
static uint64_t frame_of(const FunctionSide *side, uint32_t position) {
    const FunctionFacts *function = side_function(side, position);
    const TokenCode *tokens = side_file(side, position)->facts->tokens.items;
    uint64_t hash = 0;
    for (uint32_t at = function->first_token; at < function->end_token; at++)
        hash =
            hash_mix(hash, code_is_name(tokens[at]) || code_class(tokens[at]) == CODE_FIXED ? 0 : tokens[at]);
    return hash;
}

static SubjectList framed(const FunctionSide *side, Arena *arena) {
    SubjectList subjects = {0};
    for (uint32_t i = 0; i < side->subjects.count; i++) {
        array_push(arena, subjects, side->subjects.items[i]);
        if (subjects.items[i].partner == NO_INDEX)
            subjects.items[i].identity.body = frame_of(side, i);
    }
    return subjects;
}

/* A new prefix for a library's functions, types and constants leaves no line as it was. */
static void pair_wholly_renamed(FunctionHistory *history, Arena *arena) {
    SubjectList base = framed(&history->base, arena), head = framed(&history->head, arena);
    match_subjects(&base, &head, BY_BODY, arena);
    for (uint32_t i = 0; i < head.count; i++) {
        uint32_t partner = history->head.subjects.items[i].partner = head.items[i].partner;
        if (partner != NO_INDEX)
            history->base.subjects.items[partner].partner = i;
    }
}

/* A body that lives on under another name counts for more than whatever took its old name. */
static void pair_functions(Poll *poll, Arena *arena) {
    SubjectList *base = &poll->history.base.subjects, *head = &poll->history.head.subjects;
    match_subjects(base, head, BY_PLACE | BY_SIGNATURE | BY_BODY, arena);
    pair_with_ancestors(poll, true);
    match_surely(base, head, arena);
    pair_with_ancestors(poll, false);
    match_subjects(base, head, BY_PLACE | IF_UNIQUE, arena);
    pair_wholly_renamed(&poll->history, arena);
}

/* Lines with other literals are weak evidence, so they count only as a part taken from a function that is
 * still there. */
static void adopt_edited_parts(Poll *poll) {
    for (size_t i = 0; i < poll->history.head.subjects.count; i++) {
        uint32_t donor = majority(poll->votes[i].alike, poll->votes[i].total);
        if (poll->history.descents[i].ancestor == NO_INDEX && donor != NO_INDEX &&
            poll->history.base.subjects.items[donor].partner != NO_INDEX)
            poll->history.descents[i].ancestor = donor;
    }
}

FunctionHistory descent_trace(const Lineage *lineage, Arena *arena) {
    Poll poll = {lineage,
                 {open_side(lineage->base, arena), open_side(lineage->head, arena)},
                 NULL,
                 {.arena = arena},
                 {.arena = arena}};
    FunctionHistory *history = &poll.history;
    for (uint32_t file = 0; file < lineage->base->files.count; file++)
        if (lineage->claimed[file])
            add_file(&history->base, file, arena);
    for (uint32_t file = 0; file < lineage->head->files.count; file++)
        if (lineage->files[file].origins)
            add_file(&history->head, file, arena);
    size_t count = history->head.subjects.count;
    poll.votes = arena_new(arena, Votes, count);
    for (uint32_t file = 0; file < lineage->head->files.count; file++)
        for (size_t line = 0;
             lineage->files[file].origins && line < lineage->head->files.items[file].facts->token_lines.count;
             line++)
            count_line(&poll, file, line);
    history->descents = arena_new(arena, Descent, count);
    for (size_t i = 0; i < count; i++)
        history->descents[i] = (Descent){majority(poll.votes[i].exact, poll.votes[i].total),
                                         poll.votes[i].unmeasured * 5 > poll.votes[i].total * 4};
    pair_functions(&poll, arena);
    adopt_edited_parts(&poll);
    return poll.history;
}
