#include "analyzers/change/matching.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"

static bool takes_part(const Subject *subject, unsigned keys) {
    if (subject->partner != NO_INDEX || (subject->needs_body && !(keys & BY_BODY)) ||
        (subject->needs_place && !(keys & BY_PLACE)))
        return false;
    return !(keys & IF_UNIQUE) || !str_ends(str_of(subject->identity.function), ANONYMOUS);
}

static uint64_t key_of(const Subject *subject, unsigned keys) {
    const Identity *identity = &subject->identity;
    uint64_t key = hash_mix(subject->kind, keys & BY_BODY ? identity->body : 0);
    if (keys & BY_PLACE)
        key = hash_mix(key, identity_place(identity));
    if (keys & BY_NAME)
        key = hash_mix(
            key, hash_str(str_of(*identity->function ? identity->function : path_name(identity->path))));
    return hash_mix(key, keys & BY_SIGNATURE ? identity->signature : 0);
}

/* How many subjects have each key, where that matters. */
static Map count_keys(const SubjectList *subjects, unsigned keys, Arena *scratch) {
    Map counts = {.arena = scratch};
    for (size_t i = 0; (keys & (IF_UNIQUE | IF_AS_MANY)) && i < subjects->count; i++)
        *map_at(&counts, key_of(&subjects->items[i], keys)) += takes_part(&subjects->items[i], keys);
    return counts;
}

void match_subjects(SubjectList *earlier, SubjectList *later, unsigned keys, Arena *scratch) {
    Map first = {.arena = scratch};
    uint32_t *next = arena_new(scratch, uint32_t, earlier->count);
    for (size_t i = earlier->count; i-- > 0;) {
        if (!takes_part(&earlier->items[i], keys))
            continue;
        uint32_t *head = map_at(&first, key_of(&earlier->items[i], keys));
        next[i] = *head;
        *head = (uint32_t)i + 1;
    }
    Map earlier_counts = count_keys(earlier, keys, scratch), later_counts = count_keys(later, keys, scratch);
    for (uint32_t i = 0; i < later->count; i++) {
        uint64_t key = key_of(&later->items[i], keys);
        uint32_t head = takes_part(&later->items[i], keys) ? map_get(&first, key) : 0;
        uint32_t count = map_get(&later_counts, key);
        if (!head || count != map_get(&earlier_counts, key) || ((keys & IF_UNIQUE) && count > 1))
            continue;
        later->items[i].partner = head - 1;
        earlier->items[head - 1].partner = i;
        *map_at(&first, key) = next[head - 1];
    }
}

void match_surely(SubjectList *earlier, SubjectList *later, Arena *scratch) {
    match_subjects(earlier, later, BY_PLACE | BY_SIGNATURE | BY_BODY, scratch);
    match_subjects(earlier, later, BY_PLACE | BY_SIGNATURE | IF_UNIQUE, scratch);
    match_subjects(earlier, later, BY_BODY, scratch);
}

Subject finding_subject(const Finding *finding, size_t index) {
    return (Subject){finding->identity, finding->rule_index, (uint32_t)index, NO_INDEX,
                     finding->rule->known_by == KNOWN_BY_BODY};
}
