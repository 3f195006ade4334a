/* A group of clones is one finding, shown at one of its places. */
#include "base/buffer.h"
#include "base/hash.h"
#include "gates/findings.h"

enum { PLACES_IN_MESSAGE = 2 };

static void list_other_places(Buffer *text, const Review *review, const Clone *clone, size_t own) {
    size_t shown = 0, count = clone->places.count;
    /* Two rounds: the places that a change did not add come first, since they are the originals. */
    for (size_t i = 0; i < 2 * count && shown < PLACES_IN_MESSAGE; i++) {
        size_t index = i < count ? i : i - count;
        const ClonePlace *place = &clone->places.items[index];
        if (index != own && place->is_added == (i >= count))
            buffer_printf(text, "%s%s:%u-%u", shown++ ? ", " : "", review->files.items[place->file].path,
                          place->line, place->end_line);
    }
    if (count - 1 > shown)
        buffer_printf(text, " and %zu more", count - 1 - shown);
}

static const char *describe_clone(const Review *review, const Clone *clone, size_t own, Arena *arena) {
    Buffer text = {.arena = arena};
    const ClonePlace *place = &clone->places.items[own];
    const ReviewFile *file = &review->files.items[place->file];
    LineRange lines = facts_token_lines(file->facts, place->token, clone->tokens);
    buffer_printf(&text, "%zu code lines (%u tokens, limit %.0f) %s %s copy %s ",
                  lines.last - lines.first + 1, clone->tokens,
                  file_option(file, RULE_DUPLICATE, OPTION_MIN_TOKENS), place->is_added ? "are" : "have",
                  clone->is_exact ? "an exact" : "a renamed", place->is_added ? "of" : "at");
    list_other_places(&text, review, clone, own);
    return buffer_str(&text).data;
}

/* A group is known by its first place and by the files of the others, wherever it is reported. */
static Identity clone_identity(const Review *review, const Clone *clone) {
    const ClonePlace *first = &clone->places.items[0];
    const ReviewFile *file = &review->files.items[first->file];
    Identity identity = function_identity(file, facts_function_at(file->facts, first->line));
    identity.body = clone->shape;
    identity.signature = 0;
    for (size_t i = 1; i < clone->places.count; i++)
        identity.signature = (uint32_t)hash_mix(
            identity.signature,
            hash_str(str_of(review->files.items[clone->places.items[i].file].project_path)));
    return identity;
}

Finding clone_finding(const Review *review, uint32_t clone, size_t own, Arena *arena) {
    const Clone *group = &review->clones.items[clone];
    if (group->is_similar)
        return similar_finding(review, clone, own, arena);
    const ClonePlace *place = &group->places.items[own];
    const ReviewFile *file = &review->files.items[place->file];
    Finding finding =
        finding_start(review, RULE_DUPLICATE, place->file, facts_function_at(file->facts, place->line));
    finding.clone = clone;
    finding.line = place->line;
    finding.end_line = place->end_line;
    finding.value = group->tokens;
    finding.limit = file_option(file, RULE_DUPLICATE, OPTION_MIN_TOKENS);
    finding.message = describe_clone(review, group, own, arena);
    finding.identity = clone_identity(review, group);
    return finding;
}

void clone_mark(const Review *review, const Clone *clone, uint8_t **marks, uint8_t mark) {
    for (size_t i = 0; i < clone->places.count; i++) {
        ClonePlace place = clone->places.items[i];
        LineRange lines =
            facts_token_lines(review->files.items[place.file].facts, place.token, clone->tokens);
        if (marks[place.file])
            memset(marks[place.file] + lines.first, mark, lines.last - lines.first + 1);
    }
}
