/* Twins are functions that one exact or renamed clone covers nearly whole. They are reported as that. */
#include "analyzers/similar/search.h"
#include "base/map.h"

enum { COVERED_TENTHS = 9 };

/* The twin that takes part is chosen by its body, so that moving files does not change it. */
static void join(const SimilarSearch *search, uint32_t a, uint32_t b) {
    a = member_group(search, a);
    b = member_group(search, b);
    uint64_t left = member_function(search, a)->body, right = member_function(search, b)->body;
    bool a_leads = left != right ? left < right : a < b;
    search->members.items[a_leads ? b : a].leader = a_leads ? a : b;
}

/* `seen` leads from an offset into the clone to a member that starts there, plus one. */
static void join_in_place(const SimilarSearch *search, const ClonePlace *place, uint32_t tokens, Map *seen) {
    uint32_t reach = (uint32_t)min_size(place->token, tokens / COVERED_TENTHS), end = place->token + tokens;
    for (uint32_t i = member_from(search, place->file, place->token - reach);
         i < search->first[place->file + 1] && member_function(search, i)->first_token < end; i++) {
        const FunctionFacts *function = member_function(search, i);
        size_t from = max_size(function->first_token, place->token), to = min_size(function->end_token, end);
        if (to * 10 < from * 10 + (size_t)search->members.items[i].sketch->tokens * COVERED_TENTHS)
            continue;
        uint32_t *first = map_at(seen, from - place->token);
        if (*first)
            join(search, *first - 1, i);
        else
            *first = i + 1;
    }
}

void similar_join_twins(const SimilarSearch *search, const CloneList *clones) {
    Arena arena = {0};
    for (size_t i = 0; i < clones->count; i++) {
        const Clone *clone = &clones->items[i];
        Map seen = {.arena = &arena};
        for (size_t j = 0; j < clone->places.count; j++)
            join_in_place(search, &clone->places.items[j], clone->tokens, &seen);
        arena_reset(&arena);
    }
    arena_free(&arena);
    for (uint32_t i = 0; i < search->members.count; i++)
        search->members.items[i].twin = member_group(search, i);
}
