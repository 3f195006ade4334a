/* A clone is new if the change wrote one of its places. Moving it, editing it, or making two old
 * stretches alike adds no duplication to blame anyone for. */
#include "gates/comparison.h"

static bool is_written_anew(const Lineage *lineage, const Clone *clone, ClonePlace place) {
    const Origin *origins = lineage->files[place.file].origins;
    double least = file_option(&lineage->head->files.items[place.file], RULE_DUPLICATE, OPTION_MIN_TOKENS);
    uint32_t added = 0, run = 0;
    for (uint32_t i = 0; origins && i < clone->tokens && run < least; i++) {
        run = origins[place.token + i].file == NO_INDEX ? run + 1 : 0;
        added += run > 0;
    }
    return run >= least || added * 2 > clone->tokens;
}

static void judge(const Comparison *comparison, size_t index) {
    const Review *head = comparison->lineage.head;
    uint32_t number = head->findings.items[index].clone;
    const Clone *clone = &head->clones.items[number];
    bool *added = comparison->added_places[number] = arena_new(comparison->arena, bool, clone->places.count);
    comparison->outcomes[index].state = STATE_OLD;
    for (size_t i = 0; i < clone->places.count; i++) {
        ClonePlace place = clone->places.items[i];
        added[i] = !place.is_suppressed && is_written_anew(&comparison->lineage, clone, place);
        if (added[i] && head->files.items[place.file].is_reported)
            comparison->outcomes[index].state = STATE_NEW;
    }
}

/* For each token of the base's touched files, whether it is in a clone now. */
static uint8_t **still_duplicated(const Comparison *comparison) {
    const Lineage *lineage = &comparison->lineage;
    uint8_t **marks = arena_new(comparison->arena, uint8_t *, lineage->base->files.count);
    for (size_t i = 0; i < lineage->base->files.count; i++)
        if (lineage->claimed[i])
            marks[i] =
                arena_new(comparison->arena, uint8_t, lineage->base->files.items[i].facts->tokens.count);
    for (size_t i = 0; i < lineage->head->clones.count; i++) {
        const Clone *clone = &lineage->head->clones.items[i];
        for (size_t j = 0; !clone->is_similar && j < clone->places.count; j++) {
            const Origin *origins = lineage->files[clone->places.items[j].file].origins;
            for (uint32_t at = clone->places.items[j].token, left = clone->tokens; origins && left > 0;
                 at++, left--)
                if (origins[at].file != NO_INDEX)
                    marks[origins[at].file][origins[at].token] = true;
        }
    }
    return marks;
}

static bool survives(const Clone *clone, uint8_t *const *marks) {
    size_t places = 0;
    for (size_t i = 0; i < clone->places.count; i++) {
        ClonePlace place = clone->places.items[i];
        uint32_t kept = 0;
        for (uint32_t j = 0; marks[place.file] && j < clone->tokens; j++)
            kept += marks[place.file][place.token + j];
        places += !marks[place.file] || kept * 2 >= clone->tokens;
    }
    return places > 1;
}

void compare_clones(const Comparison *comparison) {
    const Review *base = comparison->lineage.base, *head = comparison->lineage.head;
    uint8_t **marks = still_duplicated(comparison);
    for (size_t i = 0; i < head->findings.count; i++)
        if (head->findings.items[i].rule == RULE_DUPLICATE)
            judge(comparison, i);
    for (size_t i = 0; i < base->findings.count; i++)
        if (base->findings.items[i].rule == RULE_DUPLICATE)
            comparison->survives[i] = survives(&base->clones.items[base->findings.items[i].clone], marks);
}
