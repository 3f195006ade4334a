#include "gates/baseline/baseline.h"

#include "analyzers/change/matching.h"
#include "base/hash.h"
#include "base/map.h"
#include "gates/baseline/successors.h"
#include "gates/findings.h"

static bool is_rule(const BaselineEntry *entry, const Rule *rule) {
    return strcmp(entry->rule, rule->id) == 0;
}

static KnownBy known_by(const BaselineEntry *entry) {
    const Rule *rule = builtin_rule_find(entry->rule);
    return rule ? rule->known_by : KNOWN_BY_SIGNATURE;
}

static BaselineEntry place_entry(const Review *review, const Clone *clone, const ClonePlace *place) {
    const ReviewFile *file = &review->files.items[place->file];
    if (clone->is_similar)
        return (BaselineEntry){rule_similar_code.id, function_identity(file, place->function), NAN};
    Identity identity = function_identity(file, facts_function_at(file->facts, place->line));
    identity.signature = 0;
    identity.body = clone->shape;
    return (BaselineEntry){rule_duplicate_code.id, identity, clone->tokens};
}

static void add_clone_entries(Baseline *entries, const Review *review, const Clone *clone, Arena *arena) {
    for (size_t i = 0; i < clone->places.count; i++)
        array_push(arena, *entries, place_entry(review, clone, &clone->places.items[i]));
}

static void add_cycle_entries(Baseline *entries, const Review *review, const CycleGroup *cycle_group,
                              Arena *arena) {
    for (size_t i = 0; i < cycle_group->files.count; i++) {
        const ReviewFile *file = &review->files.items[cycle_group->files.items[i]];
        Identity identity = {file->project_path, "", 0, file->facts->file.body};
        array_push(arena, *entries,
                   (BaselineEntry){.rule = rule_import_cycle.id, .identity = identity, .value = NAN});
    }
}

static BaselineEntry finding_entry(const Review *review, const Finding *finding) {
    const Facts *facts = finding->rule->measure ? review->files.items[finding->file].facts : NULL;
    return (BaselineEntry){finding->rule->id, finding->identity, finding->value, .facts = facts,
                           .function = finding->function};
}

/* `owners` gets the index of each entry's finding. */
static Baseline list_entries(IndexList *owners, const Review *review, Arena *arena) {
    Baseline entries = {0};
    for (uint32_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        if (finding->state == STATE_SUPPRESSED || finding->rule == &rule_new_suppression)
            continue;
        if (finding->cycle_group)
            add_cycle_entries(&entries, review, finding->cycle_group, arena);
        else if (finding->clone != NO_INDEX)
            add_clone_entries(&entries, review, &review->clones.items[finding->clone], arena);
        else
            array_push(arena, entries, finding_entry(review, finding));
        while (owners->count < entries.count)
            array_push(arena, *owners, i);
    }
    return entries;
}

Baseline baseline_of(const Review *review, Arena *arena) {
    IndexList owners = {0};
    return list_entries(&owners, review, arena);
}

static SubjectList subjects_of(const Baseline *baseline, Arena *arena) {
    SubjectList subjects = {0};
    for (uint32_t i = 0; i < baseline->count; i++) {
        const BaselineEntry *entry = &baseline->items[i];
        Subject subject = {entry->identity, (uint32_t)hash_str(str_of(entry->rule)), i, NO_INDEX,
                           known_by(entry) == KNOWN_BY_BODY};
        /* What may still be in its own file cannot have moved to another. */
        subject.needs_place = entry->is_unseen;
        array_push(arena, subjects, subject);
    }
    return subjects;
}

/* An edit changes a clone's shape, and may split it. So a place that matched nothing draws on the
 * tokens of its file's clone entries that matched nothing either; it may have grown to twice those. */
