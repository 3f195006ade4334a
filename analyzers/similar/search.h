/* What the steps of similar.h share. */
#pragma once

#include "analyzers/similar/likeness.h"
#include "analyzers/similar/similar.h"

/* A function inside more than this many others is compared only as a part of them. */
enum { DEEPEST_COMPARED = 7 };

/* A function that is long enough to compare. The indexes are those of other members. */
typedef struct {
    const Sketch *sketch;
    uint32_t file;
    uint32_t leader;            /* a step towards the member that stands for its group, or itself */
    uint32_t twin;              /* the member that takes part in its stead, or itself */
    uint32_t partner;           /* the most similar of those that it is linked to, or NO_INDEX */
    uint32_t parent;            /* the innermost one around it, or NO_INDEX */
    uint8_t strongest, weakest; /* the similarity of its links, in percent */
} Member;

typedef struct {
    const SimilarInput *files;
    Array(Member) members; /* in file order */
    uint32_t *first;       /* each file's first member, and one more for the end */
    SimilarHints *hints;   /* by pair: its likeness plus one */
    Arena *scratch;
} SimilarSearch;

typedef struct {
    uint32_t earlier, later;
    uint32_t depth; /* how many members are around the two */
} MemberPair;

typedef Array(MemberPair) MemberPairList;

static inline const Facts *member_facts(const SimilarSearch *search, uint32_t member) {
    return search->files[search->members.items[member].file].facts;
}

static inline const FunctionFacts *member_function(const SimilarSearch *search, uint32_t member) {
    return &member_facts(search, member)->functions.items[search->members.items[member].sketch->function];
}

/* The member that stands for the whole group. */
static inline uint32_t member_group(const SimilarSearch *search, uint32_t member) {
    Member *members = search->members.items;
    while (members[member].leader != member)
        member = members[member].leader = members[members[member].leader].leader;
    return member;
}

/* The first of the file's members that starts at or after `token`, or else the end of them. */
static inline uint32_t member_from(const SimilarSearch *search, uint32_t file, uint32_t token) {
    uint32_t low = search->first[file], high = search->first[file + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (member_function(search, middle)->first_token < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void similar_join_twins(const SimilarSearch *search, const CloneList *clones);
/* Each pair comes once, with no `depth` yet. Their number is linear in that of the members. */
MemberPairList similar_candidates(const SimilarSearch *search);
void similar_link(const SimilarSearch *search, MemberPairList candidates);
