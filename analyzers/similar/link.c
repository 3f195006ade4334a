/* Compares the candidates, and joins those that are similar into groups. */
#include <math.h>

#include "analyzers/similar/search.h"
#include "base/hash.h"

typedef struct {
    const SimilarSearch *search;
    Comparer *comparer;
    Wording *wordings; /* for each member; made when it is first compared */
    bool *has_wording;
    size_t asked, compared;
} Linker;

/* A member, then those around it. */
typedef struct {
    uint32_t members[DEEPEST_COMPARED + 1];
    uint32_t count;
} Nest;

static Nest nest_of(const SimilarSearch *search, uint32_t member) {
    Nest nest = {.count = 0};
    for (; member != NO_INDEX && nest.count < COUNT(nest.members);
         member = search->members.items[member].parent)
        nest.members[nest.count++] = member;
    return nest;
}

/* Whether one holds the other, or they or functions around them are in one group already. Merely lying
 * in the same function does not count. */
static bool are_related(const SimilarSearch *search, Nest a, Nest b) {
    while (a.count > 1 && b.count > 1 && a.members[a.count - 1] == b.members[b.count - 1]) {
        a.count--;
        b.count--;
    }
    for (uint32_t i = 0; i < a.count; i++)
        for (uint32_t j = 0; j < b.count; j++)
            if (member_group(search, a.members[i]) == member_group(search, b.members[j]))
                return true;
    return false;
}

static void note_link(Member *member, uint32_t partner, uint8_t percent) {
    member->weakest = percent < member->weakest ? percent : member->weakest;
    if (percent > member->strongest) {
        member->partner = partner;
        member->strongest = percent;
    }
}

static uint64_t member_key(const SimilarSearch *search, uint32_t index) {
    const Member *member = &search->members.items[index];
    return hash_mix(search->files[member->file].content, member->sketch->function);
}

static const Wording *wording_for(const Linker *linker, uint32_t member) {
    const SimilarSearch *search = linker->search;
    if (!linker->has_wording[member])
        linker->wordings[member] = wording_of(
            function_tokens(member_facts(search, member), search->members.items[member].sketch->function),
            search->scratch);
    linker->has_wording[member] = true;
    return &linker->wordings[member];
}

/* 0 for functions that share only a shape. */
static uint8_t compare(Linker *linker, MemberPair pair) {
    const Wording *first = wording_for(linker, pair.earlier), *second = wording_for(linker, pair.later);
    linker->compared++;
    return likeness_shares_vocabulary(linker->comparer, first, second)
               ? likeness_of_tokens(linker->comparer, first, second)
               : 0;
}

static uint8_t likeness_of(Linker *linker, MemberPair pair) {
    const SimilarHints *hints = linker->search->hints;
    uint64_t key = hash_mix(hash_mix(0, member_key(linker->search, pair.earlier)),
                            member_key(linker->search, pair.later));
    uint32_t known = hints->earlier ? map_get(hints->earlier, key) : 0;
    uint8_t percent = known ? (uint8_t)(known - 1) : compare(linker, pair);
    if (hints->learnt)
        *map_at(hints->learnt, key) = percent + 1;
    linker->asked++;
    return percent;
}

static void link_if_similar(Linker *linker, MemberPair pair) {
    const SimilarSearch *search = linker->search;
    Member *a = &search->members.items[pair.earlier], *b = &search->members.items[pair.later];
    const SimilarInput *left = &search->files[a->file], *right = &search->files[b->file];
    uint8_t percent = likeness_of(linker, pair);
    if (percent / 100.0 < fmax(left->min_similarity, right->min_similarity))
        return;
    note_link(a, pair.later, percent);
    note_link(b, pair.earlier, percent);
    search->members.items[member_group(search, pair.later)].leader = member_group(search, pair.earlier);
}

void similar_link(const SimilarSearch *search, MemberPairList candidates) {
    Linker linker = {search, arena_new(search->scratch, Comparer, 1),
                     arena_take(search->scratch, search->members.count * sizeof(Wording)),
                     arena_new(search->scratch, bool, search->members.count)};
    uint32_t deepest = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        MemberPair *pair = &candidates.items[i];
        pair->depth = nest_of(search, pair->earlier).count + nest_of(search, pair->later).count - 2;
        deepest = (uint32_t)max_size(deepest, pair->depth);
    }
    for (uint32_t depth = 0; depth <= deepest; depth++) {
        for (size_t i = 0; i < candidates.count; i++) {
            MemberPair pair = candidates.items[i];
            if (pair.depth == depth &&
                !are_related(search, nest_of(search, pair.earlier), nest_of(search, pair.later)))
                link_if_similar(&linker, pair);
        }
    }
    search->hints->unknown_share = (double)linker.compared / (double)max_size(linker.asked, 1);
}