static void match_edited_clones(const Baseline *earlier, const Baseline *later, const SubjectList *old,
                                SubjectList *new, Arena *arena) {
    Map spare = {.arena = arena}, source = {.arena = arena};
    for (uint32_t i = 0; i < earlier->count; i++) {
        if (old->items[i].partner != NO_INDEX || !is_rule(&earlier->items[i], &rule_duplicate_code))
            continue;
        uint64_t path = hash_str(str_of(earlier->items[i].identity.path));
        *map_at(&spare, path) += (uint32_t)fmax(0, fmin(earlier->items[i].value, INT32_MAX));
        *map_at(&source, path) = i;
    }
    for (size_t i = 0; i < later->count; i++) {
        if (new->items[i].partner != NO_INDEX || !is_rule(&later->items[i], &rule_duplicate_code))
            continue;
        uint64_t path = hash_str(str_of(later->items[i].identity.path));
        uint32_t *tokens = map_at(&spare, path);
        if (*tokens == 0 || *tokens * 2.0 < later->items[i].value)
            continue;
        *tokens -= (uint32_t)fmax(0, fmin(*tokens, later->items[i].value));
        new->items[i].partner = map_get(&source, path);
    }
}

/* An edit turns an accepted duplicate into a similar function, which is no more than was accepted. */
static void match_drifted_clones(const Baseline *earlier, const Baseline *later, SubjectList *new,
                                 Arena *arena) {
    Map duplicates = {.arena = arena};
    for (uint32_t i = 0; i < earlier->count; i++)
        if (is_rule(&earlier->items[i], &rule_duplicate_code))
            *map_at(&duplicates, identity_place(&earlier->items[i].identity)) = i + 1;
    for (size_t i = 0; i < later->count; i++)
        if (new->items[i].partner == NO_INDEX && is_rule(&later->items[i], &rule_similar_code))
            new->items[i].partner = map_get(&duplicates, identity_place(&later->items[i].identity)) - 1;
}

static bool are_strangers(const BaselineEntry *a, const BaselineEntry *b) {
    BodySketch then = baseline_sketch(a), now = baseline_sketch(b);
    return then.digits[0] && now.digits[0] && !body_sketch_likeness(&then, &now);
}

/* Many files have a `main` or a `run`, so in another file the name is not enough. */
static void match_moved(const Baseline *earlier, const Baseline *later, SubjectList *old, SubjectList *new,
                        Arena *arena) {
    IndexList unmatched = {0};
    for (uint32_t i = 0; i < new->count; i++)
        if (new->items[i].partner == NO_INDEX)
            array_push(arena, unmatched, i);
    match_subjects(old, new, BY_NAME | BY_SIGNATURE | IF_UNIQUE, arena);
    for (size_t i = 0; i < unmatched.count; i++) {
        uint32_t *partner = &new->items[unmatched.items[i]].partner;
        if (*partner != NO_INDEX &&
            are_strangers(&earlier->items[*partner], &later->items[unmatched.items[i]])) {
            old->items[*partner].partner = NO_INDEX;
            *partner = NO_INDEX;
        }
    }
}

/* Another tool's finding is known by the text of its line, which wrapping changes. */
static void match_rewrapped(const Baseline *earlier, SubjectList *old, SubjectList *new, Arena *arena) {
    for (size_t i = 0; i < earlier->count; i++)
        old->items[i].needs_body |= !is_tool_rule(earlier->items[i].rule);
    match_subjects(old, new, BY_PLACE | IF_AS_MANY, arena);
}

/* A function stays itself when its parameters change. Of any other finding, the signature is its content. */
static void match_resigned(const Baseline *earlier, SubjectList *old, SubjectList *new, Arena *arena) {
    bool *needed_body = arena_new(arena, bool, earlier->count);
    for (size_t i = 0; i < earlier->count; i++) {
        needed_body[i] = old->items[i].needs_body;
        old->items[i].needs_body |= known_by(&earlier->items[i]) != KNOWN_BY_FUNCTION;
    }
    match_subjects(old, new, BY_PLACE | IF_UNIQUE, arena);
    for (size_t i = 0; i < earlier->count; i++)
        old->items[i].needs_body = needed_body[i];
}

