#include "engine/explain/partner.h"

#include <math.h>

#include "analyzers/similar/likeness.h"
#include "base/encoding.h"
#include "base/path.h"
#include "engine/explain/alignment.h"
#include "engine/measure.h"
#include "model/secrets.h"

typedef struct {
    uint32_t file, function;
} FunctionPlace;

typedef struct {
    const Review *review;
    FunctionPlace own, other;
    const Clone *clone; /* NULL until a partner is found */
    size_t shared;      /* the tokens of its own that are in that clone */
} Pick;

static const Facts *facts_of(const Review *review, FunctionPlace spot) {
    return review->files.items[spot.file].facts;
}

static const FunctionFacts *function_of(const Review *review, FunctionPlace spot) {
    return &facts_of(review, spot)->functions.items[spot.function];
}

static bool locate(FunctionPlace *out, const Review *review, const FunctionFacts *wanted) {
    for (uint32_t file = 0; file < review->files.count; file++) {
        const ReviewFile *source = &review->files.items[file];
        for (uint32_t i = 0; source->is_reported && i < source->facts->functions.count; i++) {
            const FunctionFacts *function = &source->facts->functions.items[i];
            *out = (FunctionPlace){file, i};
            if (function->line == wanted->line && function->column == wanted->column &&
                function->body == wanted->body)
                return true;
        }
    }
    return false;
}

/* A link between whole functions counts for more than any duplicated part. */
static void try_similar(Pick *pick, const Clone *clone) {
    for (size_t i = 0; i < clone->places.count; i++) {
        const ClonePlace *place = &clone->places.items[i], *partner = &clone->places.items[place->partner];
        if (place->file == pick->own.file && place->function == pick->own.function)
            *pick = (Pick){pick->review, pick->own, {partner->file, partner->function}, clone, SIZE_MAX};
    }
}

/* The innermost function that holds the tokens, or NO_INDEX. */
static uint32_t function_around(const Facts *facts, size_t first, size_t end) {
    uint32_t found = NO_INDEX;
    for (uint32_t i = 0; i < facts->functions.count && facts->functions.items[i].first_token <= first; i++)
        found = facts->functions.items[i].end_token >= end ? i : found;
    return found;
}

static void try_duplicate(Pick *pick, const Clone *clone) {
    const FunctionFacts *own = function_of(pick->review, pick->own);
    for (size_t i = 0; i < clone->places.count; i++) {
        const ClonePlace *place = &clone->places.items[i], *other = &clone->places.items[i == 0];
        size_t from = max_size(own->first_token, place->token),
               to = min_size(own->end_token, place->token + clone->tokens);
        if (place->file != pick->own.file || to < from + CLONE_TOKENS_FLOOR || to - from <= pick->shared)
            continue;
        FunctionPlace spot = {other->file, function_around(pick->review->files.items[other->file].facts,
                                                           from - place->token + other->token,
                                                           to - place->token + other->token)};
        if (spot.function != NO_INDEX && (spot.file != pick->own.file || spot.function != pick->own.function))
            *pick = (Pick){pick->review, pick->own, spot, clone, to - from};
    }
}

static double similarity_of(const Pick *pick, Arena *arena) {
    TokenRun a = function_tokens(facts_of(pick->review, pick->own), pick->own.function),
             b = function_tokens(facts_of(pick->review, pick->other), pick->other.function);
    if (max_size(a.count, b.count) > MOST_COMPARED_TOKENS)
        return NAN;
    Wording left = wording_of(a, arena), right = wording_of(b, arena);
    return likeness_of_tokens(arena_new(arena, Comparer, 1), &left, &right) / 100.0;
}

static Str lines_of(Str text, const FunctionFacts *function) {
    Str line;
    for (uint32_t number = 1; number < function->start_line; number++)
        str_split(&text, '\n', &line);
    Str rest = text;
    for (uint32_t number = function->start_line; number <= function->end_line; number++)
        str_split(&rest, '\n', &line);
    return str_slice(text, 0, text.size - rest.size);
}

static bool describe(Explanation *explanation, const Pick *pick, const char *top, Arena *arena, Error *err) {
    const ReviewFile *file = &pick->review->files.items[pick->other.file];
    const FunctionFacts *function = function_of(pick->review, pick->other);
    FileContents contents;
    int code = file_read(&contents, path_join(arena, top, file->project_path),
                         (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE, arena);
    if (code != 0)
        return fail(err, "cannot read %s: %s. Try again.", file->path, file_error_text(code));
    Listing own = {facts_of(pick->review, pick->own), explanation->source, explanation->function.start_line},
            other = {
                file->facts,
                lines_of(secrets_blank(file->found, text_decode(contents.bytes, arena), 1, arena), function),
                function->start_line};
    explanation->partner =
        (Partner){.path = str_copy(arena, str_of(file->path)),
                  .name = str_copy(arena, str_of(facts_text(file->facts, function->qualified_name))),
                  .kind = clone_kind(pick->clone),
                  .line = function->line,
                  .end_line = function->end_line,
                  .similarity = similarity_of(pick, arena),
                  .rows = align_listings(own, other, arena)};
    return true;
}

bool explain_partner(Explanation *explanation, const Review *review, const char *top, Arena *arena,
                     Error *err) {
    Pick pick = {.review = review};
    if (!locate(&pick.own, review, &explanation->function))
        return true;
    for (size_t i = 0; i < review->clones.count; i++) {
        const Clone *clone = &review->clones.items[i];
        (clone->is_similar ? try_similar : try_duplicate)(&pick, clone);
    }
    return !pick.clone || describe(explanation, &pick, top, arena, err);
}
