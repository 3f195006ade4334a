#include "base/buffer.h"
#include "base/hash.h"
#include "rules/duplication/groups.h"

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
                  file_option(file, &rule_duplicate_code, &option_min_tokens),
                  place->is_added ? "are" : "have", clone->is_exact ? "an exact" : "a renamed",
                  place->is_added ? "of" : "at");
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

static Finding clone_finding(const Review *review, uint32_t clone, size_t own, Arena *arena) {
    const Clone *group = &review->clones.items[clone];
    const ClonePlace *place = &group->places.items[own];
    const ReviewFile *file = &review->files.items[place->file];
    Finding finding =
        finding_start(review, &rule_duplicate_code, place->file, facts_function_at(file->facts, place->line));
    finding.clone = clone;
    finding.line = place->line;
    finding.end_line = place->end_line;
    finding.value = group->tokens;
    finding.limit = file_option(file, &rule_duplicate_code, &option_min_tokens);
    finding.message = describe_clone(review, group, own, arena);
    finding.identity = clone_identity(review, group);
    return finding;
}

static void check_project(const Check *check) {
    groups_report(check, false, clone_finding);
}

static void blame(Finding *finding, const Comparison *comparisons, size_t count, Arena *arena) {
    groups_blame(finding, comparisons, count, clone_finding, arena);
}

/* A clone is new if the change wrote one of its places. Moving it, editing it, or making two old
 * stretches alike adds no duplication to blame anyone for. */
static bool is_written_anew(const Lineage *lineage, const Clone *clone, ClonePlace place) {
    const Origin *origins = lineage->files[place.file].origins;
    double least =
        file_option(&lineage->head->files.items[place.file], &rule_duplicate_code, &option_min_tokens);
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

static void compare(const Comparison *comparison, const Rule *rule) {
    const Review *base = comparison->lineage.base, *head = comparison->lineage.head;
    uint8_t **marks = still_duplicated(comparison);
    for (size_t i = 0; i < head->findings.count; i++)
        if (head->findings.items[i].rule == rule)
            judge(comparison, i);
    for (size_t i = 0; i < base->findings.count; i++)
        if (base->findings.items[i].rule == rule)
            comparison->survives[i] = survives(&base->clones.items[base->findings.items[i].clone], marks);
}

const Rule rule_duplicate_code = {
    .id = "duplicate-code",
    .severity = SEVERITY_WARNING,
    .options = {{&option_min_tokens, 100},
                {&option_min_lines, 10},
                {&option_include_tests, false},
                {&option_include_translations, false}},
    .cost = {10, 0.05, PART_DUPLICATION, 1},
    .what = "The same code stands in several places, exactly or with its variables renamed.",
    .why = "A fix made in one copy is missed in the others.",
    .bad = "--- orders.py\n"
           "def order_total(order):\n"
           "    total = sum(line.price * line.count for line in order.lines)\n"
           "    return total * (1 - order.discount) + order.shipping\n"
           "--- quotes.py\n"
           "def quote_total(quote):\n"
           "    total = sum(line.price * line.count for line in quote.lines)\n"
           "    return total * (1 - quote.discount) + quote.shipping\n",
    .good = "--- prices.py\n"
            "def total(sale):\n"
            "    total = sum(line.price * line.count for line in sale.lines)\n"
            "    return total * (1 - sale.discount) + sale.shipping\n",
    .example_options = "min_tokens=30 min_lines=2",
    .action = "Share the code copied in",
    .advice = "Keep one copy as a function, and pass in what differs.",
    .check_project = check_project,
    .compare = compare,
    .blame = blame,
    .needs_all_files = true,
    .known_by = KNOWN_BY_BODY,
};