uint32_t *baseline_match(const Baseline *earlier, const Baseline *later, Arena *arena) {
    SubjectList old = subjects_of(earlier, arena), new = subjects_of(later, arena);
    match_surely(&old, &new, arena);
    /* There is no old code to compare with, so what is left goes by its place alone. */
    match_subjects(&old, &new, BY_PLACE | BY_SIGNATURE, arena);
    match_resigned(earlier, &old, &new, arena);
    match_moved(earlier, later, &old, &new, arena);
    match_rewrapped(earlier, &old, &new, arena);
    match_edited_clones(earlier, later, &old, &new, arena);
    match_drifted_clones(earlier, later, &new, arena);
    uint32_t *partners = arena_new(arena, uint32_t, later->count);
    for (size_t i = 0; i < new.count; i++)
        partners[i] = new.items[i].partner;
    return partners;
}

/* The review's findings as entries, each with its finding and with its entry in a baseline. */
typedef struct {
    Baseline now;
    IndexList owners;
    uint32_t *partners;
    const bool *is_split; /* for each of the baseline's */
} Pairing;

static Pairing pair_with_review(const Baseline *baseline, const Review *review, Arena *arena) {
    Pairing pairing = {0};
    pairing.now = list_entries(&pairing.owners, review, arena);
    pairing.partners = baseline_match(baseline, &pairing.now, arena);
    pairing.is_split = baseline_find_successors(pairing.partners, pairing.owners, baseline, review, arena);
    return pairing;
}

static double accepted_value(const Finding *finding, const BaselineEntry *entry, const BaselineEntry *now) {
    if (isnan(finding->value))
        return 0;
    /* Reformatting can add lines, but no code. */
    bool is_same = finding->rule->counts_lines && entry->identity.body == now->identity.body;
    return finding->clone != NO_INDEX || finding->cycle_group || is_same ? finding->value : entry->value;
}

void baseline_apply(Review *review, const Baseline *baseline, Arena *arena) {
    Pairing pairing = pair_with_review(baseline, review, arena);
    IndexList owners = pairing.owners;
    const uint32_t *partners = pairing.partners;
    for (size_t i = 0; i < owners.count; i++) {
        Finding *finding = &review->findings.items[owners.items[i]];
        bool lacks_a_place = i > 0 && owners.items[i - 1] == owners.items[i] && isnan(finding->accepted);
        if (partners[i] == NO_INDEX || lacks_a_place)
            finding->accepted = NAN;
        else
            finding->accepted = accepted_value(finding, &baseline->items[partners[i]], &pairing.now.items[i]);
    }
}

/* Whether the review cannot tell if the entry's finding is still there. */
static bool is_beyond_review(const BaselineEntry *entry, const Settings *settings) {
    return entry->is_unseen || entry->is_broken ||
           (!registry_find(settings->registry, entry->rule) &&
            !registry_ran_tool(settings->registry, entry->rule));
}

static uint64_t path_and_rule(const BaselineEntry *entry) {
    return hash_mix(hash_str(str_of(entry->identity.path)), hash_str(str_of(entry->rule)));
}

static BaselineEntry lowered(BaselineEntry entry, const BaselineEntry *successor) {
    if (successor->value < entry.value) {
        entry.value = successor->value;
        entry.identity.body = successor->identity.body;
        entry.sketch = baseline_sketch(successor);
    }
    return entry;
}

Baseline baseline_tighten(const Baseline *baseline, const Review *review, Arena *arena) {
    Pairing pairing = pair_with_review(baseline, review, arena);
    Baseline kept = {0};
    const BaselineEntry **successors = arena_new(arena, const BaselineEntry *, baseline->count);
    Map drawn_on = {.arena = arena}; /* the clone entries of files with an edited clone */
    for (size_t i = 0; i < pairing.now.count; i++) {
        const BaselineEntry *now = &pairing.now.items[i];
        uint32_t partner = pairing.partners[i];
        if (partner == NO_INDEX)
            continue;
        *map_at(&drawn_on, path_and_rule(now)) |=
            is_rule(now, &rule_duplicate_code) &&
            baseline->items[partner].identity.body != now->identity.body;
        successors[partner] = now;
    }
    for (size_t i = 0; i < baseline->count; i++) {
        BaselineEntry entry = baseline->items[i];
        if (is_beyond_review(&entry, review->settings) || pairing.is_split[i] ||
            map_get(&drawn_on, path_and_rule(&entry)))
            array_push(arena, kept, entry);
        else if (successors[i])
            array_push(arena, kept, lowered(entry, successors[i]));
    }
    return kept;
}
