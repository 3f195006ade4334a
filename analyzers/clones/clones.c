#include "analyzers/clones/search.h"
#include "base/hash.h"
#include "model/token_code.h"

/* A copy in which each token of test code is unlike any other, so that no clone can hold one. */
static const Facts *without_tests(const Facts *facts, size_t file, Arena *arena) {
    Facts *copy = arena_copy(arena, facts, sizeof *facts);
    copy->tokens.items = arena_copy(arena, facts->tokens.items, facts->tokens.count * sizeof(TokenCode));
    for (size_t i = 0; i < facts->test_tokens.count; i++)
        for (uint32_t at = facts->test_tokens.items[i].start; at < facts->test_tokens.items[i].end; at++)
            copy->tokens.items[at] = (uint32_t)hash_mix(1, file << 32 | at) >> (32 - CODE_CLASS_SHIFT);
    return copy;
}

static void hide_tests(CloneInput *files, size_t count, Arena *arena) {
    for (size_t i = 0; i < count; i++)
        if (files[i].facts && files[i].skips_tests && files[i].facts->test_tokens.count &&
            files[i].facts->tokens.count)
            files[i].facts = without_tests(files[i].facts, i, arena);
}

uint32_t search_window(const CloneInput *files, size_t count) {
    uint32_t window = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        if (files[i].facts && files[i].facts->tokens.count >= files[i].min_tokens &&
            files[i].min_tokens < window)
            window = files[i].min_tokens;
    return window;
}

static uint32_t eldest_of(uint32_t *kin, uint32_t file) {
    while (kin[file] != file)
        file = kin[file] = kin[kin[file]];
    return file;
}

/* A group never gains a place that its seed did not have. */
static uint32_t *find_kin(size_t count, GroupList seeds, Arena *arena) {
    uint32_t *kin = arena_new(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        kin[i] = i;
    for (const Group *seed = seeds.items; seed != array_end(seeds); seed++)
        for (uint32_t i = 1; i < seed->count; i++) {
            uint32_t a = eldest_of(kin, seed->members[0].file), b = eldest_of(kin, seed->members[i].file);
            kin[max_size(a, b)] = (uint32_t)min_size(a, b);
        }
    for (uint32_t i = 0; i < count; i++)
        kin[i] = eldest_of(kin, i);
    return kin;
}

CloneIndex run_search(Search search, Arena *result) {
    search.duplicated = arena_new(result, uint8_t *, search.file_count);
    hide_tests(search.files, search.file_count, search.arena);
    GroupList seeds = search.window == UINT32_MAX ? (GroupList){0} : find_seeds(&search);
    uint32_t *kin = find_kin(search.file_count, seeds, result);
    return (CloneIndex){select_clones(&search, extend_seeds(&search, seeds), result), search.duplicated, kin,
                        search.file_count, search.window};
}

CloneIndex clones_find(const CloneInput *files, size_t count, CloneHints *hints, Arena *arena) {
    Arena scratch = {0};
    CloneIndex index = run_search((Search){arena_copy(&scratch, files, count * sizeof *files), count,
                                           search_window(files, count), &scratch, hints},
                                  arena);
    arena_free(&scratch);
    return index;
}
