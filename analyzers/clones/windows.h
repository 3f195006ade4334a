/* A hash of each run of `size` tokens that renaming does not change, rolled along a stretch of a file. */
#pragma once

#include "analyzers/clones/search.h"
#include "base/hash.h"

#define WINDOW_BASE 0x9E3779B97F4A7C15U

/* Windows that may have a twin: those that start from `begin` up to `end`. */
typedef struct {
    uint32_t file, begin, end;
} Stretch;

typedef Array(Stretch) StretchList;

typedef struct {
    uint32_t size;
    uint64_t *powers;   /* of WINDOW_BASE, up to the size */
    uint32_t *next_use; /* a ring: for a name in the window, the distance to its next use, or 0 */
    uint32_t ring_mask;
    const TokenCode *tokens;
    uint64_t sum;
    Member member; /* where it stands */
} Window;

size_t power_of_two_from(size_t least);
Window window_make(uint32_t size, Arena *arena);
/* Adds the windows that hold the fingerprint at `token`. Calls come in file order. */
void stretches_add(StretchList *list, const Search *search, uint32_t file, uint32_t token);
/* Adds these windows likewise. */
void stretches_join(StretchList *list, Stretch stretch, Arena *arena);
/* The part of its file's `prints` that the stretch's windows hold, from `*next` on. Moves that past them. */
FingerprintList stretch_fingerprints(Stretch stretch, FingerprintList prints, uint32_t window_size,
                                     size_t *next);

/* Appends the token at `at` to a window that holds `size` tokens before it. */
static inline void window_roll_in(Window *window, uint32_t at, uint32_t size) {
    uint32_t distance = code_distance(window->tokens[at]);
    window->next_use[at & window->ring_mask] = 0;
    if (distance && distance <= size)
        window->next_use[(at - distance) & window->ring_mask] = distance;
    window->sum = window->sum * WINDOW_BASE + code_within(window->tokens[at], size);
}

static inline void window_start(Window *window, const Search *search, Stretch stretch) {
    window->tokens = search->files[stretch.file].facts->tokens.items;
    window->sum = 0;
    for (uint32_t i = 0; i < window->size; i++)
        window_roll_in(window, stretch.begin + i, i);
    /* The window before a stretch has no twin, so the first one's left side is like no other. */
    window->member =
        (Member){hash_mix(stretch.file, (uint64_t)stretch.begin << 32), stretch.file, stretch.begin};
}

/* Moves on by a token, unless that leaves the stretch. The dropped token's next use becomes a first use. */
static inline bool window_advance(Window *window, Stretch stretch) {
    uint32_t at = window->member.token++;
    if (at + 1 == stretch.end)
        return false;
    window_roll_in(window, at + window->size, window->size);
    window->member.left = window->sum * WINDOW_BASE;
    window->sum -= window->powers[window->size] * code_within(window->tokens[at], 0);
    uint32_t distance = window->next_use[at & window->ring_mask];
    if (distance) {
        TokenCode use = window->tokens[at + distance];
        window->sum += window->powers[window->size - distance] *
                       ((uint64_t)code_within(use, 0) - code_within(use, distance));
    }
    return true;
}

/* Never 0. */
static inline uint64_t window_hash(const Window *window) {
    return hash_mix(0, window->sum) | 1;
}
