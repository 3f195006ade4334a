#include "analyzers/clones/windows.h"

#include "analyzers/clones/winnow.h"

size_t power_of_two_from(size_t least) {
    size_t size = 64;
    while (size < least)
        size *= 2;
    return size;
}

Window window_make(uint32_t size, Arena *arena) {
    size_t ring_size = power_of_two_from((size_t)size + 2);
    Window window = {size, arena_new(arena, uint64_t, size + 1), arena_new(arena, uint32_t, ring_size),
                     (uint32_t)ring_size - 1};
    for (uint32_t i = 0; i <= size; i++)
        window.powers[i] = i ? window.powers[i - 1] * WINDOW_BASE : 1;
    return window;
}

/* How many tokens before a fingerprint a window that holds it can start. */
static uint32_t fingerprint_reach(uint32_t window_size) {
    uint32_t guarantee = (uint32_t)min_size(window_size, STORED_GUARANTEE);
    return guarantee - winnow_gram(guarantee);
}

void stretches_join(StretchList *list, Stretch stretch, Arena *arena) {
    if (list->count && array_last(*list).file == stretch.file && array_last(*list).end >= stretch.begin)
        array_last(*list).end = stretch.end;
    else
        array_push(arena, *list, stretch);
}

void stretches_add(StretchList *list, const Search *search, uint32_t file, uint32_t token) {
    size_t last_start = search->files[file].facts->tokens.count - search->window;
    Stretch stretch = {file, token - (uint32_t)min_size(token, fingerprint_reach(search->window)),
                       (uint32_t)min_size(token, last_start) + 1};
    if (stretch.begin < stretch.end)
        stretches_join(list, stretch, search->arena);
}

FingerprintList stretch_fingerprints(Stretch stretch, FingerprintList prints, uint32_t window_size,
                                     size_t *next) {
    uint32_t end = stretch.end + fingerprint_reach(window_size);
    while (*next < prints.count && prints.items[*next].token < stretch.begin)
        ++*next;
    size_t first = *next;
    while (*next < prints.count && prints.items[*next].token < end)
        ++*next;
    return *next > first ? (FingerprintList){prints.items + first, *next - first} : (FingerprintList){0};
}
