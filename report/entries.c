#include "report/entries.h"

#include "base/buffer.h"
#include "base/map.h"
#include "model/explanation.h"
#include "report/wording.h"

EntryList entries_of(const Review *review, Arena *arena) {
    IndexList order = findings_by_gravity(review, arena);
    Map positions = {.arena = arena};
    EntryList entries = {0};
    for (size_t i = 0; i < order.count; i++) {
        const Finding *finding = &review->findings.items[order.items[i]];
        uint64_t key = hash_mix((uint64_t)finding->function << 32 | finding->file,
                                finding_counts(finding) ? 0 : finding->state);
        size_t position = finding->rule->measure ? map_index(&positions, key, entries.count) : entries.count;
        if (position >= entries.count)
            array_push(arena, entries, (Entry){0});
        Entry *entry = &entries.items[position];
        array_push(arena, entry->findings, finding);
    }
    return entries;
}

const char *entry_text(Entry entry, Arena *arena) {
    Buffer text = {.arena = arena};
    buffer_printf(&text, "%s", finding_text(arena, entry_lead(entry)));
    for (size_t i = 1; i < entry.findings.count; i++) {
        const Finding *finding = entry.findings.items[i];
        Str phrase = str_replace(arena, str_of(finding->rule->measure_phrase), "{}",
                                 number_text(arena, finding->value));
        buffer_printf(&text, "%s%s (limit %.10g", i == 1 ? "; also " : ", ", phrase.data, finding->limit);
        if (finding->previous < finding->value)
            buffer_printf(&text, ", was %.10g", finding->previous);
        buffer_add_byte(&text, ')');
    }
    return buffer_str(&text).data;
}

const char *entry_rules(Entry entry, Arena *arena) {
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < entry.findings.count; i++)
        buffer_printf(&text, "%s%s", i ? ", " : "", entry.findings.items[i]->rule->id);
    return buffer_str(&text).data;
}

const char *extraction_sentence(const Finding *finding, Arena *arena) {
    const Extraction *block = finding->remedy ? &finding->remedy->extraction : NULL;
    if (!block || !block->construct)
        return NULL;
    return arena_printf(arena,
                        "Extract the %s at lines %u-%u: that leaves %u here, and %u in the new function.",
                        block->construct, block->line, block->end_line, block->remaining, block->extracted);
}

const char *entry_suppression(Entry entry, Arena *arena) {
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < entry.findings.count; i++) {
        const Finding *finding = entry.findings.items[i];
        if (finding->severity != SEVERITY_ERROR || finding->rule->is_unsuppressible)
            continue;
        buffer_printf(&text, "%s%s", text.size ? ", " : "assay-ignore ", finding->rule->id);
        if (finding->rule->measure)
            buffer_printf(&text, "<=%.10g", finding->value);
    }
    return text.size ? arena_printf(arena, "%s: REASON", buffer_str(&text).data) : NULL;
}

RelatedList related_places(const Review *review, const Finding *finding, Arena *arena) {
    enum { MOST_PLACES = 5 };
    RelatedList list = {0};
    if (finding->related.path)
        array_push(arena, list, finding->related);
    const Clone *clone = finding->clone == NO_INDEX ? NULL : &review->clones.items[finding->clone];
    for (size_t i = 0; clone && i < clone->places.count && list.count < MOST_PLACES; i++) {
        const ClonePlace *place = &clone->places.items[i];
        if (place->file != finding->file || place->line != finding->line)
            array_push(arena, list,
                       (Related){review->files.items[place->file].path,
                                 place->is_added ? "another new copy" : "the same code", place->line});
    }
    return list;
}
