/* What the steps of the clone search share. All of it lives in `arena`. */
#pragma once

#include "analyzers/clones/clones.h"
#include "model/token_code.h"

typedef struct {
    uint64_t left; /* equal for places whose match would go on one token further left */
    uint32_t file, token;
} Member;

typedef Array(Member) MemberList;

/* Places, in file order, that match for `length` tokens. */
typedef struct {
    Member *members;
    uint32_t count, length;
} Group;

typedef Array(Group) GroupList;

typedef struct {
    CloneInput *files;
    size_t file_count;
    uint32_t window; /* the smallest `min_tokens` */
    Arena *arena;
    CloneHints *hints; /* or NULL */
    uint8_t **duplicated;
} Search;

static inline const TokenCode *member_tokens(const Search *search, Member member) {
    return search->files[member.file].facts->tokens.items + member.token;
}

/* Groups of length 0 whose first windows have the same hash. */
GroupList find_seeds(const Search *search);
/* Every group, at its full length, in which some place is part of no longer match. */
GroupList extend_seeds(const Search *search, GroupList seeds);
/* The groups worth reporting, in `result`. Fills `search->duplicated`. */
CloneList select_clones(const Search *search, GroupList groups, Arena *result);

/* UINT32_MAX if no file is long enough. */
uint32_t search_window(const CloneInput *files, size_t count);
/* All three steps, with `search.arena` as scratch. It may replace the facts of `search.files`. */
CloneIndex run_search(Search search, Arena *result);
